"""The sentence tagger of Hirlea et al. (2022), in ONNX Runtime: one pass for each sentence.

It finds initiatives only, and gives them no goals.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from esglean.models.card import Card
from esglean.models.protocol import PageScores
from esglean.models.runtime import Runtime, in_order
from esglean.models.spans import OUTSIDE
from esglean.models.tagging import around, middle_tag, of_usual_length, spans_of
from esglean.report import Initiative

_Tagged = tuple[int, int, float]  # a sentence's place, its tag, and its chance of not being outside


class TaggerModel:
    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        self._runtime = Runtime(folder, card, device)

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        recipe = self.card.recipe
        for page, tagged in zip(pages, in_order(map(self._jobs, pages)), strict=True):
            tags, inside = [OUTSIDE] * len(page), np.zeros(len(page))
            for place, tag, chance in tagged:
                tags[place], inside[place] = tag, chance
            spans = spans_of(tags, recipe["span_rule"] and recipe["tags"] == "iobes")
            scores = self.card.calibration.initiatives(
                np.array([inside[start:end].max() for start, end in spans])
            )
            initiatives = tuple(
                Initiative(units=tuple(range(*span)), score=score, sdgs=())
                for span, score in zip(spans, scores.round(4).tolist(), strict=True)
            )
            yield PageScores(np.zeros((len(page), 0)), np.zeros((len(page), 0)), initiatives)

    def _jobs(self, page: Sequence[str]) -> Iterator[Callable[[], _Tagged]]:
        recipe, sentences = self.card.recipe, self._runtime.packer.tokenise(page)
        for place, text in enumerate(page):
            if of_usual_length(text, recipe["min_words"], recipe["max_words"]):
                yield partial(self._tag, place, around(sentences, place, recipe["context"]))

    def _tag(self, place: int, sentences: list[list[int]]) -> _Tagged:
        runtime = self._runtime
        ids, separators = runtime.packer.join(sentences, self.card.recipe["window_tokens"])
        heads, vectors = runtime.heads, runtime.tokens(ids)[separators]
        # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
        logits = np.einsum("ui,oi->uo", vectors, heads["heads.tags.weight"])
        tag, chances = middle_tag(logits + heads["heads.tags.bias"], heads)
        return place, tag, 1 - float(chances[OUTSIDE])
