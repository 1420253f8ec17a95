"""Which reports are new, and which are the reference."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from esglean.errors import UsageError
from esglean.evaluation.drift import FEWEST_COMPANIES
from esglean.wording import counted
from esglean.workspace.details import checked_year

ENOUGH_COMPANIES = 6  # the fewest that can show a change when each is set against itself
_PAUSE = timedelta(hours=1)  # additions closer than this came at once


@dataclass(frozen=True, slots=True)
class Shelved:
    """A scored report. One without a company counts as a company of its own."""

    id: int
    reading: int
    company: str
    year: int | None
    added: datetime


@dataclass(frozen=True)
class Sides:
    new: Sequence[Shelved]
    reference: Sequence[Shelved]
    description: str


def read_since(typed: int | str | date | None) -> int | date | None:
    """A report year, or a day of adding."""
    written = "" if typed is None else str(typed).strip()
    with suppress(ValueError, UsageError):
        if re.match(r"(?:19[7-9]\d|2\d{3})-\d\d-\d\d", written):
            return datetime.fromisoformat(written).date()
        if not written or re.fullmatch(r"(?i)(?:fy ?)?\d{2,4}(?:/\d+)?", written):
            return checked_year(written)
    raise UsageError(
        f'"{written[:40]}" is no year or date. Give a report year, such as 2025, or the day from '
        "which additions count as new, such as 2025-03-31."
    )


def choose_sides(reports: Sequence[Shelved], since: int | date | None) -> Sides:
    if not reports:
        return Sides((), (), "There is no scored report to compare. Add some.")
    if isinstance(since, date):
        return _added_since(reports, datetime.fromisoformat(str(since)).astimezone(), f"{since}")
    if since is not None:
        return _of_years(reports, since)
    times = sorted(report.added for report in reports)
    for earlier, start in zip(times[-2::-1], times[::-1], strict=False):
        if start - earlier > _PAUSE:
            sides = _added_since(reports, start, f"{start.astimezone():%Y-%m-%d %H:%M}")
            if _companies(sides.reference) < FEWEST_COMPANIES:
                break
            if _companies(sides.new) >= ENOUGH_COMPANIES:
                return sides
    years = sorted({report.year for report in reports if report.year}, reverse=True)
    choices = [_of_years(reports, year) for year in years[:-1]]
    if not choices:
        return Sides(
            (),
            (),
            "No reports can be compared yet: they are not of two years, and too few were added "
            "later than the rest. Give the reports their years, or add more.",
        )
    usable = (one for one in choices if _companies(one.reference) >= FEWEST_COMPANIES)
    return next((one for one in usable if _companies(one.new) >= ENOUGH_COMPANIES), choices[0])


def _added_since(reports: Sequence[Shelved], start: datetime, shown: str) -> Sides:
    new = [report for report in reports if report.added >= start]
    old = [report for report in reports if report.added < start]
    text = f"New: {_size(new)} added since {shown}. Reference: {_size(old)} added before."
    return Sides(new, old, text)


def _of_years(reports: Sequence[Shelved], first: int) -> Sides:
    new = [report for report in reports if report.year and report.year >= first]
    old = [report for report in reports if report.year and report.year < first]
    later = " or later" * any(report.year != first for report in new)
    text = f"New: {_size(new)} for {first}{later}. Reference: {_size(old)} for earlier years."
    if undated := len(reports) - len(new) - len(old):
        text += f" Left out: {counted(undated, 'report')} without a year."
    return Sides(new, old, text)


def _companies(reports: Sequence[Shelved]) -> int:
    return len({report.company for report in reports})


def _size(reports: Sequence[Shelved]) -> str:
    if not (count := _companies(reports)):
        return "no report"
    return f"{counted(len(reports), 'report')} of {count:,} compan{'y' if count == 1 else 'ies'}"
