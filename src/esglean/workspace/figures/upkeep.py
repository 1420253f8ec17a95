"""Bringing the candidates and the standing answers up to date."""

from esglean.progress import Progress
from esglean.workspace.database import Store
from esglean.workspace.figures.metric_files import metrics_of
from esglean.workspace.figures.searching import search_library, unsearched
from esglean.workspace.figures.standing import keep_standing


def update_figures(store: Store, progress: Progress) -> None:
    metrics = metrics_of(store)
    search_library(store, metrics, progress)
    keep_standing(store, metrics, progress)


def waiting_count(store: Store) -> int:
    metrics = metrics_of(store)
    with store.reading() as db:
        return len(unsearched(db, metrics))
