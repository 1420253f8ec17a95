"""The texts that are read as prose: sentences, call-outs, and the wordy cells of tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from esglean.figures.rows import value_in
from esglean.figures.setting import Setting
from esglean.report import Cell, Unit

SHORT = 70  # characters of a call-out
_LONGEST_TITLE = 110
# A number but a year. It looks back only after a digit, so that the search can skip to one.
_NUMBER = re.compile(r"\d(?<![\d.,]\d)(?!(?:(?<=1)9|(?<=2)0)\d\d\b)")
_DEATHS = re.compile("fatal|death|died|mortel|deces|亡")  # which are counted in words too
_NUMBERED = re.compile(r"\d+(?:\.\d+)*(?:[.)]| -) |\d+\.\d+\.\d")


class Prose(NamedTuple):
    """`title` may name what it counts: its lead-in, its row's label, or the short line before."""

    unit: Unit
    text: str
    offset: int = 0
    title: str = ""
    cell: Cell | None = None

    @property
    def heading(self) -> str:
        return " ".join(self.unit.section[-1:])


def prose_of(setting: Setting, in_grids: set[int]) -> Iterator[Prose]:
    """Those with a number and a metric's word. `in_grids` are lines that were read as rows."""
    units = setting.report.units
    by_id = {unit.id: unit for unit in units}
    for unit, folded in zip(units, setting.folded, strict=True):
        if unit.id in in_grids or not (_NUMBER.search(folded) or _DEATHS.search(folded)):
            continue
        is_named = setting.lexicon.may_name(folded)
        if len(unit.cells) > 1:
            yield from _cells(unit) if is_named else ()
        elif not is_named and len(folded) >= SHORT:
            if (
                not unit.cells
                and "total" in folded
                and setting.may_name(" ".join(unit.section[-1:]))
            ):
                yield Prose(unit, unit.text)
        elif is_named or not unit.cells:
            if _NUMBERED.match(folded) and len(folded) < SHORT:
                continue  # a heading, or a line of the contents
            title = _title_of(unit, by_id)
            if is_named or setting.may_name(" ".join((title, *unit.section[-1:]))):
                yield Prose(unit, unit.text, title=title)


def _cells(unit: Unit) -> Iterator[Prose]:
    offset, title = 0, ""
    for cell in unit.cells:
        offset = max(unit.text.find(cell.text, offset), 0)
        if not value_in(cell.text):
            if title or len(cell.text) > SHORT:
                yield Prose(unit, cell.text, offset, " ".join((*cell.headers[-1:], title)), cell)
            title = cell.text if len(cell.text) > len(title) < _LONGEST_TITLE else title
        offset += len(cell.text)


def _title_of(unit: Unit, by_id: dict[int, Unit]) -> str:
    if unit.lead_in in by_id:
        return by_id[unit.lead_in].text
    before = by_id.get(unit.id - 1)
    if not before or before.page != unit.page or len(before.text) > _LONGEST_TITLE:
        return ""
    return "" if before.text.endswith((".", "。")) or before.role == "row" else before.text
