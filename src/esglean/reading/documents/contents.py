"""Leaving out tables of contents, which name every topic and say nothing on any."""

import re
from itertools import groupby, pairwise

from esglean.reading.documents.blocks import Block, Grid, Paragraph

_TITLE = re.compile(
    r"(?:table of )?contents?|index|sommaire|table des matières|inhalt(?:sverzeichnis)?"
    r"|[ií]ndice|sommario|sumário|contenidos?|inhoud(?:sopgave)?|目 ?[录錄次]",
    re.I,
)
_PAGE_HEADER = re.compile(r"(?:page|seite|p[aá]gina|[页頁][码碼次]?)(?: no\.?| number)?", re.I)
_LAST_NUMBER = re.compile(r"(?<=[ .…])(?:[A-Z]-)?(\d{1,3})$")
_LEADER = re.compile(r"(?:(?:\. ?){4}|……) ?(?:[A-Z]-)?\d{1,3}$")
_FEWEST = 3


def without_contents(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for is_entry, group in groupby(blocks, key=_may_be_entry):
        for run in [list(group)] if is_entry else ([block] for block in group):
            last = kept[-1] if kept else None
            is_titled = isinstance(last, Paragraph) and bool(_TITLE.fullmatch(last.text))
            if not _is_contents(run, is_titled):
                kept += run
            elif is_titled:
                kept.pop()
    return [block for block in kept if not _is_link_back(block)]


def _may_be_entry(block: Block) -> bool:
    if not isinstance(block, Paragraph) or block.role == "heading" or len(block.text) > 200:
        return False
    return not _TITLE.fullmatch(block.text) and (
        block.look.linked or _LAST_NUMBER.search(block.text[-8:]) is not None
    )


def _is_link_back(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.look.linked and bool(_TITLE.fullmatch(block.text))


def _is_contents(run: list[Block], is_titled: bool) -> bool:
    if isinstance(run[0], Grid):
        rows = [row for row in run[0].rows if len(row) > 1]
        linked = sum(
            any(one.look.linked for slot in row for one in slot.paragraphs) for row in rows
        )
        is_headed = any(_PAGE_HEADER.fullmatch(row[-1].text) for row in run[0].rows[:3] if row)
        lines = [f" {row[-1].text}" for row in rows]
        # An index of disclosures has page numbers too, but they do not rise.
        return (is_titled or is_headed or linked > len(rows) / 2) and _pages_rise(lines)
    entries = [block for block in run if isinstance(block, Paragraph)]
    if len(entries) >= _FEWEST - is_titled and all(entry.look.linked for entry in entries):
        return True
    lines = [entry.text for entry in entries]
    led = sum(_LEADER.search(line[-20:]) is not None for line in lines)
    return (is_titled or led > len(lines) / 2) and _pages_rise(lines)


def _pages_rise(lines: list[str]) -> bool:
    pages = [int(found[1]) for line in lines if (found := _LAST_NUMBER.search(line[-8:]))]
    falls = sum(later < earlier for earlier, later in pairwise(pages))
    return len(pages) >= max(_FEWEST, 0.7 * len(lines)) and falls <= len(pages) // 10
