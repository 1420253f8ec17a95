"""Tables as pandas data frames, with the same columns as in files. pandas is optional."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from esglean.errors import UsageError
from esglean.export import schemas
from esglean.export.arrow import storable
from esglean.export.bundle import records_of
from esglean.export.columns import Column
from esglean.export.parquet import with_boxes
from esglean.export.rows import box_records, section_of
from esglean.export.selection import Selection, cannot_find_initiatives
from esglean.extras import cure_for
from esglean.report import Report
from esglean.taxonomy import select_topics

if TYPE_CHECKING:
    from pandas import DataFrame

_TABLES = (*schemas.PARTS, "units", "warnings")
# Types that can hold a gap, so that a missing page does not turn the others into floats.
_TYPES = {"text": "string", "integer": "Int64", "number": "float64", "boolean": "boolean"}


def frame_of(columns: Sequence[Column], rows: Iterable[Mapping[str, Any]]) -> "DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise UsageError(f"A data frame needs pandas. {cure_for('data')}") from error
    listed = list(rows)
    return pandas.DataFrame(
        {
            column.name: pandas.Series(
                [_plain(row.get(column.name)) for row in listed],
                dtype=_TYPES.get(column.type, object),
            )
            for column in columns
        }
    )


def report_frame(report: Report, table: str, topics: str | Iterable[str] | None) -> "DataFrame":
    if table not in _TABLES:
        raise UsageError(f"Unknown table '{table}'. Use one of: {', '.join(_TABLES)}.")
    if table == "initiatives" and not report.model_finds_initiatives:
        raise UsageError(cannot_find_initiatives(report.model))
    selection = Selection(select_topics(topics, report.known_topics))
    if table == "units":
        return _units(report, selection.topics)
    rows = (row for name, row in records_of(report, selection, [table]) if name == table)
    return frame_of(with_boxes(table, schemas.TABLES[table]), rows)


def _units(report: Report, topics: Sequence[str]) -> "DataFrame":
    scored = [topic for topic in topics if any(topic in unit.scores for unit in report.units)]
    rows = (
        {
            "source": report.source,
            "page": unit.page,
            "page_label": unit.page_label,
            "unit_id": unit.id,
            "text": unit.text,
            "role": unit.role,
            "section": section_of(unit),
            "kind": unit.kind,
            "topics": [topic for topic in unit.topics if topic in topics],
            "boxes": box_records(unit),
            **{f"score_{topic}": unit.scores.get(topic) for topic in scored},
        }
        for unit in report.units
    )
    scores = (Column(f"score_{topic}", "number") for topic in scored)
    return frame_of([*schemas.UNITS, *scores], rows)


def _plain(value: Any) -> Any:
    value = storable(value)
    return list(value) if isinstance(value, tuple) else value
