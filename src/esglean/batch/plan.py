"""What a run has to do: the files that are listed, less those whose results still hold."""

import hashlib
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import IO

from esglean.batch.items import Item
from esglean.batch.parts import Entry, Part, read_entries, write_record
from esglean.batch.places import Place
from esglean.batch.settings import Settings
from esglean.batch.store import Store
from esglean.errors import InputError
from esglean.storage import sha256_of
from esglean.workspace.details import Details

# By part: the keys of its files whose rows must go, each with the key of its entry.
Stale = dict[str, dict[int, int]]


def key_of(value: str | Entry) -> int:
    """A number in place of a URL or an entry, to keep in memory for every file."""
    return int.from_bytes(hashlib.blake2b(repr(value).encode(), digest_size=12).digest())


class Plan:
    """The items wait in `spool`. Memory holds only their keys, about 150 bytes a file."""

    def __init__(self, spool: IO[bytes]) -> None:
        self.stale: Stale = defaultdict(dict)
        self.counts: Counter[str] = Counter()
        self._spool = spool
        self._waiting: dict[int, int] = {}
        self._unsure_folders: list[Place] = []

    def __len__(self) -> int:
        return len(self._waiting)

    def __iter__(self) -> Iterator[Item]:
        return map(self._item_at, self._waiting.values())

    def add(self, item: Item) -> None:
        """A file that is listed twice is analysed once."""
        key = key_of(item.url)
        if key in self._waiting:
            item = replace(item, details=_merged(self._item_at(self._waiting[key]), item))
        self._waiting[key] = self._spool.seek(0, 2)
        pickle.dump(item, self._spool)
        if item.unsure and item.place.is_local and Path(item.place.address).is_dir():
            self._unsure_folders.append(item.place)

    def compare(
        self, store: Store, parts: Iterable[Part], settings: Settings, own: Sequence[Place]
    ) -> None:
        """Take out what `parts` hold already, and note what is stale in them.

        `counts` then has the files that are unchanged, failed (of those), redone, unchecked,
        removed, and foreign (removed, and from outside the sources `own`).
        """
        for part in parts:
            entries = list(read_entries(store, part))
            judged = [self._judged(part, entry, settings, own) for entry in entries]
            if judged != entries:
                write_record(store, part, judged)

    def _judged(self, part: Part, entry: Entry, settings: Settings, own: Sequence[Place]) -> Entry:
        """The entry, with a new stamp if its file was only touched."""
        key = key_of(entry.url)
        item = self._item_at(self._waiting[key]) if key in self._waiting else None
        is_alike = entry.recipe == settings.recipe and entry.vectors >= settings.vectors
        is_sound = is_alike and not entry.again
        if item is None:
            if is_sound and any(folder.holds(entry.url) for folder in self._unsure_folders):
                return self._keep(entry, "unchecked")
            self.counts["removed"] += 1
            self.counts["foreign"] += not any(source.holds(entry.url) for source in own)
        elif is_sound and entry.details == item.row and item.unsure:
            return self._keep(entry, "unchecked")
        elif is_sound and entry.details == item.row and _is_unchanged(entry, item):
            return self._keep(replace(entry, stamp=item.stamp))
        else:
            self.counts["redone"] += not is_alike
        self.stale[part.name][key] = key_of(entry)
        return entry

    def _keep(self, entry: Entry, *notes: str) -> Entry:
        self._waiting.pop(key_of(entry.url), None)
        self.counts.update(["unchanged", *notes, *["failed"] * bool(entry.errors)])
        return entry

    def _item_at(self, offset: int) -> Item:
        self._spool.seek(offset)
        item: Item = pickle.load(self._spool)
        return item


def _is_unchanged(entry: Entry, item: Item) -> bool:
    """A file on this machine that has new times is hashed, which is far quicker than analysis."""
    if entry.stamp == item.stamp:
        return True
    if not (item.place.is_local and entry.stamp.startswith(f"{item.size} ")):
        return False
    try:
        return sha256_of(Path(item.place.address)) == entry.sha256
    except OSError:
        return False


def _merged(first: Item, second: Item) -> Details:
    pairs = list(zip(astuple(first.details), astuple(second.details), strict=True))
    if clash := next(((a, b) for a, b in pairs if a and b and a != b), None):
        problem = f'one row has "{clash[0]}" for it, and another "{clash[1]}". Keep one row.'
        raise InputError(first.url, problem)
    return Details(*(a or b for a, b in pairs))
