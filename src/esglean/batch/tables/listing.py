"""What a part holds, without its long tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from esglean.batch.tables.parts import Part, TableFile
from esglean.errors import UsageError
from esglean.workspace.details import Details, checked_details

_SHA256 = re.compile("[0-9a-f]{64}")
_AS_LISTED = "source", "url", "sha256", "is_part", "language", "page_count", "unit_count"


@dataclass(frozen=True)
class Scored:
    """By which model a report was scored, and whether its vectors were kept."""

    model: str
    encoder: str
    has_vectors: bool

    def fits(self, encoder: str) -> bool:
        return self.has_vectors and self.encoder == encoder


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A row of `reports`."""

    key: str
    details: Details
    scored: Scored
    source: str
    url: str
    sha256: str
    is_part: bool
    language: str
    page_count: int
    unit_count: int


def listed_in(part: Part) -> Iterator[Listed]:
    file, with_vectors = part["reports"], _keys_in(part["vectors"]) if "vectors" in part else None
    for batch in file.batches(
        ["report", *_AS_LISTED, "model", "encoder", "company", "year", "sector"]
    ):
        for row in batch.to_pylist():
            with file.explained():
                fields = {name: row[name] for name in _AS_LISTED}
                # The hash becomes the name of a file in the workspace.
                if None in fields.values() or not _SHA256.fullmatch(row["sha256"]):
                    raise ValueError(f"the row of the report {row['report']} was changed")
                details, key = _details(row), row["report"]
            is_whole = with_vectors is not None and (key in with_vectors or not row["unit_count"])
            scored = Scored(row["model"], row["encoder"], is_whole)
            yield Listed(key=key, details=details, scored=scored, **fields)


def failed_in(file: TableFile) -> list[Details]:
    """The details of each file in `errors`."""
    with file.explained():
        batches = file.batches(["company", "year", "sector"])
        return [_details(row) for batch in batches for row in batch.to_pylist()]


def _keys_in(file: TableFile) -> set[str]:
    return {key for one in file.batches(["report"]) for key in one["report"].unique().to_pylist()}


def _details(row: dict[str, Any]) -> Details:
    try:
        return checked_details(row["company"], row["year"], row["sector"])
    except UsageError as error:
        raise ValueError(error) from error
