"""The manual, parsed: each page's code blocks, links and anchors."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Block:
    """A fenced block."""

    page: str
    line: int
    language: str
    text: str
    file: str | None
    """The file that the sentence before it says it is."""

    def __str__(self):
        return f"{self.page}:{self.line}"


class Page:
    """A Markdown file, named by its path in the repository."""

    def __init__(self, path):
        self.path, self.name = path, path.relative_to(ROOT).as_posix()
        tokens = MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))
        self.blocks = [
            Block(self.name, each.map[0] + 1, each.info, each.content, _file(tokens[at - 2]))
            for at, each in enumerate(tokens)
            if each.type == "fence"
        ]
        inline = [child for each in tokens for child in each.children or ()]
        self.links = [each.attrs["href"] for each in inline if each.type == "link_open"]
        titles = (text.content for tag, text in pairwise(tokens) if tag.type == "heading_open")
        self.anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles}

    def __str__(self):
        return self.name


def _file(sentence):
    match = re.search(r"`([\w./-]+\.(?:py|toml|ya?ml))`:$", sentence.content)
    return match and match[1]


PAGES = {path: Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}


def blocks(*languages):
    """The blocks of all pages in those languages."""
    return [each for page in PAGES.values() for each in page.blocks if each.language in languages]
