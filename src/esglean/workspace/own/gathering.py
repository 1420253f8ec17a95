"""From the cache and the text to what an own topic's learner takes."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from esglean.errors import MissingLanguageError
from esglean.models.card import Card
from esglean.models.protocol import Model
from esglean.progress import silent
from esglean.reading.page_languages import ENGLISH, page_languages
from esglean.taxonomy import TOPICS, Topic
from esglean.taxonomy.definitions import TopicDefinition
from esglean.training.own.features import TERMS, Features, cues_of, joined, unit_rows
from esglean.training.own.learner import SAMPLE_UNITS, Space, TopicHead, Wording, fit_topic
from esglean.workspace.database import Db, Store
from esglean.workspace.history import card_of
from esglean.workspace.own.matching import Matcher
from esglean.workspace.own.terms import count_terms, terms_of
from esglean.workspace.readings import passage_id, place_of, reading_of
from esglean.workspace.records import ModelVersion
from esglean.workspace.scoring import Scorer
from esglean.workspace.vectors import Encoded, cache_of, load_encoded, save_encoded

log = logging.getLogger(__name__)

_MOST_HITS = 20  # of a reading, so that no one report says what a keyword means
_KEPT_UNITS = 60_000  # 150 MB of vectors

Matches = Callable[[TopicDefinition, int, int], np.ndarray]  # for a reading of so many units


class _Loaded(NamedTuple):
    """What all topics share of a reading. `units` have no cues yet."""

    units: Features
    pages: np.ndarray
    encoded: Encoded


def encode_texts(model: Model, texts: Sequence[str], languages: Sequence[str]) -> Encoded:
    """Each stands alone."""
    pages = list(model.score([[text] for text in texts], languages))
    return Encoded(
        np.concatenate([page.topics for page in pages], dtype=np.float32),
        np.concatenate([page.kinds for page in pages], dtype=np.float32),
        np.concatenate([np.asarray(page.vectors) for page in pages], dtype=np.float16),
    )


def features_of(
    definition: TopicDefinition, card: Card, texts: Sequence[str], encoded: Encoded
) -> Features:
    cues = _cues(definition, card, encoded, Matcher(definition).in_texts(texts))
    return Features(unit_rows(encoded.vectors), count_terms(texts), cues)


class Library:
    """`live` holds the digests of the scored readings that have units.

    The `sampled` ones stand for them all.
    """

    def __init__(
        self,
        store: Store,
        db: Db,
        model: ModelVersion,
        live: Mapping[int, str],
        sampled: Sequence[int],
        matches: Matches,
    ) -> None:
        self._store, self._db, self._model, self._card = store, db, model, card_of(model)
        self._live, self._sampled, self._matches = live, sampled, matches
        self._scorer = Scorer(store, model)
        self._kept: dict[int, _Loaded] = {}

    def units(self, definition: TopicDefinition, reading: int) -> tuple[Features, np.ndarray]:
        """All of a reading's units, and their pages."""
        units, pages, encoded = self._loaded(reading)
        matched = self._matches(definition, reading, len(units))
        return replace(units, cues=_cues(definition, self._card, encoded, matched)), pages

    def fit(self, definition: TopicDefinition, answers: Mapping[int, bool]) -> TopicHead:
        """`answers` says of each decided passage whether it was accepted."""
        drawn, (sample, space) = self._drawn, self._sample
        decided_places: dict[int, list[int]] = {}
        for passage in answers:
            decided_places.setdefault(reading_of(passage), []).append(place_of(passage))
        cues, hits, decided, accepted = [], [], [], list[bool]()
        for reading in dict.fromkeys([*drawn, *decided_places]):
            units, pages = self.units(definition, reading)
            places = np.array(decided_places.get(reading, []), int)
            decided.append(units.in_context(pages, places))
            accepted += [answers[passage_id(reading, place)] for place in places.tolist()]
            if reading in drawn:
                cues.append(units.cues[drawn[reading]])
                found = np.setdiff1d(np.flatnonzero(units.cues[:, 0]), places)
                hits.append(units[found[:: len(found) // _MOST_HITS + 1]])
        sample = replace(sample, cues=np.concatenate(cues))
        ids = np.concatenate([passage_id(one, 0) + places for one, places in drawn.items()])
        is_open = ~np.isin(ids, list(answers))
        wording, lessons = self._wording(definition), joined(decided)
        return fit_topic(wording, space, sample, is_open, joined(hits), lessons, np.array(accepted))

    @cached_property
    def _drawn(self) -> dict[int, np.ndarray]:
        sizes = {one: len(self._loaded(one).units) for one in self._sampled}
        share, random = min(SAMPLE_UNITS / sum(sizes.values()), 1), np.random.default_rng(0)
        return {
            reading: np.sort(random.permutation(size)[: int(np.ceil(share * size))])
            for reading, size in sizes.items()
        }

    @cached_property
    def _sample(self) -> tuple[Features, Space]:
        parts, counts, total = [], np.zeros(TERMS), 0
        for reading, places in self._drawn.items():
            units, pages, _ = self._loaded(reading)
            parts.append(units.in_context(pages, places))
            counts += np.bincount(units.words.indices, minlength=TERMS)
            total += len(units)
        sample = joined(parts)
        return sample, Space.of(sample, counts, total)

    def _loaded(self, reading: int) -> _Loaded:
        if reading in self._kept:
            return self._kept[reading]
        encoded = self._scorer.encoded(self._live[reading], reading, silent)
        words, pages = terms_of(self._store, self._db, reading, self._live[reading])
        units = Features(unit_rows(encoded.vectors), words, np.zeros((len(pages), 0)))
        loaded = _Loaded(units, pages, replace(encoded, vectors=units.vectors))
        if sum(len(one.units) for one in self._kept.values()) + len(units) <= _KEPT_UNITS:
            self._kept[reading] = loaded
        return loaded

    def _wording(self, definition: TopicDefinition) -> Wording:
        texts = [_described(definition.topic), *definition.examples]
        units = features_of(definition, self._card, texts, self._encoded(texts))
        others = unit_rows(self._encoded(list(map(_described, TOPICS.values()))).vectors)
        description, examples = map(units.__getitem__, np.split(np.arange(len(texts)), [1]))
        return Wording(description, examples, others.mean(axis=0), definition.has_keywords)

    def _encoded(self, texts: Sequence[str]) -> Encoded:
        """Cached, so that learning from decisions never loads the encoder."""
        name = hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:32]
        path = cache_of(self._store, self._model.encoder) / "wordings" / f"{name}.safetensors"
        if (encoded := load_encoded(path)) is None:
            languages = page_languages([[text] for text in texts], ENGLISH)
            try:
                encoded = encode_texts(self._scorer.base, texts, languages)
            except MissingLanguageError as error:  # it must not stop all other upkeep
                log.warning("A topic's definition is read as English. %s", error)
                encoded = encode_texts(self._scorer.base, texts, [ENGLISH] * len(texts))
            save_encoded(path, encoded)
        return encoded


def _described(topic: Topic) -> str:
    return f"{topic.name}: {topic.description}"


def _cues(
    definition: TopicDefinition, card: Card, encoded: Encoded, matched: np.ndarray
) -> np.ndarray:
    topics = dict(zip(card.topics, encoded.topics.T, strict=True))
    kinds = dict(zip(card.kinds, encoded.kinds.T, strict=True))
    return cues_of(matched, topics.get(definition.parent or ""), kinds.get("statement"))
