"""Page numbers, and the headers and footers that run from page to page."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from esglean.reading.documents.blocks import Block, Paragraph

_Block = TypeVar("_Block", bound=Block)

_LABEL = r"(?:[A-Z]{1,2}-)?\d{1,3}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[( ]*(?:(?i:page|seite|p[aá]gina|p\.) ?|第 ?)?({_LABEL})"
    r"(?: ?(?:/|of|von|sur|de|di|van) ?\d{1,4}| ?[页頁])?[-–—\]) ]*"
)
_NUMBER_AT_EDGE = re.compile(
    r"(?<=[Pp]age )\d{1,4}\b|^\d{1,3}(?= )|(?<= )\d{1,3}$",
)
_DEPTH, _LONGEST, _REACH = 4, 140, 4


def without_furniture(blocks: Sequence[_Block]) -> tuple[list[_Block], dict[int, str]]:
    """The other blocks, and the printed number of each page that has one."""
    pages = [(page, list(run)) for page, run in groupby(blocks, key=lambda block: block.page)]
    labels: dict[int, str] = {}
    if len(pages) < 2:
        return list(blocks), labels
    needed = min(len(pages), 3)
    for edge in (-1, 0):
        seen: defaultdict[str, set[int]] = defaultdict(set)
        for page, body in pages:
            for block in body[-_DEPTH:] if edge else body[:_DEPTH]:
                for key, _ in _keys(_text(block), page):
                    seen[key].add(page)
        for page, body in pages:
            nearby = range(page - _REACH, page + _REACH + 1)
            for _ in range(_DEPTH):
                text = _text(body[edge]) if body else ""
                number = _PAGE_NUMBER.fullmatch(text)
                running = [
                    label
                    for key, label in _keys(text, page)
                    if len(seen[key].intersection(nearby)) >= (3 if text[-1] in ".。" else needed)
                ]
                if number and page not in labels:
                    labels[page] = number[1]
                elif not running or len(body) == 1:
                    break
                elif running[-1]:
                    labels.setdefault(page, running[-1])
                del body[edge]
    return [block for _, body in pages for block in body], labels


def _text(block: Block) -> str:
    """Nothing for a block that cannot be furniture."""
    if not isinstance(block, Paragraph):
        return ""
    text = " ".join(block.text.split())
    is_free = block.role == "sentence" or (block.role == "heading" and block.look.linked)
    # A table's header comes again on each page too, but its cells stand far apart.
    return text if is_free and len(text) <= _LONGEST and not _is_row(block.text) else ""


def _is_row(line: str) -> bool:
    return len(re.findall(r"\S(?: {2,}|\t)", line)) >= 2


def _keys(text: str, page: int) -> list[tuple[str, str]]:
    """What stays the same from page to page, each with the page number that it leaves out."""
    if not any(map(str.isalpha, text)):
        return []
    keys = [(text, "")]
    for number in _NUMBER_AT_EDGE.finditer(text):
        rest = (text[: number.start()] + text[number.end() :]).strip(" |·•–-")
        if not text.endswith(".") and (" " in rest or "|" in text):  # "Chapter 3" is a heading
            keys.append((f"{rest}\n{int(number[0]) - page}", number[0]))
    return keys
