"""Getting a part into the tables, such that a kill at any moment loses and doubles nothing.

1. Its files are written to the staging folder.
2. Its record is written, in one step. Now it counts, and the parts that it replaces do not.
3. Those are deleted.
4. Its files are moved into the tables.

So the tables never hold half a file, or a row twice. No step needs a rename, which object stores
lack, and `recover` takes steps 3 and 4 again.
"""

import logging
import uuid
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from esglean.batch.draft import Draft
from esglean.batch.parts import PART_NAME, Part, read_entries, read_parts, write_record
from esglean.batch.store import STAGED, Store
from esglean.batch.tables.schemas import TABLE_NAMES

log = logging.getLogger(__name__)


def commit(
    store: Store,
    draft: Draft,
    parts: Collection[Part],
    old: Sequence[Part],
    check: Callable[[], None],
) -> Part:
    """Add `draft` to `parts`, in place of `old`. `check` raises if another run has taken over."""
    number = 1 + max((int(part.name.split("-")[1]) for part in parts), default=0)
    name = f"part-{number:06}-{uuid.uuid4().hex[:8]}"
    files = draft.finished()
    sizes = {table: file.tell() for table, file in files.items()}
    part = Part(name, len(draft.entries), sizes, [one.name for one in old])
    try:
        store.for_each(lambda table: store.fill(part.staged(table), files[table]), files)
    except OSError:  # they would keep a full disk full until the next run
        with suppress(Exception):
            store.for_each(store.remove, map(part.staged, files))
        raise
    check()
    write_record(store, part, draft.entries)
    for one in old:
        _delete(store, one)
    store.for_each(lambda table: store.move(part.staged(table), part.published(table)), files)
    return part


def recover(store: Store) -> list[Part]:
    """Finish or undo what a killed run began, and return the parts that count and are whole."""
    parts, replaced = read_parts(store)
    sizes = {
        f"{folder}/{name}": size
        for folder in (STAGED, *TABLE_NAMES)
        for name, size in store.sizes(folder).items()
    }
    parts = [_less_deleted_vectors(store, part, sizes) for part in parts]
    whole = [part for part in parts if _is_whole(part, sizes)]
    damaged = [part for part in parts if not _is_whole(part, sizes)]
    for part in damaged:
        log.warning(
            "%s: a file of %s is missing or changed, so its reports are analysed again.",
            store.place,
            part.name,
        )
    for part in (*replaced, *damaged):
        _delete(store, part)
    places = {part.staged(table): part.published(table) for part in whole for table in part.sizes}
    for path in sizes.keys() - places.keys() - set(places.values()):
        folder, _, name = path.rpartition("/")
        if folder == STAGED or PART_NAME.fullmatch(name.removesuffix(".parquet")):
            store.remove(path)
        elif not name.startswith((".", "_")):
            log.warning(
                "%s: no part of the batch, but it is read with it. Move it.", store.place / path
            )
    for path in sizes.keys() & places.keys():
        store.move(path, places[path])
    return whole


def _less_deleted_vectors(store: Store, part: Part, sizes: dict[str, int]) -> Part:
    """They take most of the space, so users may delete them and keep the rest."""
    files = {part.staged("vectors"), part.published("vectors")}
    if "vectors" in part.sizes and files.isdisjoint(sizes):
        part = replace(
            part, sizes={name: size for name, size in part.sizes.items() if name != "vectors"}
        )
        entries = read_entries(store, part)
        write_record(store, part, (replace(one, vectors=not one.reports) for one in entries))
    return part


def _is_whole(part: Part, sizes: dict[str, int]) -> bool:
    return all(
        sizes.get(part.staged(table), sizes.get(part.published(table))) == size
        for table, size in part.sizes.items()
    )


def _delete(store: Store, part: Part) -> None:
    store.for_each(store.remove, map(part.published, part.sizes))
    store.remove(part.record)
