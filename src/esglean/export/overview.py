"""A workbook's first sheet: companies or reports down the side, and metrics across."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from esglean.export.answers import NOT_DISCLOSED, NOT_FOUND, NOT_REVIEWED, UNSURE, Answer, unit_text
from esglean.export.columns import Column
from esglean.export.sheets import Book, Doubted
from esglean.taxonomy.metrics import Metric

Line = tuple[Sequence[Any], Mapping[str, Answer]]  # what stands at the side, and answers by metric

LEGEND = (
    ("A number", "The value in the metric's standard unit. 0 means that the report gives zero."),
    ("An amber number", "A check has flagged it. Its review column says why."),
    (NOT_FOUND, "No candidate was found. The report may still give it, in a chart for instance."),
    (UNSURE, "There are candidates, and none is safe to choose. The source names the best."),
    (NOT_DISCLOSED, "A reviewer has confirmed that the company does not give it."),
    (NOT_REVIEWED, "Nobody has checked it against the page."),
    ("Pages", "They count from the first page of the file, whatever number is printed on them."),
)


def add_overview(
    book: Book, side: Sequence[Column], metrics: Iterable[Metric], lines: Iterable[Line]
) -> None:
    listed = list(metrics)
    columns = [*side, *(column for metric in listed for column in _columns(metric))]
    rows = (
        [*start, *(cell for metric in listed for cell in _cells(answers.get(metric.id)))]
        for start, answers in lines
    )
    book.table("summary", columns, rows, frozen=2)


def by_year(answers: Iterable[Answer]) -> Iterator[tuple[int | None, dict[str, Answer]]]:
    """The latest first. With no answer at all there is still a line, on which nothing is found."""
    years: dict[int | None, dict[str, Answer]] = {}
    for answer in answers:
        years.setdefault(answer.year, {})[answer.metric.id] = answer
    yield from sorted(years.items(), key=lambda one: -(one[0] or 0)) or [(None, {})]


def _columns(metric: Metric) -> tuple[Column, ...]:
    unit = unit_text(metric.unit)
    return (
        Column(f"{metric.name} ({unit})" if unit else metric.name, "number"),
        Column(f"{metric.id} source", detail=True),
        Column(f"{metric.id} review", detail=True),
    )


def _cells(answer: Answer | None) -> tuple[Any, ...]:
    if answer is None:
        return NOT_FOUND, None, NOT_REVIEWED
    review = "; ".join([answer.review, *(f"check: {flag.message}" for flag in answer.flags)])
    if answer.value is None:
        return answer.gap, _source(answer) if answer.gap == UNSURE else None, review
    return Doubted(answer.value) if answer.flags else answer.value, _source(answer), review


def _source(answer: Answer) -> str:
    name = PurePath(answer.source).name if PurePath(answer.source).suffix else answer.source
    printed = answer.printed and f"{'perhaps ' * (answer.value is None)}“{answer.printed}”"
    # The name comes last, since a narrow column hides the end.
    parts = (answer.page and f"p. {answer.page}", printed, answer.boundary, name)
    return ", ".join(str(part) for part in parts if part)
