"""Finding the header among a grid's first rows."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import Any

from esglean.tables.row import key_of

SAMPLE_ROWS = 100
_DEEPEST_HEADER = 30
_LONGEST_HEADING = 80
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+")  # Chinese has no spaces


@dataclass(frozen=True, slots=True)
class Record:
    """A row that is not blank, before its cells have names."""

    line: int
    cells: list[Any]

    @property
    def filled(self) -> list[Any]:
        return [cell for cell in self.cells if cell not in (None, "")]

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        reach = len(self.cells)
        while reach and self.cells[reach - 1] in (None, ""):
            reach -= 1
        return reach


@dataclass(frozen=True)
class Start:
    """Where the table starts, whether with a header, and how many expected headings that has."""

    index: int
    has_header: bool
    matches: int = 0


def plain_name(heading: object) -> str:
    """What "News Title" and "news_title" have in common."""
    return re.sub(r"[ _-]+", " ", key_of(heading))


def count_words(text: str) -> int:
    """Numbers are none."""
    return sum(any(map(str.isalpha, word)) for word in _WORD.findall(text))


def find_start(sample: Sequence[Record], expected: Collection[str]) -> Start:
    if not sample:
        return Start(0, has_header=False)
    names = set(map(plain_name, expected))
    width = median_high(len(record.filled) for record in sample)
    reach = median_high(record.reach for record in sample)
    top = sample[:_DEEPEST_HEADER]
    # A title or a note is narrower than the table. A header with unnamed columns still reaches.
    wide = (
        index
        for index, record in enumerate(top)
        if len(record.filled) > max(width / 2, 1) or record.reach >= reach
    )
    first = next(wide, 0)
    # Notes such as "Exported, May" are wide enough too, but stand under a title or above a gap.
    full = next((index for index, record in enumerate(top) if record.reach >= reach), 0)
    if full > first and (first or _is_before_gap(sample, full - 1)) and _are_headings(top[full]):
        first = full
    named = [
        (matches, len(record.filled), not _is_before_gap(sample, index), -index)
        for index, record in enumerate(top)
        if (matches := len(names.intersection(map(plain_name, record.filled))))
        and _may_be_header(sample, index, first, matches)
    ]
    if named:
        matches, *_, place = max(named)
        return Start(-place, has_header=True, matches=matches)
    if _are_headings(sample[first]):
        return Start(first, has_header=True)
    return Start(0, has_header=False)


def _may_be_header(sample: Sequence[Record], index: int, first: int, matches: int) -> bool:
    """A value such as "text" in a column of types must not pass for a heading."""
    record = sample[index]
    if index == first or matches > 1:
        return True
    if index < first:  # a lone "Summary" above the header is a title
        return len(record.cells) > 1 or not _are_headings(sample[first])
    widest_above = max(len(above.filled) for above in sample[:index])
    is_under_title = widest_above < len(record.filled) or (widest_above == 1 and index < 4)
    stands_out = is_under_title or _is_before_gap(sample, index - 1)
    return stands_out and _are_headings(record)


def _is_before_gap(sample: Sequence[Record], index: int) -> bool:
    last = sample[index].line + sum(str(cell).count("\n") for cell in sample[index].filled)
    return index + 1 < len(sample) and sample[index + 1].line > last + 1


def _are_headings(record: Record) -> bool:
    most_words = 3 if len(record.filled) == 1 else 6
    return all(_is_heading(str(cell), most_words) for cell in record.filled)


def _is_heading(text: str, most_words: int) -> bool:
    if _NUMBER.fullmatch(text):
        return _YEAR.fullmatch(text) is not None
    if text.endswith(("?", ":", "？")):  # a survey's question
        return True
    words = len(_WORD.findall(text, 0, _LONGEST_HEADING))
    is_sentence = text.endswith((".", "!", "。")) and len(text) > len("Dept.")
    return len(text) <= _LONGEST_HEADING and words <= most_words and not is_sentence
