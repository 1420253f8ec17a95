"""Tables of contents. They name every topic and say nothing, so they are left out."""

import re
from itertools import pairwise
from statistics import median

from esglean.reading.pdf.lines import Line, levels_of
from esglean.reading.pdf.marks import LEADER

_TITLE = re.compile(
    r"(?:table of )?contents(?: page)?|in this (?:report|section|chapter)|(?:what.s )?inside"
    r"(?: this report)?|index|sommaire(?: général| de.*)?|table des matières|[ií]ndice|sommario"
    r"|sumário|contenidos?|inhalt(?:sverzeichnis)?|inhoud(?:sopgave)?"
    r"|innehåll|目 ?[录錄次](?: ?contents)?",
    re.I,
)
_PAGE = r"(?:p(?:age|\.)? ?)?(\d{1,3})(?: ?[-–] ?\d{1,3})?"
_ALONE = re.compile(rf"[.…· ]*{_PAGE}", re.I)
_AFTER = re.compile(rf"(?:[^\d,][ /|]|[.…·]{{2}}|\d{{4}} |[\u3400-\u9fff]){_PAGE}$", re.I)
_BEFORE = re.compile(r"(\d{1,3})(?: [^\d%]|[\u3400-\u9fff])")
_FEWEST_ENTRIES = 3


def contents_lines(lines: list[Line], after_contents: bool) -> set[Line]:
    """The title, the entries and what stands among them. Other text on the page stays."""
    titles = [line for line in lines if _TITLE.fullmatch(line.text) and _is_a_title(line, lines)]
    dotted = sum(".." in line.text or "…" in line.text or ". ." in line.text for line in lines)
    if not (titles or after_contents or dotted >= 5 or _lists_next_pages(lines)):
        return set()
    below = min((title.top for title in titles), default=0.0) - 100
    lines = [line for line in lines if line.baseline > below]
    runs = [run for run in _number_columns(lines) if _counts_up([page for _, page in run])]
    numbered = {line for run in runs for line, _ in run}
    numbers = sum(_ALONE.fullmatch(line.text) is not None for line in lines)
    if len(numbered) < (_FEWEST_ENTRIES if titles else 6) or len(numbered) < numbers / 2:
        return set()
    if not titles and len(numbered) < 0.15 * len(lines):
        return set()
    found = set(titles)
    levels = {line: level for level in levels_of(lines) for line in level}
    for run in runs:
        entries = [one for line, _ in run for one in (line, *_entry(line, levels[line]))]
        size = entries[0].size
        left, right = min(one.left for one in entries), max(one.right for one in entries)
        top = min(one.baseline for one in entries) - 3 * size
        bottom = max(one.baseline for one in entries) + 1.6 * size
        among = [
            line
            for line in lines
            if line.right > left - 3 * size and line.left < right and top < line.baseline < bottom
        ]
        # Entries that are summed up in whole sentences say something, and stay.
        if sum(line.starts_small and line.text[-1] == "." for line in among) <= len(run) / 2:
            found.update(entries, among)
    return found if len(found) > len(titles) else set()


def _is_a_title(line: Line, lines: list[Line]) -> bool:
    """Rather than a word in a cell, or at the end of a sentence."""
    is_large = line.size > 1.1 * median(other.size for other in lines)
    is_first = line.baseline < min(other.baseline for other in lines) + 3 * line.size
    return len(line.text) < 50 and (is_large or (not line.starts_small and (is_first or line.bold)))


def _lists_next_pages(lines: list[Line]) -> bool:
    """A chapter's own contents have no title, but their numbers count on from about this page."""
    values = [line for line in lines if line.is_value]
    pages = [line for line in values if line.text.isdecimal() and len(line.text) < 4]
    if len(pages) < max(10, 0.4 * len(values)):
        return False
    right = max(line.right for line in lines)
    column = sorted((one for one in pages if right - one.right < 30), key=lambda one: one.baseline)
    numbers = [int(line.text) for line in column]
    is_ordered = len(numbers) >= 0.9 * len(pages) and numbers == sorted(numbers)
    return is_ordered and -10 < numbers[0] - column[0].sheet.number < 5 < numbers[0]


def _number_columns(lines: list[Line]) -> list[list[tuple[Line, int]]]:
    """Page numbers that stand one under another."""
    columns: list[list[tuple[Line, int]]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        text = line.text
        match = _ALONE.fullmatch(text) or _AFTER.search(text[-16:]) or _BEFORE.match(text)
        if not match or line.text[-1] in ".。":
            continue
        for column in columns:
            last = column[-1][0]
            if min(abs(last.right - line.right), abs(last.left - line.left)) < 1.5 * line.size:
                column.append((line, int(match[1])))
                break
        else:
            columns.append([(line, int(match[1]))])
    return columns


def _counts_up(pages: list[int]) -> bool:
    rises = sum(first <= second for first, second in pairwise(pages))
    return len(set(pages)) >= 2 and rises >= 0.8 * (len(pages) - 1)


def _entry(number: Line, level: list[Line]) -> list[Line]:
    """The words of a lone page number: those on its left, unless those on its right are closer."""
    if not _ALONE.fullmatch(number.text):
        return []
    place = level.index(number)
    before, after = level[:place], level[place + 1 : place + 2]
    if after and not _ALONE.fullmatch(after[0].text):
        gap = after[0].left - number.right
        if not before or (gap < 3 * number.size and gap < number.left - before[-1].right):
            return after
    return before[-2:] if before and LEADER.fullmatch(before[-1].text) else before[-1:]
