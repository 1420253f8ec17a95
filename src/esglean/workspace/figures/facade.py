"""`Workspace.figures`: all that the commands and the app can do with key figures."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal

from esglean.errors import UsageError
from esglean.export.outputs import Output
from esglean.figures.typed import typed_value
from esglean.progress import Progress, silent
from esglean.report import Unit
from esglean.storage import user_path
from esglean.taxonomy.metrics import Metrics
from esglean.workspace.database import Store
from esglean.workspace.deciding import name_of, undo
from esglean.workspace.figures import deciding, listing, metric_files, printing, upkeep
from esglean.workspace.figures.evidence import address_of, evidence_of, listed_report
from esglean.workspace.figures.leads import Lead, leads_in
from esglean.workspace.figures.picking import with_its_unit
from esglean.workspace.figures.records import FigureCell, FigureQueue, FigureShow, MetricFile
from esglean.workspace.figures.selecting import Selection, figure_queue, standing_figures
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
        flagged: bool = False,
    ) -> list[KeyFigure]:
        """The answer that stands in each cell, by company, latest year and metric.

        A year for which a company has a report has a cell for every metric, found or not. Other
        years have those for which something is printed. `year` is that of the figure, and
        `report` gives the cells of its company. It is quick for a whole library.
        """
        asked = Selection.of(self._store, metrics, company, year, sector, report, states)
        return [one for one in standing_figures(self._store, asked) if one.flags or not flagged]

    def cell(
        self, company: str | None, year: _Year, metric: str, *, report: _Report = None
    ) -> FigureCell:
        """With its rivals in every report. `report` may stand for `company`."""
        address = address_of(self._store, company, year, metric, report)
        with self._store.reading() as db:
            db.execute("BEGIN")
            return evidence_of(db, address).shown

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
        asked = Selection.of(self._store, metrics, company, year, sector, report, states)
        stretch = slice(max(offset, 0), max(offset, 0) + max(limit, 0))
        return figure_queue(self._store, asked, flagged, show, name_of(reviewer), stretch)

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

        "reject" confirms that it is not disclosed. A typed value may have a unit, and the `page`
        and `report` that print it. The log is that of `Workspace.decide`, and `Workspace.undo`
        takes it back. A second call with the same `id` adds nothing.
        """
        draft = deciding.Draft(answer, candidate, value, page, note, name_of(reviewer), id)
        address = address_of(self._store, company, year, metric, report)
        return deciding.decide(self._store, address, draft)

    def leads(self, report: int | str, metric: str, year: int | None = None) -> list[Lead]:
        """The report's passages that may print it, the likeliest first."""
        metrics = self.metrics()
        (id,) = metric_files.chosen_metrics(metrics, metric)
        return leads_in(self._store, listed_report(self._store, report).reading, metrics, id, year)

    def as_printed(self, unit: Unit, span: tuple[int, int], metric: str) -> str:
        """The number at `span` with the unit that is printed for it, to be given as a `value`."""
        metrics = self.metrics()
        (id,) = metric_files.chosen_metrics(metrics, metric)
        return with_its_unit(unit, span, metrics.by_id[id], metrics)

    def pages_printing(self, report: int | str, value: str) -> list[int]:
        """The pages whose text has the number in a typed `value`."""
        listed = listed_report(self._store, report)
        with self._store.reading() as db:
            return printing.pages_printing(db, listed, value)

    def check_page(self, report: int | str, page: int, value: str, metric: str) -> None:
        """Raise what `decide` would, if that page cannot be the source of the typed `value`."""
        metrics, listed = self.metrics(), listed_report(self._store, report)
        (id,) = metric_files.chosen_metrics(metrics, metric)
        with self._store.reading() as db:
            printing.check_page(db, listed, page, value, typed_value(value, id, metrics))

    def undo(
        self,
        company: str | None,
        year: _Year,
        metric: str,
        *,
        report: _Report = None,
        reviewer: str | None = None,
    ) -> Decision:
        """Take back and return your last decision on it."""
        name, log = name_of(reviewer), self.cell(company, year, metric, report=report).decisions
        mine = [one for one in log if one.reviewer == name and not (one.undone or one.undoes)]
        if not mine:
            raise UsageError(f"{name} has no decision on this key figure to take back.")
        return undo(self._store, mine[-1].id, name)

    def write(
        self,
        found: Iterable[KeyFigure] | FigureCell,
        output: Output = None,
        *,
        format: str | None = None,
        wide: bool = False,
    ) -> None:
        """Write figures, or a cell's candidates, as a table, json, jsonl, csv or xlsx.

        `wide` gives a row for each company and year, with the metrics across.
        """
        if isinstance(found, FigureCell):
            listing.write_cell(found, output, format)
        elif wide:
            listing.write_wide(list(found), self.metrics().by_id, output, format)
        else:
            listing.write_figures(list(found), output, format)

    def update(self, *, progress: Progress = silent) -> None:
        """Search the stored text where the rules, the metrics or a report's year have changed.

        `Workspace.update` does it too. The other methods do it for one company, or a few reports.
        """
        upkeep.update_figures(self._store, progress)

    def waiting_count(self) -> int:
        """How many reports wait for `update`. Until then they have no figures but the decided."""
        return upkeep.waiting_count(self._store)

    # The user's own metrics

    def metrics(self) -> Metrics:
        """The shipped metrics and the user's own."""
        return metric_files.metrics_of(self._store)

    def metric_files(self) -> list[MetricFile]:
        return metric_files.metric_files(self._store)

    def add_metrics(
        self,
        paths: _AnyPath | Iterable[_AnyPath],
        *,
        wait: bool = True,
        progress: Progress = silent,
    ) -> list[MetricFile]:
        """Keep TOML files of metrics, and search the library again. A fault adds none.

        One whose name is known is replaced. Without `wait`, the search is left for `update`.
        """
        named = [paths] if isinstance(paths, str | PathLike) else paths
        added = metric_files.add_files(self._store, list(map(user_path, named)))
        if wait:
            self.update(progress=progress)
        return added

    def remove_metrics(
        self, names: str | Iterable[str], *, wait: bool = True, progress: Progress = silent
    ) -> list[MetricFile]:
        """By their files' names. The decisions stay in the log, and apply if a metric returns."""
        gone = metric_files.remove_files(self._store, [names] if isinstance(names, str) else names)
        if wait:
            self.update(progress=progress)
        return gone
