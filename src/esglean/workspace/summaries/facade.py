"""`Summaries`: a workspace's reports in counts, and the words behind each count."""

from collections.abc import Iterable
from os import PathLike

from esglean.storage import user_path
from esglean.workspace.database import Store
from esglean.workspace.own.learning import learn_if_quick
from esglean.workspace.scores import viewing
from esglean.workspace.summaries import counting, excerpts, materiality
from esglean.workspace.summaries.records import Excerpt, InitiativeSummary, Materiality, Summary
from esglean.workspace.topics import chosen_topics


class Summaries:
    """All follow the decisions, the recall targets and the mode. `mode` replaces the last.

    Reports are named by their ids. One that is not scored gives nothing.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def counts(self, *, mode: str | float | None = None) -> Summary:
        """For every report and topic. Only what changed since the last call is counted again."""
        learn_if_quick(self._store)
        with viewing(self._store, mode) as view:
            return counting.summarise(view)

    def excerpts(
        self,
        reports: Iterable[int],
        topics: str | Iterable[str] | None = None,
        *,
        limit: int | None = None,
        mode: str | float | None = None,
    ) -> dict[tuple[int, str], list[Excerpt]]:
        """By report and topic, the passages that are counted: the accepted, then the likeliest."""
        with viewing(self._store, mode) as view:
            chosen, counted = chosen_topics(view.db, topics), counting.counted_topics(view)
            wanted = [topic for topic in counted if topic in chosen or not chosen]
            return excerpts.excerpts(view, set(reports), wanted, limit)

    def initiatives(
        self, reports: Iterable[int], *, mode: str | float | None = None
    ) -> dict[int, list[InitiativeSummary]]:
        """By report, in reading order. Repeats are still among them."""
        with viewing(self._store, mode) as view:
            return excerpts.initiatives(view, set(reports))

    def read_materiality(self, path: str | PathLike[str]) -> Materiality:
        """A CSV or XLSX table of weights, without keeping it. A fault raises `InputError`."""
        return materiality.read_materiality(self._store, user_path(path))

    def keep_materiality(self, path: str | PathLike[str], name: str | None = None) -> Materiality:
        """Have comparisons use this table, shown as `name`. A faulty one replaces nothing."""
        table = materiality.read_materiality(self._store, user_path(path), name)
        return materiality.keep(self._store, table)

    def materiality(self) -> Materiality | None:
        """The table that is kept."""
        return materiality.kept_materiality(self._store)

    def forget_materiality(self) -> None:
        """Go back to equal weights."""
        materiality.forget(self._store)
