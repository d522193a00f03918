"""Finds the site's pages in the tree, and puts them in reading order."""

import re
from dataclasses import dataclass
from pathlib import Path

# A page belongs to the first pattern that matches it, so the last one catches new pages.
PARTS = {
    "Start": [
        "docs/index.md",
        "docs/install.md",
        "docs/feedback.md",
        "docs/debug.md",
        "docs/profile.md",
        "docs/run.md",
        "docs/editors.md",
        "docs/examples/index.md",
        "docs/notebooks.md",
    ],
    "Lessons": ["labs/*/README.md"],
    "Concepts": [
        "docs/concepts/threads.md",
        "docs/concepts/memories.md",
        "docs/concepts/coalescing.md",
        "docs/concepts/atomics.md",
        "docs/concepts/reading-a-profile.md",
        "docs/concepts/launch.md",
        "docs/concepts/memory.md",
        "docs/concepts/streams.md",
        "docs/concepts/limits.md",
        "docs/concepts/porting.md",
        "docs/concepts/building.md",
        "docs/concepts/*.md",
    ],
    "Findings": ["docs/findings/README.md", "docs/findings/*.md"],
    "Teaching": ["docs/instructors.md", "docs/instructors/*.md", "docs/authoring.md",
                 "docs/inputs.md", "docs/rules.md"],
    "Inside cdplab": [
        "docs/architecture.md",
        "docs/simulator.md",
        "docs/estimate.md",
        "docs/testing.md",
        "docs/speed.md",
        "docs/site/README.md",
    ],
    "Reference": [
        "docs/commands.md",
        "docs/limits.md",
        "docs/formats.md",
        "docs/**/*.md",
        "README.md",
    ],
}
PART_ORDER = ["Start", "Lessons", "Concepts", "Findings", "Teaching", "Reference", "Inside cdplab"]

FENCE = re.compile(
    r"^(?P<indent> *)(?P<marks>`{3,})(?P<info>[^`\n]*)\n(?P<code>.*?)^ *(?P=marks) *$",
    re.MULTILINE | re.DOTALL,
)
HEADING = re.compile(r"^(?P<level>#{2,6}) +(?P<title>.+)$", re.MULTILINE)


class PageError(Exception):
    """A mistake in a page. The message starts with the page's path."""


@dataclass(frozen=True)
class Page:
    path: Path  # From the root of the tree.
    part: str
    title: str
    body: str

    @property
    def url(self) -> str:
        return page_name(self.path) + ".html"


def page_name(path: Path) -> str:
    """`docs/findings/race.md` is `findings-race`, and `labs/04_dfs/README.md` is `labs-04_dfs`."""
    words = [word for word in path.as_posix().removesuffix(".md").split("/") if word != "README"]
    return "-".join(word for word in words if word != "docs").replace(".", "-") or "readme"


def plain(markdown: str) -> str:
    """The words of some Markdown, without its marks."""
    text = re.sub(r"!?\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    text = re.sub(r"`+|\*\*|</?(details|summary|kbd|br)>|\|[-|: ]*", " ", text)
    return re.sub(r" ([.,;:?)])", r"\1", " ".join(text.split()))


class Anchors:
    """Names a page's headings as GitHub does, so that one link works in both places."""

    def __init__(self) -> None:
        self._seen: list[str] = []

    def next(self, title: str) -> str:
        slug = re.sub(r"[^\w\- ]", "", title.strip().lower()).replace(" ", "-")
        earlier = self._seen.count(slug)
        self._seen.append(slug)
        return f"{slug}-{earlier}" if earlier else slug


def listed_file(fence: re.Match[str]) -> str | None:
    """The path in a fence that opens like `cuda file=main.cu`."""
    named = re.search(r"\bfile=(\S+)", fence["info"])
    return named[1] if named else None


def read_page(root: Path, path: Path, part: str) -> Page:
    first, _, body = (root / path).read_text(encoding="utf-8-sig").lstrip().partition("\n")
    if not first.startswith("# "):
        raise PageError(f"{path}: the first line must be '# Title'")
    return Page(path, part, first[2:].replace("`", "").strip(), body)


def find_pages(root: Path) -> list[Page]:
    parts: dict[Path, str] = {}
    for part, patterns in PARTS.items():
        for pattern in patterns:
            for path in sorted(root.glob(pattern)):
                parts.setdefault(path.relative_to(root), part)
    pages = [read_page(root, path, part) for path, part in parts.items()]
    return sorted(pages, key=lambda page: PART_ORDER.index(page.part))
