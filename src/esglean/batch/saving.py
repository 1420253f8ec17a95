"""Saving outcomes as they arrive. Stale rows go in the same step that brings their successors."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pyarrow as pa

from esglean.batch.committing import commit
from esglean.batch.draft import Draft
from esglean.batch.merging import fullness, next_merge
from esglean.batch.outcomes import Outcome
from esglean.batch.parts import Entry, Part, read_entries
from esglean.batch.plan import Stale, key_of
from esglean.batch.store import Store

# The most work that a kill can lose. The first waits are shorter, to show results soon.
FIRST_SECONDS, MOST_SECONDS = 1.0, 30.0


class Saver:
    """`check` raises if another run has taken the destination over."""

    def __init__(
        self, store: Store, parts: list[Part], stale: Stale, check: Callable[[], None]
    ) -> None:
        self._store, self._stale, self._check = store, stale, check
        self._parts = {part.name: part for part in parts}
        self._draft: Draft | None = None
        self._is_sound = True  # until a commit is cut short, which only the next run can mend
        self._wait, self._due = FIRST_SECONDS, 0.0

    def add(self, outcome: Outcome) -> None:
        # A file that fails as it did before must not cost the copying of a large part.
        known = [entry for entry in outcome.entries if entry.errors and self._is_saved(entry)]
        if len(known) == len(outcome.entries):
            return
        if self._draft is None:
            self._due = time.monotonic() + self._wait
        with self._taken() as draft:
            for name, table in outcome.tables():
                draft.add(name, table, known)
            draft.entries += (entry for entry in outcome.entries if entry not in known)
            self._draft = draft

    def save_if_due(self) -> None:
        if draft := self._draft:
            is_full = fullness(draft.size, len(draft.entries)) >= 1
            if is_full or time.monotonic() >= self._due:
                began = time.monotonic()
                self.save()
                self._merge(is_last=False)
                took = time.monotonic() - began  # a slow store must not keep the workers waiting
                self._wait = min(max(2 * self._wait, 20 * took), MOST_SECONDS)

    def save(self) -> None:
        if self._draft and self._is_sound:
            keys = {key_of(entry.url) for entry in self._draft.entries}
            holders = [name for name, stale in self._stale.items() if not keys.isdisjoint(stale)]
            if len(holders) > 1:  # together they might make too large a part
                for name in holders:
                    self._replace([self._parts[name]], Draft())
                holders = []
            with self._taken() as draft:
                self._replace([self._parts[name] for name in holders], draft)

    def finish(self) -> None:
        self.save()
        for name in [name for name, stale in self._stale.items() if stale]:
            self._replace([self._parts[name]], Draft())
        self._merge(is_last=True)

    def _is_saved(self, entry: Entry) -> bool:
        """If so, it is no longer stale."""
        key = key_of(entry.url)
        for stale in self._stale.values():
            if key in stale and stale[key] == key_of(entry):
                del stale[key]
                return True
        return False

    def _merge(self, is_last: bool) -> None:
        while old := next_merge(self._parts.values(), is_last):
            self._replace(old, Draft())

    def _replace(self, old: list[Part], draft: Draft) -> None:
        """Commit `draft` together with the rows of `old` that still hold."""
        self._is_sound = False
        with self._store.place.writing(), closing(draft):
            for part in old:
                self._copy(part, draft)
            new = commit(self._store, draft, self._parts.values(), old, self._check)
        pa.default_memory_pool().release_unused()  # or the driver grows with each merge
        self._parts[new.name] = new
        for part in old:
            del self._parts[part.name]
            self._stale.pop(part.name, None)
        self._is_sound = True

    def _copy(self, part: Part, draft: Draft) -> None:
        stale, gone = self._stale.get(part.name, {}), list[Entry]()
        for entry in read_entries(self._store, part):
            (gone if key_of(entry.url) in stale else draft.entries).append(entry)
        for table in part.sizes if len(gone) < part.files else ():
            with self._store.open(part.published(table), part.sizes[table]) as stream:
                draft.copy(table, stream, gone)

    @contextmanager
    def _taken(self) -> Iterator[Draft]:
        """The draft, which is not ours meanwhile: Ctrl-C must not get half a change saved."""
        with self._store.place.writing():
            draft, self._draft = self._draft or Draft(), None
            try:
                yield draft
            except BaseException:
                draft.close()
                raise
