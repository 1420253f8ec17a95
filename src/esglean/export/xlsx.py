"""A workbook of analyses: a summary of key figures, then a sheet for each table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from esglean.export.answers import NOT_REVIEWED, answers_of
from esglean.export.bundle import Record, records_of, table_names
from esglean.export.columns import Column
from esglean.export.outputs import Output, destination
from esglean.export.overview import LEGEND, Line, add_overview, by_year
from esglean.export.schemas import PARTS, TABLES
from esglean.export.selection import Selection
from esglean.export.sheets import Book, Doubted, workbook
from esglean.export.streams import binary_to, check_binary
from esglean.report import Failure, Report
from esglean.version import __version__

WORKBOOK_FORMAT = 1

_SHEET_NAMES = {"findings": "passages"}
_STATE = Column("state", "text", "Whether a reviewer has checked it.")
_SIDE = (Column("source"), Column("year", "integer", "That of the figures, not of the report."))
# What an analyst reads comes first. The other columns follow in the order of the CSV.
_FIRST = {
    "figures": "company metric_name year value unit choice state printed source page flag_messages",
    "targets": "company topic subject direction amount unit base_year target_year state printed "
    "source page text",
    "findings": "company year source page topic kind score state text",
    "initiatives": "company year source page sdgs sdg_names score state text",
    "reports": "company year sector",
}


def check(output: Output, main: str = "") -> Path | None:
    """Refuse now what would be refused after the work."""
    check_binary(path := destination(output), "xlsx")
    return path


def write(results: Iterable[Report | Failure], output: Output, selection: Selection) -> None:
    names, metrics, lines = table_names(selection.only), selection.metrics_of(), list[Line]()
    with workbook_to(output) as book:
        sheets = Sheets(book, {name: TABLES[name] for name in names})
        for result in results:
            sheets.add(records_of(result, selection, names))
            if isinstance(result, Report) and "figures" in names:
                metrics |= selection.metrics_of(result)
                years = by_year(one.alone() for one in answers_of(result, selection))
                lines += [((result.source, year), answers) for year, answers in years]
        if "figures" in names:
            add_overview(book, _SIDE, metrics.values(), lines)
        add_about(book, [*topics_note(selection), *LEGEND])


@contextmanager
def workbook_to(output: Output) -> Iterator[Book]:
    with binary_to(destination(output), "xlsx") as stream, workbook(stream) as book:
        yield book


def add_about(book: Book, notes: Iterable[tuple[str, object]]) -> None:
    made = [("Made by", f"esglean {__version__}"), ("Workbook format", str(WORKBOOK_FORMAT))]
    book.notes("about", [*notes, *made])


def topics_note(selection: Selection) -> list[tuple[str, str]]:
    return [("Only these topics", ", ".join(selection.topics))] if selection.is_narrowed else []


class Sheets:
    """The sheets of an analysis or an export, filled a report at a time."""

    def __init__(self, book: Book, schemas: Mapping[str, Sequence[Column]]) -> None:
        if "figures" in schemas and not book.sheets:
            book.reserve("summary")  # it comes first, but is known only after the last report
        self._sheets = {
            name: book.sheet(_SHEET_NAMES.get(name, name), _arranged(name, columns), frozen=1)
            for name, columns in schemas.items()
        }

    def add(self, records: Iterable[Record]) -> None:
        for name, row in records:
            state = row.get("state", "unreviewed")
            words = {"state": NOT_REVIEWED if state == "unreviewed" else state.replace("_", " ")}
            if row.get("flags") and row["value"] is not None:
                words["value"] = Doubted(row["value"])
            if name == "figures":
                words["choice"] = row["choice"].replace("_", " ")
            self._sheets[name].add(row | words)


def _arranged(name: str, columns: Sequence[Column]) -> list[Column]:
    shown = {column.name: column for column in columns if column.name != "span"}
    if name in PARTS:
        shown.setdefault("state", _STATE)
    first = [one for one in _FIRST.get(name, "").split() if one in shown]
    return [shown[one] for one in dict.fromkeys([*first, *shown])]
