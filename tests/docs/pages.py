"""The manual's pages, parsed as a Markdown viewer parses them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Block:
    """`file` is the name after the language, as in ```csv manifest.csv."""

    language: str
    file: str
    text: str
    line: int


class Page:
    def __init__(self, path):
        self.path, self.text = path, path.read_text(encoding="utf-8")
        self.name = path.relative_to(ROOT).as_posix() if path.is_relative_to(ROOT) else path.name

    @cached_property
    def _tokens(self):
        return MarkdownIt("js-default").parse(self.text)

    @cached_property
    def blocks(self):
        return [
            Block(*[*token.info.split(), "", ""][:2], token.content, token.map[0] + 2)
            for token in self._tokens
            if token.type in ("fence", "code_block")
        ]

    @cached_property
    def code_spans(self):
        return [one.content for one in self._inline() if one.type == "code_inline"]

    @cached_property
    def links(self):
        """Each link's and picture's address, with the words that are linked."""
        tokens = list(self._inline())
        return [
            (token.attrs.get("href") or token.attrs["src"], following.content)
            for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True)
            if token.type in ("link_open", "image")
        ]

    @cached_property
    def sections(self):
        """The text under each heading, with its subsections, by the anchor that GitHub gives it."""
        lines, seen, headings = self.text.splitlines(), Counter(), []
        for token, title in zip(self._tokens, self._tokens[1:], strict=False):
            if token.type == "heading_open":
                words = "".join(one.content for one in title.children)
                anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
                suffix = f"-{seen[anchor]}" if seen[anchor] else ""
                seen[anchor] += 1
                headings.append((anchor + suffix, token.tag, token.map[0]))
        sections = {}
        for anchor, level, start in headings:
            ends = (line for _, other, line in headings if line > start and other <= level)
            sections[anchor] = "\n".join(lines[start : next(ends, None)])
        return sections

    def _inline(self):
        return (child for token in self._tokens for child in token.children or ())


PAGES = {
    page.name: page
    for page in map(Page, [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))])
}
