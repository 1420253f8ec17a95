"""One topic's scores and words in the new reports, against those in the reference."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from esglean.evaluation import drift
from esglean.workspace.drift.records import Check, ScoreBand, Shift, WordChange
from esglean.workspace.drift.verdicts import lacking, level_of

# A topic's passages include the doubtful ones: new wording shows first where the model hesitates.
LOWEST_SCORE = 0.1
FEWEST_PASSAGES, MOST_PASSAGES = 3, 30  # of one company on one side
FEWEST_FINDINGS = 20
VOLUME_RATIOS, SCORE_GAPS, DISTANCES = (1.5, 2.0), (0.05, 0.10), (0.05, 0.10)
_EDGES = np.linspace(LOWEST_SCORE, 1, 10).round(2)
_MOST_WORDS, _LISTED_WORDS = 2000, 8
_CLEAR, _LEAST_CHANGE = 1.7, 0.04  # for a listed word: standard deviations, and share of passages
_FEW_COMPANIES = "Too few companies to tell a change from chance."


@dataclass(frozen=True)
class Sample:
    """One company on one side: all its units' scores, and the terms of its `read_places`."""

    company: str
    is_new: bool
    scores: np.ndarray
    passages: Sequence[frozenset[str]]


def read_places(scores: np.ndarray) -> np.ndarray:
    """Which units' words are needed: the topic's passages, or an even spread of them."""
    places = np.flatnonzero(scores >= LOWEST_SCORE)
    count = min(len(places), MOST_PASSAGES)
    return places[np.arange(count) * len(places) // max(count, 1)]


def measure_shift(samples: Sequence[Sample], threshold: float) -> Shift:
    volume = _volume(samples, threshold)
    speaking = [sample for sample in samples if len(sample.passages) >= FEWEST_PASSAGES]
    if (weights := _weights(speaking)) is None:
        few = lacking(
            f"Needs {drift.FEWEST_COMPANIES} companies on each side with {FEWEST_PASSAGES} "
            "passages on the topic."
        )
        return Shift(volume=volume, scores=few, vocabulary=few)

    scores = [sample.scores[sample.scores >= LOWEST_SCORE] for sample in speaking]
    words, shares = _word_shares(speaking)
    rose, fell = _changed_words(weights, words, shares)
    return Shift(
        volume=volume,
        scores=_scores(weights, scores),
        vocabulary=_vocabulary(weights, speaking, shares),
        bands=_bands(weights, scores),
        rose=rose,
        fell=fell,
    )


def _weights(samples: Sequence[Sample]) -> np.ndarray | None:
    is_new = np.array([sample.is_new for sample in samples], dtype=bool)
    if min(is_new.sum(), (~is_new).sum()) < drift.FEWEST_COMPANIES:
        return None
    return drift.contrasts(np.array([sample.company for sample in samples]), is_new)


def _volume(samples: Sequence[Sample], threshold: float) -> Check:
    counts = np.array([(sample.scores >= threshold).sum() for sample in samples])
    if (weights := _weights(samples)) is None:
        return lacking(f"Needs reports of {drift.FEWEST_COMPANIES} companies on each side.")
    if counts.sum() < FEWEST_FINDINGS:
        return lacking(f"Needs {FEWEST_FINDINGS} findings; has {counts.sum()}.")
    rates = 1000 * counts / [len(sample.scores) for sample in samples]
    before, after = map(float, drift.side_means(weights, rates))
    # Roots, so that one report that is all about the topic does not drown the others.
    chance = drift.mean_shift(weights, np.sqrt(rates))
    ratio = max(before, after) / max(min(before, after), 1e-9)
    finding = f"{after:,.1f} findings per 1,000 passages, against {before:,.1f}."
    return _check(chance, ratio, VOLUME_RATIOS, finding, before, after)


def _scores(weights: np.ndarray, scores: list[np.ndarray]) -> Check:
    means = np.array([one.mean() for one in scores])
    before, after = map(float, drift.side_means(weights, means))
    finding = f"The topic's passages score {after:.2f} on average, against {before:.2f}."
    chance = drift.mean_shift(weights, means)
    return _check(chance, abs(after - before), SCORE_GAPS, finding, before, after)


def _vocabulary(weights: np.ndarray, samples: Sequence[Sample], shares: np.ndarray) -> Check:
    if not shares.size:
        return lacking(f"Needs words that {drift.FEWEST_COMPANIES} companies share.")
    companies = np.array([sample.company for sample in samples])
    distance, chance = drift.profile_shift(weights, companies, shares)
    finding = f"The wording differs by {distance:.2f}, where 0 is alike and 1 is unrelated."
    return _check(chance, distance, DISTANCES, finding, 0.0, distance)


def _check(
    chance: drift.Chance,
    size: float,
    sizes: tuple[float, float],
    finding: str,
    expected: float,
    found: float,
) -> Check:
    verdict = level_of(chance, size, sizes)
    if verdict == "too little data":
        finding = f"{finding} {_FEW_COMPANIES}"
    elif verdict == "steady" and size >= sizes[0]:
        finding = f"{finding} That may be chance."
    return Check(verdict=verdict, finding=finding, expected=expected, found=found, p=chance.p)


def _bands(weights: np.ndarray, scores: list[np.ndarray]) -> tuple[ScoreBand, ...]:
    shares = np.array([np.histogram(one, _EDGES)[0] / len(one) for one in scores])
    before, after = (side.tolist() for side in drift.side_means(weights, shares))
    return tuple(
        ScoreBand(low=low, high=high, reference=before[place], new=after[place])
        for place, (low, high) in enumerate(pairwise(_EDGES.tolist()))
    )


def _word_shares(samples: Sequence[Sample]) -> tuple[list[str], np.ndarray]:
    """Only words that several companies use, which leaves out names and house style."""
    counts = [Counter(chain.from_iterable(sample.passages)) for sample in samples]
    used: dict[str, set[str]] = {}
    for sample, counted in zip(samples, counts, strict=True):
        used.setdefault(sample.company, set()).update(counted)
    users = Counter(chain.from_iterable(used.values()))
    shared = sorted((-n, word) for word, n in users.items() if n >= drift.FEWEST_COMPANIES)
    columns = {word: column for column, (_, word) in enumerate(shared[:_MOST_WORDS])}
    shares = np.zeros((len(samples), len(columns)))
    for row, sample, counted in zip(shares, samples, counts, strict=True):
        known = counted.keys() & columns.keys()
        row[[columns[word] for word in known]] = [counted[word] for word in known]
        row /= len(sample.passages)
    return list(columns), shares


def _changed_words(
    weights: np.ndarray, words: list[str], shares: np.ndarray
) -> tuple[tuple[WordChange, ...], tuple[WordChange, ...]]:
    """Those that rose and those that fell: clearly, by much, and in several companies."""
    before, after = drift.side_means(weights, shares)
    clarity = drift.column_shifts(weights, shares)

    def changed(sign: int) -> tuple[WordChange, ...]:
        users = (shares[sign * weights[0] > 0] > 0).sum(axis=0)
        is_clear = (sign * clarity >= _CLEAR) & (users >= drift.FEWEST_COMPANIES)
        is_clear &= sign * (after - before) >= _LEAST_CHANGE
        merit = is_clear * np.abs(clarity) * sign * (np.sqrt(after) - np.sqrt(before))
        return tuple(
            WordChange(word=words[at], reference=float(before[at]), new=float(after[at]))
            for at in np.argsort(-merit, kind="stable")[:_LISTED_WORDS]
            if merit[at] > 0
        )

    return changed(1), changed(-1)
