"""`Workspace.figures`: all that the commands and the app can do with key figures."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal

from esglean.progress import Progress, silent
from esglean.taxonomy.metrics import Metrics, load_metrics
from esglean.workspace.database import Store
from esglean.workspace.figures.records import FigureCell, FigureQueue, FigureShow, MetricFile
from esglean.workspace.records import Decision, KeyFigure

_AnyPath = str | PathLike[str]
_Names = str | Iterable[str] | None
_Year = int | str | None
_Report = int | str | None


class Figures:
    """A cell is one company, year and metric. A report without a company has cells of its own."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def standing(
        self,
        metrics: _Names = None,
        *,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
        report: _Report = None,
        states: _Names = None,
    ) -> list[KeyFigure]:
        """The answer that stands in each cell, by company, latest year and metric.

        A year for which a company has a report has a cell for every metric, found or not. Other
        years have those for which something is printed. `year` is that of the figure, and
        `report` gives the cells of its company. It is quick for a whole library.
        """
        return []

    def cell(
        self, company: str | None, year: _Year, metric: str, *, report: _Report = None
    ) -> FigureCell:
        """With its rivals in every report. `report` may stand for `company`."""
        raise NotImplementedError

    def queue(
        self,
        metrics: _Names = None,
        *,
        company: str | None = None,
        year: _Year = None,
        sector: str | None = None,
        report: _Report = None,
        states: _Names = None,
        flagged: bool = False,
        show: FigureShow = "new",
        reviewer: str | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> FigureQueue:
        """The cells to review: flagged, then unsure, then found by rising score, then not found.

        `show` picks those that nobody decided, that `reviewer` skipped, that only others decided,
        on which reviewers disagree, or all.
        """
        raise NotImplementedError

    def decide(
        self,
        company: str | None,
        year: _Year,
        metric: str,
        answer: Literal["accept", "reject", "skip", "note"] = "accept",
        *,
        candidate: str | None = None,
        value: str | float | None = None,
        page: int | None = None,
        report: _Report = None,
        note: str = "",
        reviewer: str | None = None,
        id: str | None = None,
    ) -> Decision:
        """Accept the figure that stands, a `candidate` by its id, or a typed `value`.

        "reject" confirms that it is not disclosed. A typed value may have a unit, a `page`, and
        the `report` that prints it. The log is that of `Workspace.decide`, and `Workspace.undo`
        takes it back. A second call with the same `id` adds nothing.
        """
        raise NotImplementedError

    def metrics(self) -> Metrics:
        """The shipped metrics and the user's own."""
        return load_metrics()

    def metric_files(self) -> list[MetricFile]:
        return []

    def add_metrics(
        self,
        paths: _AnyPath | Iterable[_AnyPath],
        *,
        wait: bool = True,
        progress: Progress = silent,
    ) -> list[MetricFile]:
        """Keep TOML files of metrics, and search the library again. A fault adds none."""
        raise NotImplementedError
