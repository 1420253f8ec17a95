"""Copying in the reports' own files, from where the batch found them."""

from collections import Counter
from functools import partial

from esglean.batch.fetching import fetched
from esglean.batch.places import Place
from esglean.errors import EsgleanError, InputError, WorkspaceError
from esglean.tables import open_input
from esglean.workspace.database import Store
from esglean.workspace.sources import Source, stored

_TRIES = 3  # in a row, at one host. Each can take a minute to fail
_CHANGED = "it is no longer the file that the batch read."


class Originals:
    """`first_fault` says why the first one that is lacking could not be had."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._faults = Counter[str]()
        self.first_fault: str | None = None

    def copy(self, source: Source, url: str) -> None:
        host = "/".join(url.split("/")[:3])
        if self._faults[host] >= _TRIES:
            return
        try:
            with fetched(Place.of(url)) as path, open_input(path) as file:
                self._faults[host] = 0
                stored(self._store, source, iter(partial(file.read, 2**20), b""), _CHANGED)
        except WorkspaceError:
            raise
        except EsgleanError as error:
            fault = f"{url}: {error.problem}" if isinstance(error, InputError) else str(error)
            self._faults[host] += fault.startswith(f"{url}: cannot be reached")
            self.first_fault = self.first_fault or fault
