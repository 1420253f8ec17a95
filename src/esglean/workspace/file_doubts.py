"""Finding a labelled file's doubts in the library, so that analysts can answer them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from esglean.training.audit.records import Audit, Doubt
from esglean.workspace import doubts
from esglean.workspace.anchors import Locator
from esglean.workspace.database import Db, Store
from esglean.workspace.readings import passage_id, units_of
from esglean.workspace.records import Anchor, QueuedDoubt
from esglean.workspace.words import encodable, letters_of


def queue_doubts_of(store: Store, file: Path, audit: Audit) -> Audit:
    """They take the place of this file's earlier ones. What is decided already is not asked."""
    name = encodable(file.resolve().name)
    with store.busy(), store.reading() as db:
        stored, places = doubts.read_doubts(store), dict(_located(db, audit.doubts))
        decided, _ = doubts.standing(db, [*places.values(), *(one.passage for one in stored)])
        queue = {
            (one.passage, one.topic): one
            for one in stored
            if one.file != name
            or one.topic not in audit.noise
            or (one.passage, one.topic) in decided
        }
        before = len(queue)
        for doubt, passage in places.items():
            if (passage, doubt.topic) not in decided:
                queue.setdefault((passage, doubt.topic), _queued(doubt, passage, name))
        doubts.write_doubts(store, queue.values())
    placed = tuple(replace(one, passage=places.get(one)) for one in audit.doubts)
    return replace(audit, doubts=placed, queued=len(queue) - before)


def _queued(doubt: Doubt, passage: int, file: str) -> QueuedDoubt:
    return QueuedDoubt(
        passage=passage,
        topic=doubt.topic,
        given=doubt.given,
        score=doubt.score,
        reason=f"The audit of that file scores it {doubt.score:.2f}.",
        file=file,
    )


def _located(db: Db, found: Sequence[Doubt]) -> Iterator[tuple[Doubt, int]]:
    by_report: dict[str, list[Doubt]] = {}
    for doubt in found:
        by_report.setdefault(letters_of(doubt.report), []).append(doubt)
    reports = db.execute("SELECT name, sha256, reading FROM reports WHERE reading NOTNULL")
    for name, sha256, reading in reports.fetchall():
        stem = PurePath(name).stem
        # The last is how `export training` tells apart two reports of one name.
        names = dict.fromkeys(map(letters_of, (name, stem, f"{stem} {sha256[:8]}")))
        if its := [doubt for key in names for doubt in by_report.get(key, ())]:
            units = units_of(db, reading)
            locator = Locator(units)
            for doubt in its:
                if places := locator.locate(
                    Anchor(document=sha256, page=doubt.page, text=doubt.text)
                ):
                    longest = max(places, key=lambda place: len(units[place].text))
                    yield doubt, passage_id(reading, longest)
