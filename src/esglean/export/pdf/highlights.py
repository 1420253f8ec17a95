"""What to highlight in a report: where, in which colour, and with what note."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from esglean.report import Report, Unit
from esglean.taxonomy import KINDS, TOPICS

Rectangle = tuple[float, float, float, float]

# Light, since a highlight is multiplied into the page.
_COLOURS = {
    "Environment": (150, 232, 150),
    "Social": (150, 205, 255),
    "Governance": (228, 175, 250),
}


class Highlight(NamedTuple):
    """One unit on one page. `boxes` are as in `Box`, from the top left of the page as displayed."""

    name: str
    page: int
    boxes: list[Rectangle]
    colour: tuple[int, int, int]
    subject: str
    note: str


def highlights_of(report: Report, topics: Sequence[str]) -> Iterator[Highlight]:
    for unit in report.units:
        if flagged := [topic for topic in unit.topics if topic in topics]:
            group, note = TOPICS[flagged[0]].group, _note(unit, flagged)
            pages = defaultdict(list)
            for box in unit.boxes:
                pages[box.page].append(box.box)
            for page, boxes in pages.items():
                name = f"esglean-{report.sha256[:8]}-{unit.id}-{page}"
                yield Highlight(name, page, boxes, _COLOURS[group], group, note)


def _note(unit: Unit, topics: Sequence[str]) -> str:
    lines = [f"{TOPICS[topic].name} ({topic}): {unit.scores[topic]:.2f}" for topic in topics]
    if unit.kind:
        lines.append(f"Kind: {KINDS[unit.kind].name}")
    return "\n".join(lines)
