"""A workbook of analyses: a summary of key figures, then a sheet for each table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from esglean.export.answers import NOT_REVIEWED, answers_of
from esglean.export.bundle import Record, records_of, table_names
from esglean.export.columns import Column
from esglean.export.headings import worded
from esglean.export.legend import add_about
from esglean.export.outputs import Output, destination
from esglean.export.overview import Owner, add_overview, latest_year
from esglean.export.schemas import PARTS, TABLES
from esglean.export.selection import Selection
from esglean.export.sheets import Book, Doubted, workbook
from esglean.export.streams import binary_to, check_binary
from esglean.export.table_rows import with_column_heads
from esglean.report import Failure, Report
from esglean.taxonomy import Topic
from esglean.wording import counted

_SHEET_NAMES = {"findings": "passages"}
_STATE = Column("state", "text", "Whether a reviewer has checked it.")
_TOPIC_ID = Column("topic_id", "text", "As --topic takes it.")
# What an analyst reads comes first. The other columns follow in the order of the CSV.
_FIRST = {
    "figures": "company metric_name year value unit choice state printed source page "
    "flag_messages notes text",
    "targets": "company topic subject direction amount unit base_year target_year state printed "
    "text source page",
    "findings": "company year topic text page source kind score state notes",
    "initiatives": "company year text page source sdgs sdg_names score state notes",
    "reports": "company year sector",
}


def check(output: Output, main: str = "") -> Path | None:
    """Refuse now what would be refused after the work."""
    check_binary(path := destination(output), "xlsx")
    return path


def write(results: Iterable[Report | Failure], output: Output, selection: Selection) -> None:
    names, metrics, owners = table_names(selection.only), selection.metrics_of(), list[Owner]()
    topics: dict[str, Topic] = {}
    with workbook_to(output, "figures" in names) as book:
        sheets = Sheets(book, {name: TABLES[name] for name in names}, topics)
        for result in results:
            records = records_of(result, selection, names)
            if isinstance(result, Report):
                topics |= result.known_topics
                records = with_column_heads(records, result.units)
            sheets.add(records)
            if isinstance(result, Report) and "figures" in names:
                metrics |= selection.metrics_of(result)
                owners.append(_owner(result, selection))
        if "figures" in names:
            title = f"ESG key figures from {counted(len(owners), 'report')}"
            add_overview(book, Column("source"), metrics.values(), owners, title)
        shown = {id: topics[id] for id in selection.topics if id in topics}
        add_about(book, topics_note(shown) * selection.is_narrowed, shown)


def _owner(report: Report, selection: Selection) -> Owner:
    answers = {(one.metric.id, one.year): one.alone() for one in answers_of(report, selection)}
    year = latest_year(answers.values())
    return Owner(name=report.source, year=year, reports={}, answers=answers)


@contextmanager
def workbook_to(output: Output, has_summary: bool = True) -> Iterator[Book]:
    """The sheets that lead are known only after the last report, so their places are kept."""
    with binary_to(destination(output), "xlsx") as stream, workbook(stream) as book:
        for name in ("summary", "about", "trends") if has_summary else ():
            book.reserve(name)
        yield book


def topics_note(topics: Mapping[str, Topic]) -> list[tuple[str, str]]:
    return [("Only these topics", "; ".join(one.name for one in topics.values()))]


class Sheets:
    """The sheets of an analysis or an export, filled a report at a time."""

    def __init__(
        self, book: Book, schemas: Mapping[str, Sequence[Column]], topics: Mapping[str, Topic]
    ) -> None:
        self._topics = topics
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
            if topic := row.get("topic"):
                words |= {"topic": self._name_of(topic), "topic_id": topic}
            if row.get("topics"):
                words["topics"] = list(map(self._name_of, row["topics"]))
            self._sheets[name].add(row | words)

    def _name_of(self, topic: str) -> str:
        return self._topics[topic].name if topic in self._topics else topic


def _arranged(name: str, columns: Sequence[Column]) -> list[Column]:
    shown = {column.name: column for column in columns if column.name != "span"}
    if name in PARTS:
        shown.setdefault("state", _STATE)
    if "topic" in shown:
        about = "The sheet 'about' describes each."
        shown |= {"topic": replace(shown["topic"], about=about), "topic_id": _TOPIC_ID}
    first = [one for one in _FIRST.get(name, "").split() if one in shown]
    if "company" not in shown:  # the frozen column has to say whose row it is
        first.insert(0, "source")
    return worded(shown[one] for one in dict.fromkeys([*first, *shown]))
