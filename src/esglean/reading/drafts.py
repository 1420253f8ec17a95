"""What every reader produces, and how that becomes numbered units that know their section."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from esglean.report import Box, Cell, Role, Table, Unit


@dataclass(slots=True, eq=False)
class DraftTable:
    caption: str | None = None
    footnotes: list[str] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Draft:
    """A unit without its context. `level` ranks a heading or a bullet: the outermost is lowest.

    A heading that is not printed opens a section, but makes no unit.
    """

    text: str
    role: Role = "sentence"
    page: int = 1
    page_label: str | None = None
    boxes: tuple[Box, ...] = ()
    level: float = 0
    table: DraftTable | None = None
    cells: tuple[Cell, ...] = ()
    numbers: tuple[Cell, ...] = ()
    is_printed: bool = True


def assemble(drafts: Iterable[Draft]) -> tuple[tuple[Unit, ...], tuple[Table, ...]]:
    """Drafts in reading order, as units and tables."""
    units: list[Unit] = []
    tables: dict[DraftTable, int] = {}
    headings: list[Draft] = []
    section: tuple[str, ...] = ()
    lead_ins = _LeadIns()
    for draft in drafts:
        if draft.role == "heading":
            headings = [*(above for above in headings if above.level < draft.level), draft]
            section = tuple(heading.text for heading in headings)
        if not draft.is_printed:
            continue
        units.append(
            Unit(
                id=len(units),
                text=draft.text,
                page=draft.page,
                page_label=draft.page_label,
                boxes=draft.boxes,
                role=draft.role,
                section=section,
                lead_in=lead_ins.of(draft, len(units)),
                table=tables.setdefault(draft.table, len(tables)) if draft.table else None,
                cells=draft.cells,
                numbers=draft.numbers,
            )
        )
    return tuple(units), tuple(
        Table(id=number, caption=table.caption, footnotes=tuple(table.footnotes))
        for table, number in tables.items()
    )


class _LeadIns:
    """A list is introduced by the unit before it, and an inner list by the bullet before it."""

    def __init__(self) -> None:
        self._open: list[tuple[float, int]] = []  # levels and ids, outermost first

    def of(self, draft: Draft, number: int) -> int | None:
        if draft.role == "bullet":
            self._open = [(level, unit) for level, unit in self._open if level < draft.level]
            lead_in = self._open[-1][1] if self._open else None
            self._open.append((draft.level, number))
            return lead_in
        if draft.role != "footnote":  # a list runs on past the foot of its page
            introduces = draft.role in ("sentence", "heading", "caption")
            self._open = [(float("-inf"), number)] if introduces else []
        return None
