"""What to mark in a report: where, in which colour, and with what note."""

import colorsys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from esglean.export.answers import Answer, aim_of, answers_of
from esglean.export.initiatives import by_unit
from esglean.export.selection import Selection
from esglean.figures.across import amount
from esglean.report import Figure, InitiativeFinding, Report, Unit
from esglean.taxonomy import KINDS, SDGS, Topic

Rectangle = tuple[float, float, float, float]
Colour = tuple[int, int, int]

# Light, since a highlight is multiplied into the page.
_COLOURS = {
    "Environment": (150, 232, 150),
    "Social": (150, 205, 255),
    "Governance": (228, 175, 250),
}
_OTHER = (255, 200, 150)
_WITHOUT_A_GOAL = (255, 225, 130)
_FIGURE = (255, 175, 60)  # strong, since it often lies on a finding
_UNDERLINE = (217, 95, 2)


class Highlight(NamedTuple):
    """A unit, an initiative or a number on one page. `boxes` are as in `Box`."""

    name: str
    page: int
    boxes: list[Rectangle]
    colour: Colour
    subject: str
    note: str
    is_underline: bool = False


def highlights_of(report: Report, selection: Selection) -> Iterator[Highlight]:
    prefix, known = f"esglean-{report.sha256[:8]}", report.known_topics
    initiatives = selection.initiatives(report)
    # Among findings an initiative is underlined, so that their colours still tell the topic.
    with_findings = selection.shows_findings(report)
    for one in initiatives:
        colour, note = _UNDERLINE if with_findings else _tint(one), _initiative_note(one, known)
        for page, boxes in _boxes_by_page(one.units).items():
            name = f"{prefix}-initiative{one.number}-{page}"
            yield Highlight(name, page, boxes, colour, "Initiative", note, with_findings)
    owners = by_unit(initiatives)
    for unit in report.units if with_findings else ():
        if flagged := [topic for topic in unit.topics if topic in selection.topics]:
            group = known[flagged[0]].group
            note = _note(unit, [known[topic] for topic in flagged], owners.get(unit.id))
            for page, boxes in _boxes_by_page([unit]).items():
                name = f"{prefix}-{unit.id}-{page}"
                yield Highlight(name, page, boxes, _COLOURS.get(group, _OTHER), group, note)
    yield from _targets(report, selection, prefix)
    yield from _figures(report, selection, prefix)  # last, so that a viewer shows their notes


def _targets(report: Report, selection: Selection, prefix: str) -> Iterator[Highlight]:
    """By themselves only. Among findings, a target is a passage whose note gives its kind."""
    notes = defaultdict(list)
    for one in selection.targets(report) if selection.only else ():
        years = (
            f"from {one.base_year}" * bool(one.base_year),
            f"by {one.target_year}" * bool(one.target_year),
        )
        parts = filter(None, (one.subject, aim_of(one), *years))
        notes[one.unit_id].append(f"Target: {', '.join(parts) or 'no amount or year is stated'}")
    for unit in (unit for unit in report.units if unit.id in notes):
        for page, boxes in _boxes_by_page([unit]).items():
            name = f"{prefix}-target{unit.id}-{page}"
            yield Highlight(name, page, boxes, _OTHER, "Target", "\n".join(notes[unit.id]))


def _figures(report: Report, selection: Selection, prefix: str) -> Iterator[Highlight]:
    """The number itself, or its passage where the reader could not place it."""
    units = {unit.id: unit for unit in report.units}
    for answer in answers_of(report, selection):
        if figure := answer.figure:
            placed = figure if figure.boxes or figure.unit_id is None else units[figure.unit_id]
            for page, boxes in _boxes_by_page([placed]).items():
                name = f"{prefix}-figure-{figure.metric}-{figure.year}-{page}"
                note = _figure_note(answer, figure)
                yield Highlight(name, page, boxes, _FIGURE, "Key figure", note)


def _figure_note(answer: Answer, figure: Figure) -> str:
    year, value = figure.year or "year not stated", amount(figure.value, figure.unit)
    lines = [f"{answer.metric.name}, {year}: {value}", f"Printed: {figure.printed}"]
    lines += [f"Boundary: {figure.boundary}"] * bool(figure.boundary)
    lines += [f"Check: {flag.message}" for flag in answer.flags]
    return "\n".join([*lines, answer.review[0].upper() + answer.review[1:]])


def _boxes_by_page(units: Iterable[Unit | Figure]) -> dict[int, list[Rectangle]]:
    pages = defaultdict(list)
    for unit in units:
        for box in unit.boxes:
            pages[box.page].append(box.box)
    return pages


def _tint(initiative: InitiativeFinding) -> Colour:
    if not initiative.sdgs:
        return _WITHOUT_A_GOAL
    full = bytes.fromhex(SDGS[initiative.sdgs[0]].colour.removeprefix("#"))
    hue, _, _ = colorsys.rgb_to_hls(*(part / 255 for part in full))
    # The hue alone: a dark goal's colour, thinned with white, would be grey.
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, 0.82, 0.85))
    return red, green, blue


def _note(unit: Unit, topics: Sequence[Topic], initiative: InitiativeFinding | None) -> str:
    lines = [f"{topic.name} ({topic.id}): {unit.score_of(topic.id):.2f}" for topic in topics]
    if unit.kind:
        lines.append(f"Kind: {KINDS[unit.kind].name}")
    # A viewer shows the note of the top annotation only, and that is this one.
    return "\n".join(lines + (_initiative_lines(initiative) if initiative else []))


def _initiative_note(initiative: InitiativeFinding, known: Mapping[str, Topic]) -> str:
    lines = _initiative_lines(initiative)
    if initiative.topics:
        lines.append(f"Topics: {'; '.join(known[topic].name for topic in initiative.topics)}")
    if kinds := [KINDS[unit.kind].name for unit in initiative.units if unit.kind and unit.topics]:
        lines.append(f"Kinds: {'; '.join(dict.fromkeys(kinds))}")
    return "\n".join(lines)


def _initiative_lines(initiative: InitiativeFinding) -> list[str]:
    goals = [f"SDG {goal}: {SDGS[goal].name}" for goal in initiative.sdgs]
    return [f"Initiative {initiative.number}: {initiative.score:.2f}", *goals]
