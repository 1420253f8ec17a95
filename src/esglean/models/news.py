"""The news model: networks and a kernel member, whose probabilities are averaged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from esglean.models.arithmetic import bounded_logit, sigmoid, softmax, unit_length
from esglean.models.card import WEIGHTS_FILE, Card, read_card
from esglean.models.folders import member_folders
from esglean.models.kernel import KernelMember
from esglean.models.lexical import TERMS_FILE
from esglean.models.protocol import ArticleScores
from esglean.models.runtime import Runtime, in_order

SINGLE = "single"
_FEWEST_TOKENS = 5  # anything shorter is a byline or a stray piece, and supports nothing
_SHARPNESS = 2.0
_SENTENCE_PENALTY = 1.5  # a sentence out of its context must be the clearer


@dataclass(frozen=True)
class _Passage:
    issues: np.ndarray
    vector: np.ndarray
    sentence: int | None  # its place, if it is one sentence read alone


class NewsModel:
    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        members = member_folders(folder, card).values() or [folder]
        self._networks = [_Network(member, read_card(member), device) for member in members]
        self._single = card.recipe["head"] == SINGLE
        self._kernel_share: float = card.recipe["kernel_share"]
        if self._kernel_share:
            terms = (folder / TERMS_FILE).read_text(encoding="utf-8").split("\n")
            self._kernel = KernelMember(terms, load_file(folder / WEIGHTS_FILE))

    def read(self, articles: Iterable[Sequence[str]]) -> Iterator[ArticleScores]:
        return map(self._pooled, in_order(map(self._jobs, articles)))

    def _jobs(self, sentences: Sequence[str]) -> Iterator[partial[_Passage]]:
        """Each window, and each sentence alone, since a window blurs a brief subject."""
        first = self._networks[0]
        lengths = [len(ids) for ids in first.packer.tokenise(sentences)]
        for run in even_runs(lengths, first.room):
            yield partial(self._passage, " ".join(sentences[run]), None)
        if len(sentences) > 1:
            shortest = min(_FEWEST_TOKENS, max(lengths))
            for place, sentence in enumerate(sentences):
                if lengths[place] >= shortest:
                    yield partial(self._passage, sentence, place)

    def _passage(self, text: str, sentence: int | None) -> _Passage:
        answers = [network.read(text) for network in self._networks]
        issues = np.mean([probabilities(logits, self._single) for logits, _ in answers], axis=0)
        vector = answers[0][1]
        if self._kernel_share:
            (by_kernel,) = self._kernel.probabilities([text], vector[None], self._single)
            issues += self._kernel_share * (by_kernel - issues)
        return _Passage(issues[: len(self.card.labels)], vector, sentence)

    def _pooled(self, passages: list[_Passage]) -> ArticleScores:
        support = np.zeros(len(self.card.labels), dtype=int)
        if not passages:
            nothing = np.zeros(self._networks[0].width, dtype=np.float32)
            return ArticleScores(np.zeros(len(support)), support, nothing)
        windows = [one for one in passages if one.sentence is None]
        alone = [one for one in passages if one.sentence is not None]
        if alone:
            best = np.argmax([one.issues for one in alone], axis=0)
            support = np.array([one.sentence for one in alone])[best]
        if self._single:
            issues = np.mean([one.issues for one in windows], axis=0)
        else:
            of_sentences = _logits(alone).max(axis=0) - _SENTENCE_PENALTY if alone else -np.inf
            issues = sigmoid(np.maximum(_soft_maximum(windows), of_sentences))
        return ArticleScores(issues, support, _unit(np.mean([one.vector for one in windows], 0)))


class _Network:
    def __init__(self, folder: Path, card: Card, device: str | None) -> None:
        self._runtime = Runtime(folder, card, device)
        self.packer, self._size = self._runtime.packer, card.recipe["window_tokens"]
        self.room: int = self._size - 2
        self.width = len(self._runtime.heads["centre"])

    def read(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """The logits, and the vector that they come from."""
        heads, windows = (
            self._runtime.heads,
            self.packer.pack(self.packer.tokenise([text]), self._size),
        )
        mean = np.vstack([self._runtime.tokens(window.ids) for window in windows]).mean(axis=0)
        vector = _unit(mean - heads["centre"])
        # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
        logits = np.einsum("i,oi->o", vector * self.width**0.5, heads["head.weight"])
        return logits + heads["head.bias"], vector


def probabilities(logits: np.ndarray, single: bool) -> np.ndarray:
    return softmax(logits) if single else sigmoid(logits)


def even_runs(lengths: Sequence[int], room: int) -> Iterator[slice]:
    """Runs of sentences, of similar length, that fit in `room` unless one sentence does not."""
    even = sum(lengths) / max(-(-sum(lengths) // room), 1)
    start = used = 0
    for place, length in enumerate(lengths):
        if used and (used >= even or used + length > room):
            yield slice(start, place)
            start, used = place, 0
        used += length
    if lengths:
        yield slice(start, len(lengths))


def _soft_maximum(passages: list[_Passage]) -> np.ndarray:
    """Near the highest logit, so that length alone adds nothing."""
    logits = _logits(passages)
    return np.asarray((np.logaddexp.reduce(_SHARPNESS * logits) - np.log(len(logits))) / _SHARPNESS)


def _logits(passages: list[_Passage]) -> np.ndarray:
    return bounded_logit(np.array([one.issues for one in passages], dtype=np.float64), 1e-6)


def _unit(vector: np.ndarray) -> np.ndarray:
    return unit_length(vector)
