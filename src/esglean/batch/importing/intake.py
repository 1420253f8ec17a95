"""Handing a batch's reports to a workspace, one by one, and counting what became of them."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial

from esglean.batch.importing.choosing import Wanted
from esglean.batch.importing.originals import Originals
from esglean.batch.places import Place
from esglean.batch.tables.listing import Listed, Scored, listed_in
from esglean.batch.tables.loading import Loader
from esglean.batch.tables.parts import Part
from esglean.errors import InputError, MissingLanguageError
from esglean.report import Failure
from esglean.workspace import sources
from esglean.workspace.arrivals import Arrival, Reception
from esglean.workspace.history import card_of
from esglean.workspace.words import encodable


class Intake:
    """`unfit` counts the reports left out for their model or their lack of vectors.

    `differing` counts those that keep other details than the batch's.
    """

    def __init__(
        self,
        reception: Reception,
        wanted: Wanted,
        originals: Originals | None,
        rescore: bool,
        told: Callable[[int], None],
    ) -> None:
        self._reception, self._wanted, self._originals = reception, wanted, originals
        self._rescore, self._told = rescore, told
        self._keys: set[str] = set()
        self._has_file: dict[
            str, bool
        ] = {}  # by the hash of each report that is now in the library
        self.new = self.known = self.repeated = self.differing = 0
        self.unfit = Counter[Scored]()
        self.failures: list[Failure] = []

    @property
    def without_file(self) -> int:
        return sum(not one for one in self._has_file.values())

    def take(self, part: Part) -> None:
        with closing(Loader(part)) as loader:
            for listed in listed_in(part):
                if listed.details in self._wanted and listed.key not in self._keys:
                    self._told(len(self._keys))
                    self._take(listed, loader)
                    self._keys.add(listed.key)

    def _take(self, listed: Listed, loader: Loader) -> None:
        reception, store = self._reception, self._reception.store
        fits = listed.scored.fits(reception.model.encoder)
        arrival = cache(partial(loader.arrival, listed, card_of(reception.model) if fits else None))
        if listed.is_part:
            source = sources.keep_units(store, arrival().report)
        else:
            source = sources.placed(store, encodable(Place(listed.url).name), listed.sha256)
        kept = reception.details_of(source.sha256)
        if not (kept or fits or self._rescore):
            self.unfit[listed.scored] += 1
            return
        if kept:
            self.differing += not reception.reconcile(source.sha256, kept, listed.details)
            self.repeated += source.sha256 in self._has_file
            self.known += source.sha256 not in self._has_file
        elif not self._admit(listed, source, arrival()):
            return
        copy = store.folder / source.file
        if self._originals and not copy.is_file():
            self._originals.copy(source, listed.url)
        self._has_file[source.sha256] = copy.is_file()

    def _admit(self, listed: Listed, source: sources.Source, arrival: Arrival) -> bool:
        try:
            self._reception.admit(source, listed.details, arrival)
        except (InputError, MissingLanguageError) as error:
            problem = error.problem if isinstance(error, InputError) else error
            message = f"{listed.source}: {problem}"
            self.failures.append(Failure(source=listed.source, message=message))
            return False
        self.new += 1
        return True
