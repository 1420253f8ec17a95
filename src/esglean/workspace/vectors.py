"""The costly part of the cache: what an encoder made of each reading, in one file apiece."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from esglean.models.card import Card
from esglean.models.protocol import Model, PageScores
from esglean.pages import by_page
from esglean.progress import Progress, tracked
from esglean.reading.language import detect_languages
from esglean.reading.page_languages import page_languages
from esglean.report import Initiative, Unit
from esglean.storage import replacing
from esglean.workspace.database import Store

_ARRAYS = ("topics", "kinds", "vectors")


@dataclass(frozen=True)
class Encoded:
    """A row for each unit: the base model's probabilities, and its vector."""

    topics: np.ndarray
    kinds: np.ndarray
    vectors: np.ndarray
    initiatives: tuple[Initiative, ...] = ()

    @classmethod
    def of_nothing(cls, card: Card) -> Self:
        topics, kinds = (np.zeros((0, len(labels))) for labels in (card.topics, card.kinds))
        return cls(topics, kinds, np.zeros((0, 0)))


def cache_of(store: Store, encoder: str) -> Path:
    return store.folder / "cache" / encoder


def vectors_path(store: Store, encoder: str, digest: str) -> Path:
    return cache_of(store, encoder) / "vectors" / f"{digest}.safetensors"


def encode(model: Model, units: Sequence[Unit], progress: Progress) -> Encoded:
    pages, card = by_page(units), model.card
    if not pages:
        return Encoded.of_nothing(card)
    texts = [[unit.text for unit in page] for page in pages]
    scoring = model.score(texts, page_languages(texts, detect_languages(units)[0]))
    results = list(tracked(scoring, len(pages), "Scoring", progress))
    return Encoded(
        np.concatenate([result.topics for result in results], dtype=np.float32),
        np.concatenate([result.kinds for result in results], dtype=np.float32),
        np.concatenate([np.asarray(result.vectors) for result in results], dtype=np.float16),
        all_initiatives(pages, results),
    )


def all_initiatives(
    pages: Sequence[Sequence[Unit]], results: Sequence[PageScores]
) -> tuple[Initiative, ...]:
    """Those of every mode, with their units' ids."""
    return tuple(
        replace(found, units=tuple(page[place].id for place in found.units))
        for page, result in zip(pages, results, strict=True)
        for found in result.initiatives + result.doubtful
    )


def save_encoded(path: Path, encoded: Encoded) -> None:
    arrays = {name: np.ascontiguousarray(getattr(encoded, name)) for name in _ARRAYS}
    with replacing(path) as scratch:
        scratch.write_bytes(save(arrays, {"initiatives": initiatives_json(encoded.initiatives)}))


def load_encoded(path: Path, places: Sequence[int] | None = None) -> Encoded | None:
    """All rows, or those at `places`. None if the file is missing or damaged."""
    try:
        with safe_open(path, framework="numpy") as file:
            if places is not None:
                parts = map(file.get_slice, _ARRAYS)
                topics, kinds, vectors = (
                    np.concatenate([part[place : place + 1] for place in places]) for part in parts
                )
                return Encoded(topics, kinds, vectors)
            topics, kinds, vectors = map(file.get_tensor, _ARRAYS)
            return Encoded(topics, kinds, vectors, initiatives_from(file.metadata()["initiatives"]))
    except (OSError, SafetensorError):
        return None


def initiatives_json(initiatives: Sequence[Initiative]) -> str:
    return json.dumps([astuple(one) for one in initiatives])


def initiatives_from(text: str) -> tuple[Initiative, ...]:
    return tuple(
        Initiative(units=tuple(units), score=score, sdgs=tuple(sdgs), doubtful=any(doubtful))
        for units, score, sdgs, *doubtful in json.loads(text)  # format 1 has no fourth item
    )
