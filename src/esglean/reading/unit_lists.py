"""Reading units that are already cut, from JSON Lines."""

from pathlib import Path

from esglean.errors import InputError
from esglean.report import Report, Unit
from esglean.storage import sha256_of
from esglean.tables import read_jsonl


def read_unit_list(path: Path) -> list[Report]:
    """One report for each `report` value, in the order of first mention."""
    reports: dict[str, list[Unit]] = {}
    for row in read_jsonl(path):
        units = reports.setdefault(row.text("report", "").strip() or str(path), [])
        units.append(Unit(id=len(units), text=row.text("text"), page=row.page()))
    if not reports:
        raise InputError(path, 'there are no units in it. Write one {"text": "..."} a line.')
    sha256 = sha256_of(path)
    return [
        Report(
            source=name,
            sha256=sha256,
            language="",
            page_count=max(unit.page or 0 for unit in units),
            units=tuple(units),
        )
        for name, units in reports.items()
    ]
