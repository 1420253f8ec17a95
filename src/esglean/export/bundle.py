"""Every table of an analysis at once, for the formats that hold several."""

from collections.abc import Iterable, Iterator
from typing import Any

from esglean.export.jsonl import record_of
from esglean.export.rows import part_rows
from esglean.export.schemas import PARTS, REPORTS, names_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report, ReportWarning

Record = tuple[str, dict[str, Any]]  # a table's name, and one of its rows


def table_names(only: str | None) -> tuple[str, ...]:
    return *([only] if only else PARTS), "warnings", "reports"


def records_of(
    result: Report | Failure, selection: Selection, parts: Iterable[str]
) -> Iterator[Record]:
    if isinstance(result, Failure):
        yield warning_record(result.source, ReportWarning(message=result.message), "error")
        return
    yield from (warning_record(result.source, warning) for warning in result.warnings)
    yield "reports", report_row(result)
    for part in parts:
        if part == "initiatives" and not result.model_finds_initiatives:
            why = selection.why_no_initiatives(result)
            yield warning_record(result.source, ReportWarning(message=why))
        elif part in PARTS:
            yield from ((part, record_of(row)) for row in part_rows(result, selection, part))


def warning_record(source: str | None, warning: ReportWarning, level: str = "warning") -> Record:
    row = {"source": source, "level": level, "pages": warning.pages, "message": warning.message}
    return "warnings", row


def report_row(report: Report) -> dict[str, Any]:
    values = (
        *(report.source, report.language, report.page_count, len(report.units)),
        *(report.model, report.mode, report.sha256),
    )
    return dict(zip(names_of(REPORTS), values, strict=True))
