"""Why a passage is in the queue: the words that count, and the decided passages most like it."""

import threading
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from esglean.errors import UsageError
from esglean.models.arithmetic import unit_length
from esglean.models.catalogue import load_model
from esglean.models.drivers import driving_words
from esglean.models.protocol import Model
from esglean.models.retrained import RetrainedModel
from esglean.reading.page_languages import page_languages
from esglean.taxonomy.definitions import TopicDefinition
from esglean.workspace.history import kept_folder
from esglean.workspace.passages import existing_entry, passages_by_id
from esglean.workspace.readings import place_of, reading_of
from esglean.workspace.records import ModelVersion, Neighbour
from esglean.workspace.scope import Scope
from esglean.workspace.scores import View
from esglean.workspace.vectors import load_encoded, vectors_path

if TYPE_CHECKING:
    from esglean.training.own.learner import TopicHead

_MOST_DECIDED = 5000  # the latest of a topic are compared
_MOST_REMEMBERED = 6 * _MOST_DECIDED  # 60 MB of vectors


class Explainer:
    """Remembers the loaded model and the decided passages' vectors from one call to the next."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._models: dict[str, Model] = {}
        self._vectors: dict[tuple[str, int], np.ndarray] = {}

    def driving_words(
        self,
        model: ModelVersion,
        text: str,
        topic: str,
        usual: str,
        own: "tuple[TopicDefinition, TopicHead | None] | None" = None,
    ) -> tuple[tuple[int, int, float], ...]:
        (language,) = page_languages([[text]], usual)
        with self._lock:  # one at a time, so that a fast reviewer cannot take every core
            if model.key not in self._models:
                self._models = {model.key: load_model(kept_folder(model))}
            loaded = self._models[model.key]
            if own and own[1]:
                from esglean.workspace.own.explaining import OwnTopicModel

                base = loaded.base if isinstance(loaded, RetrainedModel) else loaded
                loaded = OwnTopicModel(base, own[0], own[1])
            return (
                driving_words(loaded, text, topic, language) if topic in loaded.card.topics else ()
            )

    def nearest_decided(self, view: View, passage: int, topic: str, limit: int) -> list[Neighbour]:
        existing_entry(view, passage)
        scope = Scope.of(view, topic)
        if len(scope.topics) != 1:
            raise UsageError("Name one topic, such as water.")
        rows = view.db.execute(
            "SELECT unit FROM verdicts WHERE question = 'topic' AND topic = ? AND unit != ? "
            f"AND {scope.holds('unit')} ORDER BY decision DESC LIMIT {_MOST_DECIDED}",
            (*scope.topics, passage),
        )
        vectors = self._unit_vectors(view, [passage, *(unit for (unit,) in rows)])
        if (own := vectors.pop(passage, None)) is None or not vectors:
            return []
        cosines = np.einsum("ij,j->i", np.array(list(vectors.values())), own)
        ids, nearest = list(vectors), np.argsort(-cosines, kind="stable")[:limit].tolist()
        found = passages_by_id(view, [ids[place] for place in nearest])
        return [
            Neighbour(
                passage=found[ids[place]],
                verdict=found[ids[place]].verdicts[scope.topics[0]],
                similarity=round(float(cosines[place]), 4),
            )
            for place in nearest
        ]

    def _unit_vectors(self, view: View, passages: list[int]) -> dict[int, np.ndarray]:
        """Of length 1, for those whose vectors are cached."""
        if len(self._vectors) > _MOST_REMEMBERED:
            self._vectors = {}
        known, encoder = self._vectors, view.model.encoder
        new = sorted(passage for passage in passages if (encoder, passage) not in known)
        for reading, group in groupby(new, reading_of):
            its = list(group)
            row = view.db.execute("SELECT digest FROM readings WHERE id = ?", (reading,)).fetchone()
            path = vectors_path(view.store, encoder, row[0])
            if encoded := load_encoded(path, list(map(place_of, its))):
                vectors = encoded.vectors.astype(np.float32)
                vectors = unit_length(vectors)
                known.update(zip(((encoder, id) for id in its), vectors, strict=True))
        return {id: known[encoder, id] for id in passages if (encoder, id) in known}
