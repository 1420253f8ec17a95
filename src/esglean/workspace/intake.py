"""Adding reports: first all are copied in and listed, so that an interrupted add can resume."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.progress import Progress, tracked
from esglean.reading.folders import find_files
from esglean.report import Failure
from esglean.storage import user_path
from esglean.workspace import library, sources, upkeep
from esglean.workspace.database import Store, timestamp
from esglean.workspace.details import Details
from esglean.workspace.manifest import read_manifest
from esglean.workspace.records import Added, Entry
from esglean.workspace.scores import viewing
from esglean.workspace.words import encodable, letters_of

log = logging.getLogger(__name__)

_AnyPath = str | PathLike[str]
Plan = Sequence[tuple[Path, Details]]


def planned(
    paths: _AnyPath | Iterable[_AnyPath], details: Details, manifest: _AnyPath | None, own: Path
) -> Plan:
    """Each file with its details. `own` is the workspace's folder, whose files are no input."""
    named = [user_path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
    if not named and manifest is None:
        raise UsageError("There is nothing to add. Name files or folders, or give --manifest.")
    files = list(find_files(named, skip=own))
    if manifest is None:
        return [(file, details) for file in files]
    return [
        (file, replace(details, **{key: one for key, one in asdict(row).items() if one}))
        for file, row in read_manifest(user_path(manifest), files)
    ]


def add(
    store: Store, plan: Plan, password: str | None, workers: int | None, progress: Progress
) -> list[Added | Failure]:
    results: list[Added | Failure] = []
    for path, details in tracked(plan, len(plan), "Copying", progress):
        try:
            results += receive(store, path, details)
        except InputError as error:
            results.append(Failure(source=str(path), message=str(error)))
    upkeep.catch_up(store, password, workers, progress)
    with viewing(store) as view:
        now = {entry.id: entry for entry in library.entries(view)}
    for place, result in enumerate(results):
        if isinstance(result, Added):
            entry = now.get(result.entry.id, result.entry)
            results[place] = replace(result, entry=entry)
            if entry.state == "failed":  # the caller is told, so the library need not keep it
                library.remove(store, entry)
                message = f"{result.source}: {entry.error}"
                results[place] = Failure(source=result.source, message=message)
    return results


def receive(store: Store, path: Path, details: Details, name: str | None = None) -> list[Added]:
    shown = encodable(name or str(path))
    try:
        kept = list(sources.keep(store, path, shown.replace("\\", "/").rpartition("/")[2]))
    except InputError as error:
        raise InputError(shown, error.problem) from error
    results = []
    for source in kept:
        report, is_new, gained = _register(store, source, details)
        with viewing(store) as view:
            entry = library.find_entry(view, report)
        _warn_of_differences(shown, entry, details)
        results.append(Added(source=shown, entry=entry, is_new=is_new, gained=gained))
    return results


def _register(store: Store, source: sources.Source, details: Details) -> tuple[int, bool, bool]:
    """Its id, whether it is new, and whether a known one gained details."""
    with store.writing() as db:
        row = db.execute(
            "SELECT id, reading FROM reports WHERE sha256 = ?", (source.sha256,)
        ).fetchone()
        if row is None:
            (row,) = db.execute(
                "INSERT INTO reports (sha256, name, file, added_at) VALUES (?, ?, ?, ?) "
                "RETURNING id, reading",
                (source.sha256, source.name, source.file, timestamp()),
            ).fetchall()
        elif row["reading"] is None:  # another try, perhaps with a password
            db.execute("UPDATE reports SET waiting = 1, error = NULL WHERE id = ?", (row["id"],))
        else:
            query = "UPDATE reports SET error = NULL WHERE id = ? AND error = ?"
            db.execute(query, (row["id"], sources.NO_COPY))
        gained = library.fill_in(db, row["id"], details)
    return row["id"], row["reading"] is None, gained and row["reading"] is not None


def _warn_of_differences(source: str, entry: Entry, details: Details) -> None:
    kept = [
        f"the {field} {getattr(entry, field)}"
        for field, given in asdict(details).items()
        if given and letters_of(str(given)) != letters_of(str(getattr(entry, field)))
    ]
    if kept:
        log.warning(
            "%s: it is in the library already, and keeps %s. `esglean edit %d` corrects that.",
            *(source, " and ".join(kept), entry.id),
        )
