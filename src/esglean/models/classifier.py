"""The classifier of whole texts: linear heads over a frozen encoder, passage by passage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from esglean.models.arithmetic import sigmoid, unit_length
from esglean.models.card import Card
from esglean.models.runtime import Runtime, in_order

Weights = Mapping[str, np.ndarray]

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z\d])|\n\s*\n")
_MIN_SENTENCE_TOKENS = 6  # anything shorter is a heading or a stray piece
_NEIGHBOURS = 3
_DAMPING = 100.0  # added to the squared length, so that one word alone is not a full document
_SHARPNESS = 2.0
_IMPOSSIBLE = -30.0


@dataclass(frozen=True)
class Passage:
    ids: Sequence[int]
    vector: np.ndarray  # of length one
    alone: bool = False  # a sentence, read without its neighbours


class TextClassifier:
    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        self._runtime = Runtime(folder, card, device)
        self._window_tokens = card.recipe["window_tokens"]
        self._slope, self._offset = self._runtime.heads["calibration"]

    def probabilities(self, texts: Sequence[str]) -> Iterator[np.ndarray]:
        for passages in read_passages(self._runtime, texts, self._window_tokens):
            yield sigmoid(self._slope * text_logits(passages, self._runtime.heads) + self._offset)


def read_passages(runtime: Runtime, texts: Sequence[str], size: int) -> Iterator[list[Passage]]:
    """Each text's windows, and its sentences alone, since a window blurs a brief subject."""

    def jobs(text: str) -> Iterator[partial[Passage]]:
        if not any(map(str.isalpha, text)):
            return
        sentences = runtime.packer.tokenise(_SENTENCE_END.split(text.strip()))
        for window in runtime.packer.pack(_runs(sentences, size - 2), size):
            yield partial(embed, runtime, window.ids)
        for ids in sentences if len(sentences) > 1 else ():
            if _MIN_SENTENCE_TOKENS <= len(ids) <= size - 2:
                yield partial(embed, runtime, runtime.packer.pack([ids], size)[0].ids, alone=True)

    return in_order(map(jobs, texts))


def embed(runtime: Runtime, ids: Sequence[int], *, alone: bool = False) -> Passage:
    mean = runtime.tokens(ids).mean(axis=0)
    return Passage(ids, unit_length(mean), alone)


def text_logits(passages: Sequence[Passage], weights: Weights) -> np.ndarray:
    """A soft maximum: one clear passage is enough, while length alone adds nothing."""
    if not passages:
        return np.full(len(weights["labels.bias"]), _IMPOSSIBLE)
    pooled = []
    for alone in {passage.alone for passage in passages}:
        logits = np.array([passage_logits(one, weights) for one in passages if one.alone == alone])
        soft = (np.logaddexp.reduce(_SHARPNESS * logits) - np.log(len(logits))) / _SHARPNESS
        pooled.append(soft - alone * weights["sentence_penalty"])
    return np.asarray(np.max(pooled, axis=0), dtype=np.float64)


def passage_logits(passage: Passage, weights: Weights) -> np.ndarray:
    # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
    logits = np.einsum("i,io->o", passage.vector, weights["labels.weight"]) + weights["labels.bias"]
    terms, values = term_values(passage.ids, weights["idf"])
    rows = np.cumsum(weights["idf"] > 0)[terms] - 1
    logits += np.einsum("i,io->o", values, weights["terms.weight"][rows])
    cosines = np.einsum("i,ai->a", passage.vector, weights["anchors"])
    nearest = np.sort(cosines[:, None] * weights["anchors.labels"], axis=0)[-_NEIGHBOURS:]
    relevant = (passage.vector * weights["gate.weight"]).sum() + weights["gate.bias"]
    nearness_weight, gate_weight = weights["mixture"]
    return np.asarray(
        logits + nearness_weight * nearest.mean(axis=0) - gate_weight * np.logaddexp(0, -relevant)
    )


def term_values(ids: Sequence[int], idf: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """TF-IDF over the encoder's own word pieces. Those with an `idf` of zero are not terms."""
    pieces, counts = np.unique(ids, return_counts=True)
    known = pieces < len(idf)
    known[known] = idf[pieces[known]] > 0
    values = (1 + np.log(counts[known])) * idf[pieces[known]]
    return pieces[known], (values / np.sqrt((values**2).sum() + _DAMPING)).astype(np.float32)


def _runs(sentences: Sequence[list[int]], room: int) -> list[list[int]]:
    """Sentences joined into runs of similar length, with no marker between, as in training."""
    total = sum(map(len, sentences))
    even = total / max(-(-total // room), 1)
    runs: list[list[int]] = [[]]
    for ids in sentences:
        if runs[-1] and (len(runs[-1]) >= even or len(runs[-1]) + len(ids) > room):
            runs.append([])
        runs[-1].extend(ids)
    return runs
