"""Filling the cache for one model, reading by reading."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from esglean.analysis import language_warnings
from esglean.models.catalogue import load_model
from esglean.models.protocol import Model
from esglean.models.retrained import read_head
from esglean.progress import Progress, silent
from esglean.report import Unit
from esglean.workspace.database import Db, Store
from esglean.workspace.history import base_folder, card_of, kept_folder
from esglean.workspace.readings import load_reading, units_of
from esglean.workspace.records import ModelVersion
from esglean.workspace.scores import write_scores
from esglean.workspace.vectors import Encoded, encode, load_encoded, save_encoded, vectors_path


class Scorer:
    """The encoder is loaded only if some vectors are missing."""

    def __init__(self, store: Store, model: ModelVersion) -> None:
        self._store, self._model, self._card = store, model, card_of(model)
        self._head = read_head(kept_folder(model)) if self._card.type == "retrained" else None

    @cached_property
    def base(self) -> Model:
        return load_model(base_folder(self._model))

    def encoded(self, digest: str, units: int | Sequence[Unit], progress: Progress) -> Encoded:
        """The base model's output, from the cache if it is there. `units` may name a reading."""
        path = vectors_path(self._store, self._model.encoder, digest)
        if (encoded := load_encoded(path)) is None:
            if isinstance(units, int):
                with self._store.reading() as db:
                    units = units_of(db, units)
            encoded = encode(self.base, units, progress)
            save_encoded(path, encoded)
        return encoded

    def score(self, cache: Db, reading: int, digest: str, progress: Progress = silent) -> None:
        encoded = self.encoded(digest, reading, progress)
        if self._head and len(encoded.vectors):
            topics = self._head.topics(encoded.topics, encoded.vectors)
            kinds = self._head.kinds(encoded.kinds, encoded.vectors)
            encoded = replace(encoded, topics=topics, kinds=kinds)
        with self._store.reading() as db:
            report, languages = load_reading(db, reading, with_units=False)
        warnings = list(language_warnings(report, languages, self._card))
        write_scores(cache, self._card, reading, digest, encoded, warnings)
