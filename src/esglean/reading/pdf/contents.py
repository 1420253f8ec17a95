"""Tables of contents. They name every topic and say nothing, so they are left out."""

import re
from itertools import pairwise
from statistics import median

from esglean.reading.pdf.lines import Line, extent, levels_of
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
_BEFORE = re.compile(r"(\d{1,3})(?: [^\d%a-z]|[\u3400-\u9fff])")
_DATUM = re.compile(r"[$€£]\d.*|[\d.,]+ ?%|\d{1,3}(?:,\d{3})+")
_FRONT_PAGES = 8
_FEWEST_ENTRIES = 3


class Contents:
    """Pages are given in order, since contents may go on from one to the next."""

    def __init__(self, page_count: int) -> None:
        self._most_pages = 2 * page_count  # as printed, if the file has spreads
        self._reached: float | None = None  # the middle of the pages named on the previous page

    def lines_of(self, lines: list[Line]) -> set[Line]:
        """The title, the entries and what stands among them. Other text on the page stays."""
        reached, self._reached = self._reached, None
        titles = [one for one in lines if _TITLE.fullmatch(one.text) and _is_a_title(one, lines)]
        dotted = sum(".." in line.text or "…" in line.text or ". ." in line.text for line in lines)
        is_likely = titles or dotted >= 5 or _lists_next_pages(lines)
        if not is_likely and reached is None:
            return set()
        below = min((title.top for title in titles), default=0.0) - 100
        lines = [line for line in lines if line.baseline > below]
        runs = [run for run in _number_columns(lines) if _counts_up([page for _, page in run])]
        pages = [page for run in runs for _, page in run]
        numbers = sum(_ALONE.fullmatch(line.text) is not None for line in lines)
        if len(pages) < max(_FEWEST_ENTRIES if titles else 6, numbers / 2):
            return set()
        if not titles:
            goes_on = reached is not None and median(pages) > reached
            starts_here = is_likely and (lines[0].sheet.number <= _FRONT_PAGES or min(pages) > 5)
            fits = max(pages) - min(pages) < self._most_pages and len(pages) >= 0.15 * len(lines)
            if not fits or not (goes_on or starts_here):
                return set()
        levels = {line: level for level in levels_of(lines) for line in level}
        found = {one for run in runs for one in _entries([line for line, _ in run], levels)}
        self._reached = median(pages) if found else None
        return found.union(titles) if found else found


def _entries(numbered: list[Line], levels: dict[Line, list[Line]]) -> list[Line]:
    """With their wrapped lines and subheadings. None, if they turn out to say something."""
    entries = [one for line in numbered for one in (line, *_entry(line, levels[line]))]
    size = entries[0].size
    left, top, right, bottom = extent(entries)
    among = [
        line
        for line in levels
        if line.right > left - 3 * size and line.left < right
        if top - 3 * size < line.baseline < bottom + 1.6 * size
    ]
    sentences = sum(line.starts_small and line.text[-1] == "." for line in among)
    has_data = any(_DATUM.fullmatch(line.text) for line in among)
    return [] if has_data or sentences > len(numbered) / 2 else entries + among


def _is_a_title(line: Line, lines: list[Line]) -> bool:
    """Rather than a word in a cell, or at the end of a sentence."""
    if line.text.lower() == "index" and line.sheet.number > _FRONT_PAGES:
        return False  # one of GRI codes or of indicators, which says where each is reported
    if line.size > 1.2 * median(other.size for other in lines):
        return len(line.text) < 50
    level = (one for one in lines if abs(one.baseline - line.baseline) < 2 and one is not line)
    is_cell = any(one.size == line.size and not one.text.lower().startswith("p") for one in level)
    is_first = line.baseline < min(other.baseline for other in lines) + 3 * line.size
    return len(line.text) < 50 and not (is_cell or line.starts_small) and (is_first or line.bold)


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
