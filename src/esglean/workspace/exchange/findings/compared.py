"""The evidence behind a comparison: what an export of its reports would hold."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from esglean.export.bundle import Record, table_names
from esglean.progress import Progress
from esglean.taxonomy import Topic
from esglean.workspace import library
from esglean.workspace.database import Store
from esglean.workspace.exchange.findings.books import records_of
from esglean.workspace.exchange.job import Job
from esglean.workspace.scores import viewing
from esglean.workspace.topics import all_topics


def compared_records(
    folder: Path,
    reports: Collection[int],
    topics: Mapping[str, Topic],
    mode: str,
    progress: Progress,
) -> Iterator[Record]:
    with closing(Store(folder)) as store, viewing(store, mode) as view:
        job = Job(
            view=view,
            what="findings",
            format="xlsx",
            entries=[entry for entry in library.entries(view) if entry.id in reports],
            reports_narrowed=True,
            topics=topics,
            topics_narrowed=not all_topics(view.db).keys() <= topics.keys(),
            states=frozenset({"unreviewed", "accepted"}),
            states_narrowed=False,
            years=frozenset(),
            progress=progress,
        )
        yield from records_of(job, table_names(None))
