"""Running headers, footers and page numbers: what repeats at the edge of nearby pages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.words import Rectangle, enclosing

NEIGHBOURS = 8  # pages on each side that a page is compared with
_MARGIN = 0.13  # the share of the page, from each edge, in which furniture is looked for
_SIDE_MARGIN = 0.09
_DRIFT = 2.5  # points
_NUMBER = re.compile(r"\d{1,6}")
_PAGE_NUMBER = re.compile(
    r"(?:page )?[-–] ?\d{1,4} ?[-–]|(?:page )?\d{1,4}(?: ?(?:of|/) ?\d+)?", re.I
)


@dataclass(frozen=True)
class _Candidate:
    line: Line
    edge: str
    depth: float  # the distance from that edge; at the side, from the top


@dataclass
class PageLines:
    number: int
    width: float
    height: float
    lines: list[Line]
    candidates: list[_Candidate] = field(init=False)
    marks: dict[object, list[float]] = field(init=False)

    def __post_init__(self) -> None:
        self.candidates = [
            _Candidate(line, *place)
            for line in self.lines
            if (place := self._margin(line, enclosing([line.words[0].box, line.words[-1].box])))
        ]
        self.marks = {}
        for candidate in self.candidates:
            for mark in _marks(candidate, self.number):
                self.marks.setdefault(mark, []).append(candidate.depth)

    def _margin(self, line: Line, box: Rectangle) -> tuple[str, float] | None:
        x0, y0, x1, y1 = box
        is_sideways = line.turns % 2 == 1
        for edge, depth in () if is_sideways else (("top", y1), ("bottom", self.height - y0)):
            if depth < _MARGIN * self.height:
                return edge, depth
        if min(x1, self.width - x0) < _SIDE_MARGIN * self.width:
            return "side", y1
        return None


def body_lines(page: PageLines, nearby: Sequence[PageLines]) -> list[Line]:
    """The page's lines without its furniture. `nearby` holds the other pages around it."""
    repeats = {candidate.line: _repeats(candidate, page, nearby) for candidate in page.candidates}
    needed = 1 if len(nearby) <= 3 else 2
    furniture: set[Line] = set()
    for edge in ("top", "bottom"):
        rest = sorted((c for c in page.candidates if c.edge == edge), key=lambda c: c.depth)
        # From the edge inwards, and only until the body begins: its own lines may repeat too.
        while rest:
            level = [c.line for c in rest if c.depth - rest[0].depth < _DRIFT]
            running = [line for line in level if repeats[line] >= needed]
            numbers = [line for line in level if _PAGE_NUMBER.fullmatch(line.text)]
            if len(level) == 1 and rest[0].depth < 0.08 * page.height:
                running += numbers
            if not running:
                break
            # A chapter's name changes, but stands beside what does not.
            furniture.update(running, (line for line in level if _is_beside(line, running)))
            rest = rest[len(level) :]
    for candidate in page.candidates:
        # A navigation bar is on nearly every page, and a side tab on every other.
        share = 0.35 if candidate.edge == "side" else 0.6
        if repeats[candidate.line] >= max(share * len(nearby), 3):
            furniture.add(candidate.line)
    return [line for line in page.lines if line not in furniture]


def _marks(candidate: _Candidate, page: int) -> list[object]:
    """What stays the same from page to page: the text, or a number's lead over the page's."""
    text, edge = candidate.line.text, candidate.edge
    marks: list[object] = [(edge, text)]
    numbers = [int(number) for number in _NUMBER.findall(text)]
    wording = _NUMBER.sub("", text).strip()
    for number in numbers[:3] + numbers[-1:]:
        marks += [(edge, wording, step, number - step * page) for step in (1, 2)]  # 2: spreads
    words = text.split()
    for word in (words[:1] + words[-1:]) if edge != "side" and len(words) <= 14 else ():
        if _NUMBER.fullmatch(word):  # a page number beside a changing chapter name
            marks.append((edge, int(word) - page))
    return marks


def _repeats(candidate: _Candidate, page: PageLines, nearby: Sequence[PageLines]) -> int:
    return max(
        sum(
            any(abs(depth - candidate.depth) < _DRIFT for depth in other.marks.get(mark, ()))
            for other in nearby
        )
        for mark in _marks(candidate, page.number)
    )


def _is_beside(line: Line, running: list[Line]) -> bool:
    is_label = len(line.words) <= 12 and not line.starts_small and not line.text.endswith(".")
    return is_label and line.size <= 1.15 * max(other.size for other in running)
