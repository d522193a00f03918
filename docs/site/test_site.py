"""Checks the built site and the pages that it is made from."""

import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

from build import build
from pages import FENCE, PageError, find_pages, listed_file

ROOT = Path(__file__).resolve().parents[2]
DOXYGEN = os.environ.get("DOXYGEN", "doxygen")
CHROMIUM = shutil.which("chromium") or ""
CHROMIUM_FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--virtual-time-budget=5000",
    "--dump-dom",
]


class Document(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: list[str] = []
        self.text = ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors |= {value for name, value in attrs if value and name in ("id", "name")}
        self.links += [value for name, value in attrs if value and name in ("href", "src")]

    def handle_data(self, data: str) -> None:
        self.text += data


class Site:
    def __init__(self, root: Path) -> None:
        with tempfile.TemporaryDirectory() as out:
            build(root, Path(out), DOXYGEN)
            files = list(Path(out, "html").iterdir())
            self.files = {path.name for path in files}
            self.documents = {path.name: Document(path) for path in files if path.suffix == ".html"}
            script = Path(out, "html/search-entries.js").read_text()
            self.entries = json.loads(script[script.index("[") : script.rindex(";")])

    def is_dead(self, link: str, origin: str) -> bool:
        name, _, anchor = link.partition("#")
        if re.match(r"\w+:", name):
            return False
        if (name or origin) not in self.files:
            return True
        return bool(anchor) and anchor not in self.documents[name or origin].anchors

    def dead_links(self) -> list[str]:
        links = [(name, link) for name, page in self.documents.items() for link in page.links]
        links += [("index.html", entry["url"]) for entry in self.entries]
        return [f"{name}: {link}" for name, link in links if self.is_dead(link, name)]


def site_of(files: dict[str, str]) -> Site:
    with tempfile.TemporaryDirectory() as root:
        for name, text in ({"solutions/01_a/a.cu": "secret"} | files).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text, encoding="utf-8")
        return Site(Path(root))


def stands_in(listing: str, source: str) -> bool:
    """Whether the listing's lines follow one another in the source; `// ...` skips any lines."""
    text = "\n" + "\n".join(line.strip() for line in source.splitlines()) + "\n"
    shown = "\n".join(line.strip() for line in listing.splitlines())
    position = 0
    for piece in re.split(r"^(?://|#) \.\.\.$", shown, flags=re.MULTILINE):
        if lines := piece.strip("\n"):
            position = text.find(f"\n{lines}\n", position)
            if position < 0:
                return False
            position += len(lines)
    return True


def statements(source: str) -> list[str]:
    """The lines that do something, without their comments and spaces."""
    lines = ("".join(line.split("//")[0].split()) for line in source.splitlines())
    return [line for line in lines if len(line) > 3]


class WholeSite(unittest.TestCase):
    site: Site
    maxDiff = None

    @classmethod
    def setUpClass(cls) -> None:
        cls.site = Site(ROOT)

    def test_has_no_dead_link(self) -> None:
        self.assertEqual(self.site.dead_links(), [])

    def test_leaves_no_markup_as_text(self) -> None:
        leftover = re.compile(r"htmlonly|~~~~|[\U000F0000-\U000F007F]")
        pages = self.site.documents.items()
        self.assertEqual([name for name, page in pages if leftover.search(page.text)], [])

    def test_shows_no_two_lines_in_a_row_of_a_solution(self) -> None:
        shown = {name: "".join(statements(page.text)) for name, page in self.site.documents.items()}
        for solution in ROOT.glob("solutions/*/*.cu"):
            given = (ROOT / "labs" / solution.parent.name).glob("*.cu*")
            known = {line for path in given for line in statements(path.read_text())}
            lines = statements(solution.read_text())
            for pair in itertools.pairwise(lines):
                if known.isdisjoint(pair) and len("".join(pair)) > 70:
                    places = [name for name, text in shown.items() if "".join(pair) in text]
                    self.assertEqual(places, [], f"{solution}: {pair}")


class Pages(unittest.TestCase):
    def test_listings_match_their_files(self) -> None:
        for page in find_pages(ROOT):
            for fence in FENCE.finditer(page.body):
                if name := listed_file(fence):
                    with self.subTest(page=str(page.path), listing=fence["code"]):
                        source = (ROOT / page.path.parent / name).read_text(encoding="utf-8")
                        self.assertTrue(stands_in(fence["code"], source), f"not in {name}")

    def test_every_kind_of_finding_has_a_page_in_the_list(self) -> None:
        source = (ROOT / "grader/model/finding.cpp").read_text()
        kinds = set(re.findall(r'Kind::k\w+, "([\w-]+)"', source))
        folder = ROOT / "docs/findings"
        listed = re.findall(r"\]\(([\w-]+)\.md\)", (folder / "README.md").read_text())
        self.assertEqual({path.stem for path in folder.glob("*.md")}, kinds | {"README"})
        self.assertEqual(set(listed), kinds)

    def test_a_listing_may_skip_lines_only_where_it_says_so(self) -> None:
        source = "a;\n  b;\n  c;\n"
        self.assertTrue(stands_in("b;\nc;\n", source))
        self.assertTrue(stands_in("a;\n// ...\nc;\n", source))
        self.assertFalse(stands_in("a;\nc;\n", source))
        self.assertFalse(stands_in("c;\n// ...\na;\n", source))

    def test_a_handout_with_one_lab_builds(self) -> None:
        with tempfile.TemporaryDirectory() as root:
            shutil.copytree(ROOT / "docs", Path(root, "docs"))
            for lab in ROOT.glob("labs/03_*"):
                shutil.copytree(lab, Path(root, "labs", lab.name))
            site = Site(Path(root))
        self.assertEqual(site.dead_links(), [])
        self.assertNotIn("labs-04_dfs.html", site.files)


class Conversion(unittest.TestCase):
    def test_text_stays_as_written(self) -> None:
        samples = [r"k<<<1, 1>>>(p)", r'"%d\n"', "@ref #x ::y a&b $z", "--json", "a/*/b.md", "it's"]
        body = "".join(f"{s} and `{s}`x\n\n| h |\n| --- |\n| `{s}` |\n\n" for s in samples)
        text = site_of({"docs/index.md": f"# Start\n\n{body}"}).documents["index.html"].text
        for sample in samples:
            self.assertIn(f"{sample} and {sample}x", text)
            self.assertEqual(text.count(sample), 3, sample)

    def test_links_use_the_anchors_of_github(self) -> None:
        site = site_of(
            {
                "docs/index.md": "# Start\n\n[a](b.md#why-free-1) [b](b.md#why-not)\n",
                "docs/b.md": "# B\n\n## Why `free()`?\n\n## Why free\n",
            }
        )
        self.assertEqual(site.dead_links(), ["index.html: b.html#why-not"])

    def test_mistakes_name_their_page(self) -> None:
        for text in [
            "No title\n",
            "# T\n[gone](gone.md)\n",
            "# T\n![](../solutions/01_a/a.cu)\n",
            "# T\n```cuda file=../solutions/01_a/a.cu\nsecret\n```\n",
        ]:
            with self.subTest(text), self.assertRaisesRegex(PageError, "^docs/index.md: "):
                site_of({"docs/index.md": text})

    def test_a_skeletons_listing_names_the_file_to_edit(self) -> None:
        site = site_of(
            {
                "docs/index.md": "# Start\n\n```cuda file=../labs/a.skeleton\nTODO\n```\n",
                "labs/a.cu": "solved",
                "labs/a.skeleton": "TODO",
            }
        )
        self.assertIn("labs-a-cu.html", site.documents["index.html"].links)

    def test_a_link_to_a_solution_or_a_solved_lab_does_not_publish_it(self) -> None:
        site = site_of(
            {
                "docs/index.md": "# T\n[answer](../solutions/01_a/a.cu) [lab](../labs/01_a/a.cu)\n",
                "labs/01_a/a.cu": "secret",
                "labs/01_a/a.skeleton": "TODO",
            }
        )
        self.assertIn("TODO", site.documents["labs-01_a-a-cu.html"].text)
        self.assertIn("answer", site.documents["index.html"].text)
        self.assertFalse(any("secret" in page.text for page in site.documents.values()))


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
@unittest.skipIf(CHROMIUM.startswith("/snap/"), "A snap cannot read temporary files")
class Browser(unittest.TestCase):
    def test_search_finds_words_in_the_text_and_the_menu_marks_the_page(self) -> None:
        typing = (
            "query.value = 'ZEBRA cross'; onload = () => query.dispatchEvent(new Event('focus'))"
        )
        with tempfile.TemporaryDirectory() as name:
            root = Path(name)
            (root / "docs").mkdir()
            (root / "docs/index.md").write_text("# Start\n\nA zebra.\n")
            (root / "docs/roads.md").write_text("# Roads\n\n## Signs\n\nA zebra crossing.\n")
            build(root, root, DOXYGEN)
            page = root / "html/index.html"
            page.write_text(page.read_text().replace("</body>", f"<script>{typing}</script>"))
            command = [CHROMIUM, *CHROMIUM_FLAGS, f"--user-data-dir={root}/user", str(page)]
            shown = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        self.assertIn('1 of 1 shown</p><ul><li><a href="roads.html#signs">', shown)
        self.assertIn('<a href="index.html" aria-current="page">', shown)


if __name__ == "__main__":
    unittest.main()
