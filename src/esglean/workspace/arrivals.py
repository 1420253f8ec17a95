"""Taking in reports that were read and scored elsewhere.

A report is listed in the same transaction that gives it its reading. So none is ever left waiting
to be read, and whatever an interruption leaves behind is swept away.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from esglean.progress import Progress, silent
from esglean.reading.isolation import Languages
from esglean.report import Report
from esglean.workspace import library, scores, upkeep
from esglean.workspace.database import Db, Store, timestamp
from esglean.workspace.details import Details
from esglean.workspace.figures.searching import keep_found
from esglean.workspace.history import active_model
from esglean.workspace.readings import digest_of, store_reading
from esglean.workspace.records import ModelVersion
from esglean.workspace.scoring import Scorer
from esglean.workspace.sources import Source
from esglean.workspace.vectors import Encoded, load_encoded, save_encoded, vectors_path
from esglean.workspace.verdicts import carrying_over
from esglean.workspace.words import letters_of


@dataclass(frozen=True)
class Arrival:
    """`report` is as the reader gave it, with figures found by `figure_rules` for `figure_year`.

    Without `encoded`, the workspace's model scores its text.
    """

    report: Report
    languages: Languages
    encoded: Encoded | None
    figure_rules: str
    figure_year: int | None


class Reception:
    def __init__(self, store: Store, model: ModelVersion, cached: Db) -> None:
        self.store, self.model = store, model
        self._cached, self._scorer = cached, Scorer(store, model)

    def details_of(self, sha256: str) -> Details | None:
        """None unless the library has read that file."""
        with self.store.reading() as db:
            row = db.execute(
                "SELECT companies.name, year, sector FROM reports LEFT JOIN companies "
                "ON companies.id = company WHERE sha256 = ? AND reading NOTNULL",
                (sha256,),
            ).fetchone()
        return Details(*row) if row else None

    def reconcile(self, sha256: str, kept: Details, given: Details) -> bool:
        """Fill in what a known report lacks. False if it keeps details that differ."""
        pairs = zip(asdict(kept).values(), asdict(given).values(), strict=True)
        offered = [(old, new) for old, new in pairs if new]
        if not all(old for old, _ in offered):
            with self.store.writing() as db:
                found = db.execute("SELECT id FROM reports WHERE sha256 = ?", (sha256,)).fetchone()
                if found:  # or it was just removed
                    library.fill_in(db, found["id"], given)
        return all(letters_of(str(old)) == letters_of(str(new)) for old, new in offered if old)

    def admit(self, source: Source, details: Details, arrival: Arrival) -> None:
        store, report, digest = self.store, arrival.report, digest_of(arrival.report.units)
        path = vectors_path(store, self.model.encoder, digest)
        if arrival.encoded is None:
            self._scorer.encoded(digest, report.units, silent)
        elif load_encoded(path) is None:  # another report may have the same words
            save_encoded(path, arrival.encoded)
        reading = store_reading(store, report, arrival.languages)
        with scores.committing(self._cached):
            self._scorer.score(self._cached, reading, digest)
        with carrying_over(store, source.sha256, reading) as db:
            db.execute(
                "INSERT INTO reports (sha256, name, file, added_at) SELECT ?1, ?2, ?3, ?4 "
                "WHERE NOT EXISTS (SELECT 1 FROM reports WHERE sha256 = ?1)",
                (source.sha256, source.name, source.file, timestamp()),
            )
            (row,) = db.execute(
                "UPDATE reports SET reading = ?, waiting = 0, error = NULL WHERE sha256 = ? "
                "RETURNING id",
                (reading, source.sha256),
            ).fetchall()
            library.fill_in(db, row["id"], details)
            keep_found(db, reading, arrival.figure_rules, arrival.figure_year, report.figures)


@contextmanager
def receiving(store: Store, progress: Progress) -> Iterator[Reception]:
    """The model cannot change meanwhile. Decisions can be made throughout."""
    with store.busy():
        with store.reading() as db:
            model = active_model(store, db)
        upkeep.score_library(store, model, progress)
        with scores.editing_scores(store, model) as cached:
            yield Reception(store, model, cached)
        upkeep.settle(store, progress)
