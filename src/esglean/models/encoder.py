"""The page-window encoder, in ONNX Runtime: one pass gives each unit all its labels."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import tee
from pathlib import Path

import numpy as np

from esglean.models.arithmetic import sigmoid
from esglean.models.card import Card
from esglean.models.cues import cues_of
from esglean.models.merging import Merger, merges
from esglean.models.pooling import POOLINGS
from esglean.models.protocol import PageScores
from esglean.models.runtime import Runtime, in_order
from esglean.models.spans import Chances, best_spans, doubtful_spans, span_chances
from esglean.models.windows import Window
from esglean.report import Initiative
from esglean.taxonomy import SDGS

Logits = dict[str, np.ndarray]  # by head, and "vectors": a row for each unit of a page
_Encoded = tuple[Window, np.ndarray, np.ndarray]


class EncoderModel:
    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        self._runtime = Runtime(folder, card, device)
        self._summary = POOLINGS.get(card.recipe.get("pooling", "mean"))
        self._merger = Merger(self._runtime.heads) if merges(card.recipe) else None

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        for page, logits in zip(pages, self.logits(pages), strict=True):
            yield self.scores_of(page, logits)

    def scores_of(self, page: Sequence[str], logits: Logits) -> PageScores:
        calibration = self.card.calibration
        found = self._initiatives(page, logits) if self.card.finds_initiatives else ()
        return PageScores(
            calibration.topics(logits["topics"][:, : len(self.card.topics)]),
            calibration.kinds(logits["kinds"]),
            tuple(one for one in found if not one.doubtful),
            logits["vectors"],
            tuple(one for one in found if one.doubtful),
        )

    def logits(self, pages: Sequence[Sequence[str]]) -> Iterator[Logits]:
        weights = self._runtime.heads
        ahead, behind = tee(map(self._runtime.packer.tokenise, pages))
        for encoded, units in zip(in_order(map(self._jobs, ahead)), behind, strict=True):
            means, ends = _unit_vectors(encoded)
            if self._summary:
                summaries = np.array(list(map(self._summary, _unit_tokens(encoded))))
                means += np.einsum("ui,oi->uo", summaries, weights["pooling.weight"])
            if "links.hidden.weight" in weights:
                yield self._runtime.page(means=means, ends=ends, cues=cues_of(units))
            else:
                yield self._runtime.page(means=means)

    def chances(self, logits: Logits) -> Chances:
        return span_chances(logits["tags"], self._runtime.heads["transitions"])

    def _jobs(self, units: Sequence[list[int]]) -> Iterator[Callable[[], _Encoded]]:
        recipe, merger = self.card.recipe, self._merger
        skimmed = merger.skimmed(units, recipe["skim_below"]) if merger else np.empty(0)
        for window in self._runtime.packer.pack(units, recipe["window_tokens"]):
            yield partial(self._encode, window, merger.rows(window, skimmed) if merger else None)

    def _encode(self, window: Window, rows: np.ndarray | None) -> _Encoded:
        """For each of the window's spans: its token vectors' sum, the first, and the last.

        And all the vectors, if the pooling needs them.
        """
        tokens = self._runtime.tokens(window.ids, rows)
        _, starts, ends = np.array(window.spans).T
        parts = np.add.reduceat(tokens, starts), tokens[starts], tokens[ends - 1]
        return window, np.stack(parts), tokens if self._summary else np.empty(0)

    def _initiatives(self, page: Sequence[str], logits: Logits) -> tuple[Initiative, ...]:
        calibration, chances = self.card.calibration, self.chances(logits)
        kept = best_spans(chances, calibration.initiative_cost)
        spans = kept | doubtful_spans(chances, kept)
        scores = calibration.initiatives(np.array(list(spans.values()))).round(4).tolist()
        return tuple(
            Initiative(
                units=tuple(range(start, end)),
                score=score,
                sdgs=_goals(logits["goals"][start:end]) if self.card.goals else (),
                doubtful=(start, end) not in kept,
            )
            for (start, end), score in zip(spans, scores, strict=True)
            if "".join(page[start:end]).strip()
        )


def _unit_vectors(encoded: list[_Encoded]) -> tuple[np.ndarray, np.ndarray]:
    """Each unit's mean, and its two ends. A long unit has spans in several windows."""
    units, starts, ends = np.array([span for window, _, _ in encoded for span in window.spans]).T
    sums, openings, closings = np.concatenate([parts for _, parts, _ in encoded], axis=1)
    firsts = np.flatnonzero(np.diff(units, prepend=-1))
    means = np.add.reduceat(sums, firsts) / np.add.reduceat(ends - starts, firsts)[:, None]
    lasts = np.append(firsts[1:], len(units)) - 1
    return means.astype(np.float32), np.hstack([openings[firsts], closings[lasts]])


def _unit_tokens(encoded: list[_Encoded]) -> list[np.ndarray]:
    pieces: dict[int, list[np.ndarray]] = {}
    for window, _, tokens in encoded:
        for unit, start, end in window.spans:
            pieces.setdefault(unit, []).append(tokens[start:end])
    return [np.concatenate(parts) for parts in pieces.values()]


def _goals(logits: np.ndarray) -> tuple[int, ...]:
    """The likeliest goal, and a second if it is more likely than not."""
    scores = sigmoid(logits).mean(axis=0)
    first, second = np.argsort(-scores, kind="stable")[:2]
    return tuple(list(SDGS)[i] for i in ((first, second) if scores[second] >= 0.5 else (first,)))
