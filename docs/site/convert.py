"""Turns GitHub's Markdown into Doxygen's, so that a page is written once and reads well in both."""

import os
import re
import textwrap
from html import escape
from pathlib import Path

from pages import FENCE, HEADING, Anchors, Page, PageError, listed_file, page_name

INLINE = re.compile(
    r"""(?P<comment><!--.*?-->)
    | (?P<ticks>`+)(?P<code>(?:(?!\n\n).)+?)(?P=ticks)
    | (?P<bang>!?)\[(?P<words>(?:`[^`]*`|[^\[\]`]|\[[^\]]*\])*)\]\((?P<target>[^)\s]+)\)
    | \*\*(?P<bold>[^\s/*](?:`[^`]*`|(?!\n\n)[^`])*?)\*\*
    | <(?P<url>https?://[^>\s]+)>
    | (?P<fold></details>|<details>\s*<summary>(?P<summary>.*?)</summary>)
    | (?P<tag></?(?:kbd|br|sub|sup)>|&\w+;)
    | \\(?P<escaped>[^\w\s])
    | (?P<special>[\\@&$%<\#"]|(?<!^)>|::|(?<=/)\*(?!\*)|(?<!\*)\*(?=/)|(?<![-|:])(?<!\|\ )--(?!-))
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
HIGHLIGHTED = {"cuda", "cpp", "c", "cu", "cuh", "hpp", "skeleton"}
PRIVATE = (Path("solutions"), Path("grader/tests"))

# Doxygen puts spaces around its own command for raw HTML. So inside a line, HTML passes through
# it as private-use characters, which it leaves alone.
HIDE = {code: 0xF0000 + code for code in range(128)}
REVEAL = {hidden: code for code, hidden in HIDE.items()}


def raw(markup: str) -> str:
    return markup.translate(HIDE)


def reveal(page: str) -> str:
    """Finishes a page that Doxygen has written."""
    return page.translate(REVEAL)


def raw_block(markup: str) -> str:
    return f"\n\\htmlonly[block]\n{raw(markup)}\n\\endhtmlonly\n"


def short_markup(markdown: str) -> str:
    """HTML for a heading or a summary, where only code spans are understood."""
    pieces = [escape(piece) for piece in markdown.split("`")]
    return "".join(f"<code>{p}</code>" if i % 2 else p for i, p in enumerate(pieces))


def code_block(code: str, language: str, indent: str = "") -> str:
    kind = "cpp" if language in HIGHLIGHTED else "unparsed"
    return f"{indent}~~~~~~{{.{kind}}}\n{code}{indent}~~~~~~"


class Converter:
    """Converts pages one by one, and notes the pictures and source files that they point to."""

    def __init__(self, root: Path, pages: list[Page]) -> None:
        self._root = root
        self._urls = {page.path: page.url for page in pages}
        # A handout lacks some labs and most of the tree, so there a link may lead nowhere.
        self._is_handout = not (root / "solutions").is_dir()
        self.pictures: dict[str, Path] = {}
        self.sources: set[Path] = set()

    def page(self, page: Page) -> str:
        anchors = Anchors()
        pieces, done = [], 0
        for fence in FENCE.finditer(page.body):
            pieces += [self._prose(page, page.body[done : fence.start()], anchors)]
            pieces += [self._fence(page, fence)]
            done = fence.end()
        pieces += [self._prose(page, page.body[done:], anchors)]
        return self._opening(page_name(page.path), page.title) + "".join(pieces)

    def source(self, path: Path) -> str:
        # Someone may have solved a lab in place, so its pristine copy is shown instead.
        file = self._root / path
        if path.suffix == ".cu" and file.with_suffix(".skeleton").exists():
            file = file.with_suffix(".skeleton")
        code = file.read_text(encoding="utf-8").rstrip() + "\n"
        return self._opening(page_name(path), path.as_posix()) + code_block(code, path.suffix[1:])

    @staticmethod
    def _opening(name: str, title: str) -> str:
        label = "mainpage" if name == "index" else name
        return f"# {raw(escape(title))} {{#{label}}}\n\n"

    def _fence(self, page: Page, fence: re.Match[str]) -> str:
        block = code_block(fence["code"], fence["info"].strip().split(" ")[0], fence["indent"])
        name = listed_file(fence)
        if name is None:
            return block
        path = self._resolve(page, name)
        if any(path.is_relative_to(folder) for folder in PRIVATE):
            raise PageError(f"{page.path}: {name} must not be shown to students")
        # A listing is checked against the pristine copy, but the student edits the other file.
        if path.suffix == ".skeleton":
            name = name.removesuffix(".skeleton") + ".cu"
        caption = self._link(page, raw(escape(self._resolve(page, name).as_posix())), name)
        opening, closing = raw('<span class="listing">'), raw("</span>")
        return textwrap.indent(f"\n{opening}{caption}{closing}\n", fence["indent"]) + block

    def _prose(self, page: Page, text: str, anchors: Anchors) -> str:
        pieces, done = [], 0
        for heading in HEADING.finditer(text):
            tag, title = f"h{len(heading['level'])}", heading["title"]
            pieces += [self._inline(page, text[done : heading.start()])]
            pieces += [
                raw_block(f'<{tag} id="{anchors.next(title)}">{short_markup(title)}</{tag}>')
            ]
            done = heading.end()
        return "".join(pieces) + self._inline(page, text[done:])

    def _inline(self, page: Page, text: str) -> str:
        return INLINE.sub(lambda found: self._token(page, found), text)

    def _token(self, page: Page, found: re.Match[str]) -> str:
        if found["comment"]:
            return ""
        if found["code"]:
            code = re.sub(r"\n *", " ", found["code"]).replace("\\|", "|")
            return raw(f"<code>{escape(code)}</code>")
        if found["bang"]:
            return self._picture(page, found["words"], found["target"])
        if found["target"]:
            return self._link(page, self._inline(page, found["words"]), found["target"])
        if found["bold"]:
            return raw("<strong>") + self._inline(page, found["bold"]) + raw("</strong>")
        if found["url"]:
            return self._link(page, raw(escape(found["url"])), found["url"])
        if found["summary"]:
            return raw_block(f"<details><summary>{short_markup(found['summary'])}</summary>")
        if found["fold"]:
            return raw_block("</details>")
        return raw(found["tag"] or escape(found["escaped"] or found["special"]))

    def _resolve(self, page: Page, target: str) -> Path:
        return Path(os.path.normpath(page.path.parent / target))

    def _exists(self, page: Page, path: Path) -> bool:
        exists = (self._root / path).exists()
        if not exists and not self._is_handout:
            raise PageError(f"{page.path}: there is no {path}")
        return exists

    def _url(self, page: Page, target: str) -> str | None:
        """Where a link leads on the site, if the site shows what it points to."""
        if re.match(r"\w+:|#", target):
            return target
        name, mark, anchor = target.partition("#")
        path = self._resolve(page, name)
        if url := self._urls.get(path) or self._urls.get(path / "README.md"):
            return url + mark + anchor
        if not self._exists(page, path) or (self._root / path).is_dir():
            return None
        if path.parts[0] not in ("docs", "labs"):
            return None
        if path.suffix in (".png", ".svg"):
            return self._publish(path)
        self.sources.add(path)
        return page_name(path) + ".html"

    def _link(self, page: Page, words: str, target: str) -> str:
        url = self._url(page, target)
        return raw(f'<a href="{escape(url)}">') + words + raw("</a>") if url else words

    def _publish(self, picture: Path) -> str:
        name = page_name(picture.with_suffix("")) + picture.suffix
        self.pictures[name] = picture
        return name

    def _picture(self, page: Page, words: str, target: str) -> str:
        if not words.strip():
            raise PageError(f"{page.path}: {target} needs a text that says what it shows")
        path = self._resolve(page, target)
        if not self._exists(page, path):
            return ""
        alternative = escape(" ".join(words.replace("`", "").split()))
        return raw(f'<img class="picture" src="{self._publish(path)}" alt="{alternative}">')
