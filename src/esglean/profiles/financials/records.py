"""What `correlate` returns. The many small records are named tuples, which are quicker to make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, NamedTuple

from esglean.workspace.records import FigureState, KeyFigure

FORMAT = 1  # of every file that a join is written to

Kind = Literal["figure", "intensity", "coverage", "deeds", "risk"]
Side = Literal["table", "workspace"]
Verdict = Literal[
    "clear", "unclear", "too few companies", "no variation", "own denominator", "same quantity"
]


class FinancialColumn(NamedTuple):
    """A column of numbers. One in several currencies is parted into a column for each.

    Its values count in `scale`, such as a million. That is None if the table gives none.
    """

    name: str
    heading: str
    currency: str | None
    scale: float | None
    unit: str


class UnusedColumn(NamedTuple):
    name: str
    reason: str


class Doubt(NamedTuple):
    """A cell that was left out, or a row without a company or year. `message` has the cure."""

    line: int
    column: str
    text: str
    message: str


class Match(NamedTuple):
    """A `name` of the table and its `company`, which it fits `by` name, alias or legal form."""

    name: str
    company: str
    by: str


class Unmatched(NamedTuple):
    """A name that only one `side` has, with its `years`, and names of the other side like it."""

    side: Side
    name: str
    years: tuple[int, ...]
    suggestions: tuple[str, ...]


class MissingYear(NamedTuple):
    """Of a company that both sides have. The side in `lacking` has nothing for the year."""

    company: str
    year: int
    lacking: Side


class Measure(NamedTuple):
    """`subject` is the id of its metric or topic, and `per` the column under an intensity."""

    id: str
    name: str
    unit: str
    kind: Kind
    subject: str | None = None
    per: str | None = None


class Quantity(NamedTuple):
    """A key figure, or Scope 1+2 as the sum of two. `parts` hold the sources and the flags.

    Of a sum, `state` is that of the part which is least certain.
    """

    value: float | None
    unit: str
    state: FigureState
    method: str | None
    parts: tuple[KeyFigure, ...]

    @property
    def flags(self) -> tuple[str, ...]:
        found = [flag.message for part in self.parts for flag in part.flags]
        boundaries = list(dict.fromkeys(part.boundary for part in self.parts if part.boundary))
        if len(boundaries) > 1:
            found.append(f"Its parts have different boundaries: {' and '.join(boundaries)}.")
        return tuple(dict.fromkeys(found))


class JoinedRow(NamedTuple):
    """One company and year that both sides have. `lines` are its rows in the table.

    `financials` are by column and `measures` by id, and hold only what has a value.
    """

    company: str
    year: int
    sector: str | None
    lines: tuple[int, ...]
    financials: Mapping[str, float]
    measures: Mapping[str, float]
    figures: Mapping[str, Quantity]


class Intensity(NamedTuple):
    """A `figure` over the `denominator` in the column `per`. `problem` says why it has no value.

    `rank` 1 is the lowest of the `ranked` companies with this measure, year and currency.
    """

    company: str
    year: int
    measure: str
    value: float | None
    unit: str
    figure: Quantity
    per: str
    denominator: float | None
    currency: str | None
    problem: str | None
    rank: int | None = None
    ranked: int = 0


class Correlation(NamedTuple):
    """Spearman's `rho` over `companies`, each in its latest year with both values.

    `low` and `high` are its 95% interval. `q` is `p` corrected for all tests of the join, and the
    `verdict` is clear where that is at most 0.05. The other verdicts say why `p` is None.
    """

    measure: str
    column: str
    companies: int
    verdict: Verdict
    first_year: int | None = None
    last_year: int | None = None
    rho: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    q: float | None = None
    test: str | None = None  # exact, shuffled or t
    cautions: tuple[str, ...] = ()


class Point(NamedTuple):
    """One company's part in a correlation. A measure of the text has no `figure`."""

    company: str
    year: int
    measure: float
    financial: float
    figure: Quantity | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Join:
    """A workspace's measures beside a financial table. `correlations` are by rising p-value.

    `sizes` are the headings under the intensities. `notes` say how to read the results, and
    `warnings` what was assumed or left out: show both.
    """

    source: str
    year: int | None
    sector: str | None
    sizes: tuple[str, ...]
    columns: Mapping[str, FinancialColumn] = field(repr=False)
    measures: Mapping[str, Measure] = field(repr=False)
    rows: tuple[JoinedRow, ...] = field(repr=False)
    intensities: tuple[Intensity, ...] = field(repr=False)
    correlations: tuple[Correlation, ...] = field(repr=False)
    matches: tuple[Match, ...] = field(repr=False)
    unmatched: tuple[Unmatched, ...] = field(repr=False)
    missing_years: tuple[MissingYear, ...] = field(repr=False)
    unused: tuple[UnusedColumn, ...] = field(repr=False)
    doubts: tuple[Doubt, ...] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)
    warnings: tuple[str, ...]

    def points(self, measure: str, column: str) -> list[Point]:
        """The companies behind one correlation, by rising measure."""
        from esglean.profiles.financials.correlations import points

        return points(self, measure, column)

    def write(
        self,
        output: str | PathLike[str] | None = None,
        *,
        format: str | None = None,
        rows: str | None = None,
    ) -> None:
        """As table, json, jsonl, csv or xlsx: by default, by the file's suffix.

        `rows` picks one table, such as intensities. csv and jsonl hold only one: the correlations.
        """
        from esglean.profiles.financials.output.formats import write

        write(self, output, format, rows)
