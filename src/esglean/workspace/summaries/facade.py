"""`Summaries`: a workspace's reports in counts, and the words behind each count."""

from collections.abc import Iterable

from esglean.workspace.database import Store
from esglean.workspace.own.learning import learn_if_quick
from esglean.workspace.scores import viewing
from esglean.workspace.summaries import counting, excerpts
from esglean.workspace.summaries.records import Excerpt, InitiativeSummary, Summary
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
