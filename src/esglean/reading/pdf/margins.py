"""The lines near a page's edges, and how often each comes again on the pages around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from esglean.reading.pdf.lines import BY_BASELINE, Line
from esglean.reading.pdf.pages import Page

_MARGIN = 0.13  # the share of the page, from each edge, in which furniture is looked for
_SIDE_MARGIN = 0.09
_DEEP_MARGIN = 0.22  # where only what is on nearly every page counts
DRIFT = 2.5  # points
_SCAN_DRIFT = 12.0
_NOTE = re.compile(r"(?:[(\[]?\d\d?[.)\]]?|\*+) ?[^\W\d]")
_NUMBER = re.compile(r"\d{1,6}")
PAGE_NUMBER = re.compile(
    r"(?:page |p\. ?|第)?(?:[-–—] ?)?(\d{1,4}|[ivx]{1,5})"
    r"(?: ?[-–—]| ?(?:of|/|sur|di) ?\d+|[页頁])?",
    re.I,
)
_Mark = tuple[str | int, ...]


@dataclass(slots=True)
class Candidate:
    line: Line
    edge: str
    depth: float  # the distance from that edge; at the side, from the top
    marks: list[_Mark]


class Margins:
    """The lines of a page that lie near its edges."""

    def __init__(self, page: Page, body_size: float) -> None:
        self.page = page
        self.candidates = [
            Candidate(line, *place, _marks(line, place[0], body_size))
            for line in page.lines
            if (place := _margin(line, page))
        ]
        # A page printed from a web page has its footer wherever its text ends.
        last = max(page.lines, key=BY_BASELINE, default=None)
        if (
            last
            and len(last.text) < 80
            and not last.ended
            and (marks := _marks(last, "end", body_size)[1:])
        ):
            self.candidates.append(Candidate(last, "end", 0, marks))
        self.depths: dict[_Mark, list[float]] = {}
        for candidate in self.candidates:
            for mark in candidate.marks:
                self.depths.setdefault(mark, []).append(candidate.depth)

    def repeats(self, nearby: Sequence["Margins"]) -> list[tuple[Candidate, int]]:
        """On how many of the other pages each line has its like, in the same place."""
        found: dict[_Mark, list[list[float]]] = {}
        for other in nearby:
            for mark in self.depths.keys() & other.depths.keys():
                found.setdefault(mark, []).append(other.depths[mark])
        drift = _SCAN_DRIFT if self.page.scanned else DRIFT
        return [(one, _repeats(one, found, drift, len(nearby))) for one in self.candidates]


def is_note(line: Line) -> bool:
    """Footnotes repeat, and their numbers may rise with the page's."""
    return line.marked or (line.text[-1] in ".。" and _NOTE.match(line.text) is not None)


def _margin(line: Line, page: Page) -> tuple[str, float] | None:
    """In the frame of the page's text, so that a sideways scan has its header at the top."""
    width, height = page.sheet.width, page.sheet.height
    if line.turns == page.turns:
        x0, y0, x1, y1 = line.left, line.top, line.right, line.baseline
        width, height = (height, width) if page.turns % 2 else (width, height)
    else:
        x0, y0, x1, y1 = line.box()
    if line.turns in (page.turns, 0):
        if y1 < _MARGIN * height:
            return "top", y1
        if height - y0 < _MARGIN * height:
            return "bottom", height - y0
    is_slanted = line.turns > 3
    if is_slanted or x1 < _SIDE_MARGIN * width or width - x0 < _SIDE_MARGIN * width:
        return "side", y1
    if x1 < _DEEP_MARGIN * width and len(line.text) < 50 and not line.text[-1].isdigit():
        return "menu", y1
    return None


def _marks(line: Line, edge: str, body_size: float) -> list[_Mark]:
    """What stays the same from page to page: the text, or a number's lead over the page's."""
    text, page = line.text, line.sheet.number
    marks: list[_Mark] = [(edge, text)]
    if edge == "menu" or not (numbers := _NUMBER.findall(text)):
        return marks
    # Headings and sentences can be numbered in step with the pages too.
    if line.size > 1.15 * body_size and not PAGE_NUMBER.fullmatch(text):
        return marks
    words, is_sentence = text.split(), text[-1] in ".。"
    wording = _NUMBER.sub("", text).strip()
    for number in map(int, {numbers[0], *numbers[-2:]}):
        if not is_sentence or words[0] == str(number):
            marks += [(edge, wording, step, number - step * page) for step in (1, 2)]  # 2: spreads
    is_label = edge != "side" and len(words) <= 14 and not is_sentence and not line.marked
    for word in {words[0], words[-1]} if is_label else ():
        if _NUMBER.fullmatch(word):  # a page number beside a changing chapter name
            marks.append((edge, int(word) - page))
    return marks


def _repeats(
    candidate: Candidate, found: dict[_Mark, list[list[float]]], drift: float, pages: int
) -> int:
    most, low, high = 0, candidate.depth - drift, candidate.depth + drift
    for mark in candidate.marks:
        if len(elsewhere := found.get(mark, ())) > most:
            count = len(
                {n for n, depths in enumerate(elsewhere) for at in depths if low < at < high}
            )
            # Numbered headings can keep step with the pages for a while.
            is_chance = len(mark) == 2 and isinstance(mark[1], int) and count < pages / 2
            most = max(most, 0 if is_chance else count)
    return most
