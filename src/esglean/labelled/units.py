"""What a labelled file becomes: pages of units."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from esglean.tables import Row

_FROM_THE_YEAR_ON = re.compile(r"(?:(?<=.)[-_ ](?:fy)?|(?<=[^\W\d_]))(?:19|20)\d\d(?!\d).*")


@dataclass(frozen=True, kw_only=True)
class LabelledUnit:
    text: str
    report: str
    company: str
    language: str = ""
    page: int | None = None
    topics: tuple[str, ...] = ()
    has_topics: bool = True  # false where the file does not label topics, so () means unknown
    not_topics: tuple[str, ...] | None = None  # if given, topics in neither list are unknown
    kind: str | None = None
    initiative: str | None = None
    has_initiatives: bool = True  # likewise, or for this unit alone
    sdgs: tuple[int, ...] = ()
    targeted: bool = False  # picked by keywords, so unfit for calibration
    line: int | None = field(default=None, compare=False)  # in a file of one unit a line


LabelledPage = list[LabelledUnit]


@dataclass(frozen=True)
class Entry:
    """A unit, and the row to blame if it does not fit with its neighbours."""

    row: Row
    unit: LabelledUnit

    @property
    def page(self) -> int | None:
        return self.unit.page


def labelled_spans(page: LabelledPage) -> list[tuple[int, int]]:
    """Each initiative's first unit and the one after its last, counted from the top of the page."""
    spans, start = [], 0
    for initiative, run in groupby(unit.initiative for unit in page):
        end = start + len(list(run))
        if initiative is not None:
            spans.append((start, end))
        start = end
    return spans


def company_of(report: str) -> str:
    """Reports are named company-year-title, so the company is what stands before the year."""
    return _FROM_THE_YEAR_ON.sub("", report.lower())


def report_of(path: Path) -> str:
    """The name of a report whose file gives it none."""
    return (path.with_suffix("") if path.suffix.lower() == ".gz" else path).stem
