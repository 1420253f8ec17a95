"""Running headers, footers, navigation and page numbers: what repeats at the edge of nearby pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.pages import Page

NEIGHBOURS = 8  # pages on each side that a page is compared with
_MARGIN = 0.13  # the share of the page, from each edge, in which furniture is looked for
_SIDE_MARGIN = 0.09
_DEEP_MARGIN = 0.22  # where only what is on nearly every page counts
_DRIFT = 2.5  # points
_SCAN_DRIFT = 12.0
_NOTE = re.compile(r"(?:[(\[]?\d\d?[.)\]]?|\*+) ?[^\W\d]")
_NUMBER = re.compile(r"\d{1,6}")
PAGE_NUMBER = re.compile(
    r"(?:page |p\. ?|第)?(?:[-–—] ?)?(\d{1,4}|[ivx]{1,5})(?: ?[-–—]| ?(?:of|/|sur|di) ?\d+|[页頁])?",
    re.I,
)


@dataclass(slots=True)
class _Candidate:
    line: Line
    edge: str
    depth: float  # the distance from that edge; at the side, from the top
    marks: list[object]


class Margins:
    """The lines of a page that lie near its edges."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.candidates = [
            _Candidate(line, *place, _marks(line, place[0]))
            for line in page.lines
            if (place := _margin(line, page))
        ]
        # A page printed from a web page has its footer wherever its text ends.
        last = max(page.lines, key=lambda line: line.baseline, default=None)
        if last and len(last.text) < 80 and (marks := _marks(last, "end")[1:]):
            self.candidates.append(_Candidate(last, "end", 0, marks))
        self.depths: dict[object, list[float]] = {}
        for candidate in self.candidates:
            for mark in candidate.marks:
                self.depths.setdefault(mark, []).append(candidate.depth)


def find_furniture(own: Margins, nearby: Sequence[Margins], body_size: float) -> set[Line]:
    """`nearby` holds the other pages around it."""
    shared = [(other, own.depths.keys() & other.depths.keys()) for other in nearby]
    drift = _SCAN_DRIFT if own.page.scanned else _DRIFT
    counts = [(candidate, _repeats(candidate, shared, drift)) for candidate in own.candidates]
    repeats = {candidate.line: count for candidate, count in counts if candidate.edge != "end"}
    filled = sum(bool(other.page.lines) for other in nearby)
    needed = 1 if filled <= 3 else 2
    furniture: set[Line] = set()
    for edge in ("top", "bottom"):
        rest = sorted((c for c in own.candidates if c.edge == edge), key=lambda c: c.depth)
        # From the edge inwards, and only until the body begins: its own lines may repeat too.
        while rest:
            level = [c.line for c in rest if c.depth - rest[0].depth < _DRIFT]
            running = [line for line in level if repeats[line] >= needed and not _is_note(line)]
            if len(level) == 1 and rest[0].depth < 0.09 * own.page.sheet.height:
                running += [line for line in level if PAGE_NUMBER.fullmatch(line.text)]
            if not running:
                if edge == "top" and _is_subtitle(level, furniture, own.page, body_size):
                    furniture.update(level)
                break
            # A chapter's name changes, but stands beside what does not.
            furniture.update(running, (line for line in level if _is_beside(line, running)))
            rest = rest[len(level) :]
    for candidate, count in counts:
        # A navigation bar is on nearly every page, and a side tab on every other.
        share = 0.35 if candidate.edge in ("side", "end") else 0.6
        if count >= max(share * filled, 3) and not (
            candidate.edge == "end" and _is_note(candidate.line)
        ):
            furniture.add(candidate.line)
    furniture -= {line for line in furniture if _runs_on(line, own.page, furniture)}
    large = (c for c in own.candidates if c.edge == "top" and c.line.size > 1.3 * body_size)
    return furniture - {c.line for c in large if _opens_a_chapter(c, nearby, repeats[c.line])}


def _runs_on(line: Line, page: Page, furniture: set[Line]) -> bool:
    """Whether it starts a sentence of the body, and only looks like what other pages have."""
    return len(line.text) > 30 and any(
        0.8 < (other.baseline - line.baseline) / line.size < 1.5
        and abs(other.left - line.left) < 1
        and other.style == line.style
        and other.starts_small
        and other not in furniture
        for other in page.lines
    )


def _opens_a_chapter(title: _Candidate, nearby: Sequence[Margins], repeats: int) -> bool:
    """A chapter's title may head each of its pages. On the first, it is a heading."""
    number = title.line.sheet.number
    before = [other for other in nearby if number - 3 <= other.page.sheet.number < number]
    is_new = not any(title.marks[0] in other.depths for other in before)
    is_worded = sum(map(str.isalpha, title.line.text)) > 1 and len(title.marks) == 1
    return is_new and is_worded and number > 1 and repeats < 0.7 * len(nearby)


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


def _marks(line: Line, edge: str) -> list[object]:
    """What stays the same from page to page: the text, or a number's lead over the page's."""
    text, page = line.text, line.sheet.number
    marks: list[object] = [(edge, text)]
    if edge == "menu" or not (numbers := _NUMBER.findall(text)):
        return marks
    wording = _NUMBER.sub("", text).strip()
    for number in map(int, {numbers[0], *numbers[-2:]}):
        marks += [(edge, wording, step, number - step * page) for step in (1, 2)]  # 2: spreads
    words = text.split()
    for word in {words[0], words[-1]} if edge != "side" and len(words) <= 14 else ():
        if _NUMBER.fullmatch(word):  # a page number beside a changing chapter name
            marks.append((edge, int(word) - page))
    return marks


def _repeats(candidate: _Candidate, shared: list[tuple[Margins, set[object]]], drift: float) -> int:
    most, depth = 0, candidate.depth
    for mark in candidate.marks:
        count = 0
        for other, marks in shared:
            if mark in marks:
                count += any(abs(found - depth) < drift for found in other.depths[mark])
        most = max(most, count)
    return most


def _is_note(line: Line) -> bool:
    """Footnotes repeat, and their numbers may rise with the page's."""
    return line.marked or (line.text[-1] in ".。" and _NOTE.match(line.text) is not None)


def _is_beside(line: Line, running: list[Line]) -> bool:
    is_label = line.text.count(" ") < 12 and not line.starts_small and line.text[-1] not in ".。"
    return is_label and not line.marked and line.size <= 1.15 * max(other.size for other in running)


def _is_subtitle(level: list[Line], header: set[Line], page: Page, body_size: float) -> bool:
    """A section's name changes too often to repeat, but hangs from the header, far from the body."""
    line = level[0]
    if level[1:] or line.size > body_size or not _is_beside(line, [line]) or line.hangs:
        return False
    hangs = any(0 < line.baseline - other.baseline < 2 * line.size for other in header)
    below = (one.baseline - line.baseline for one in page.lines if one.baseline > line.baseline)
    return hangs and min(below, default=0) > 3 * line.size
