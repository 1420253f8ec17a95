"""A workbook's key figures: the latest two years in `summary`, and every year in `trends`."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from esglean.export.answers import NOT_FOUND, NOT_REVIEWED, UNSURE, Answer, Key, unit_text
from esglean.export.columns import Column
from esglean.export.headings import named, worded
from esglean.export.sheets import Book, Doubted
from esglean.taxonomy.metrics import Metric

_SUMMARY = (
    Column("key_figure", wraps=True, widest=42),
    Column("unit"),
    Column("year", "integer", "That of the figure, not of the report."),
    Column("value", "number"),
    Column("previous_year", "integer", "The last before it that has a value or a report."),
    Column("previous_value", "number"),
    Column("change", "number", "In the unit. For a share, in percentage points."),
    Column("share", "number", shown="+0.0%;-0.0%;0.0%", heading="Change (%)"),
    Column("review", wraps=True, widest=28),
    Column("previous_review", wraps=True, widest=28),
    Column("notes", about="Those of reviewers, and what the checks found."),
    Column("place", wraps=True, widest=48, heading="Source"),
    Column("previous_place", wraps=True, widest=48, heading="Previous source"),
)
_YEAR = Column("year", "integer", "That of the figures, not of the report.")
_OWN_REPORT = Column(
    "own_report", about="No: the figures are only those that another year's report gives."
)
_VALUE, _DETAIL = Column("", "number"), Column("", detail=True)
_GUIDE = (
    "Rules found the values, and only those whose review says so were checked against the page. "
    "An amber one has a doubt in its notes. The sheet “about” explains the sheets and words."
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Owner:
    """A company, or a report by itself, with its `answers` by metric and year.

    `year` is the latest to sum up. `reports` has the names of its files by their year, where
    that is known.
    """

    name: str
    sector: str | None = None
    year: int | None
    reports: Mapping[int, Collection[str]]
    answers: Mapping[Key, Answer]


def latest_year(answers: Iterable[Answer]) -> int | None:
    return max((one.year for one in answers if one.year), default=None)


def add_overview(
    book: Book, side: Column, metrics: Iterable[Metric], owners: Sequence[Owner], title: str
) -> None:
    """`side` heads the owners' names. Only companies have a sector, and reports of known years."""
    listed, are_companies = list(metrics), side.name == "company"
    sector = [Column("sector")] * are_companies
    summary = book.sheet("summary", worded([side, *_SUMMARY, *sector]), 2, (title, _GUIDE))
    said = {id for one in owners for (id, _), its in one.answers.items() if its.says_something}
    for metric in sorted(listed, key=lambda one: one.id not in said):  # empty ones go last
        for owner in owners:
            summary.add(_summed_up(owner, metric) | {side.name: owner.name, "sector": owner.sector})
    columns = [
        *(side, _YEAR, *[_OWN_REPORT] * are_companies, *sector),
        *(named(_with_unit(metric), _VALUE) for metric in listed),
        *(named(f"{one.name}: {part}", _DETAIL) for one in listed for part in ("source", "review")),
    ]
    rows = (row for owner in owners for row in _by_year(owner, listed, are_companies))
    book.table("trends", worded(columns), rows, frozen=2)


def _summed_up(owner: Owner, metric: Metric) -> dict[str, Any]:
    series = {year: one for (id, year), one in owner.answers.items() if id == metric.id}
    year = _year_shown(owner, series)
    now = series.get(year)
    row: dict[str, Any] = {"key_figure": metric.name, "unit": unit_text(metric.unit), "year": year}
    row |= {"value": _value(now), "review": _review(now), "place": _place(now)}
    notes = [*_notes(now, year)]
    if before := _year_before(owner, series, year):
        then = series.get(before)
        row |= {"previous_year": before, "previous_value": _value(then)}
        row |= {"previous_review": _review(then), "previous_place": _place(then)}
        row |= _change(then, now) if then and now else {}
        notes += _notes(then, before)
    return row | {"notes": "\n".join(notes)}


def _year_shown(owner: Owner, series: Mapping[int | None, Answer]) -> int | None:
    """A report that is named for the year in which it came out has last year's figures."""
    said = [year for year, one in series.items() if one.says_something]
    if owner.year is None or not owner.reports:  # no report's year is known, so its own latest
        return max(said, key=lambda year: year or 0, default=owner.year)
    if owner.year in said:
        return owner.year
    before = series.get(owner.year - 1)
    if before and before.value is not None and before.source in owner.reports[owner.year]:
        return owner.year - 1
    return None if said == [None] else owner.year


def _year_before(owner: Owner, series: Mapping[int | None, Answer], year: int | None) -> int | None:
    """A change is thus never taken across a report that lacks the figure."""
    valued = [at for at, one in series.items() if one.value is not None]
    for years in ([*valued, *owner.reports], series):
        if earlier := [at for at in years if at and year and at < year]:
            return max(earlier)
    return None


def _change(then: Answer, now: Answer) -> dict[str, Any]:
    if then.value is None or now.value is None:
        return {}
    step = float(f"{now.value - then.value:.12g}")  # without the noise of a subtraction
    cells = {"change": step}
    if then.value and now.metric.unit != "percent":
        cells["share"] = step / abs(then.value)
    return {name: Doubted(one) if then.flags or now.flags else one for name, one in cells.items()}


def _by_year(owner: Owner, metrics: Sequence[Metric], is_company: bool) -> Iterator[list[Any]]:
    years = {*owner.reports, *(year for _, year in owner.answers)} or {owner.year}
    for year in sorted(years, key=lambda one: -(one or 0)):
        answers = [owner.answers.get((metric.id, year)) for metric in metrics]
        has_report = year in owner.reports or year == owner.year
        yield [
            *(owner.name, year, *["yes" if has_report else "no", owner.sector] * is_company),
            # A report that looks back on a few figures does not lack the others.
            *(_value(one) if one or has_report else None for one in answers),
            *(cell for one in answers for cell in (_place(one), _noted_review(one))),
        ]


def _with_unit(metric: Metric) -> str:
    return f"{metric.name} ({unit})" if (unit := unit_text(metric.unit)) else metric.name


def _value(answer: Answer | None) -> float | str | Doubted:
    if answer is None or answer.value is None:
        return answer.gap if answer else NOT_FOUND
    return Doubted(answer.value) if answer.flags else answer.value


def _review(answer: Answer | None) -> str | None:
    """Where nothing was found, there is nothing to review."""
    if answer is None or (not answer.says_something and answer.review == NOT_REVIEWED):
        return None
    return answer.review


def _noted_review(answer: Answer | None) -> str:
    return "; ".join(filter(None, (_review(answer), *_notes(answer))))


def _notes(answer: Answer | None, year: int | None = None) -> list[str]:
    if answer is None:
        return []
    notes = [f"note: {answer.note}"] * bool(answer.note)
    notes += (f"check: {flag.message}" for flag in answer.flags)
    return [f"{year} {note}" if year else note for note in notes]


def _place(answer: Answer | None) -> str | None:
    if answer is None or (answer.value is None and answer.gap != UNSURE):
        return None
    name = PurePath(answer.source).name if PurePath(answer.source).suffix else answer.source
    printed = answer.printed and f"{'perhaps ' * (answer.value is None)}“{answer.printed}”"
    # The name comes last, since a narrow column hides the end.
    parts = (answer.page and f"p. {answer.page}", printed, answer.boundary, name)
    return ", ".join(str(part) for part in parts if part)
