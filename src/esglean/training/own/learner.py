"""A logistic regression whose prior is the topic's definition.

The definition gives a first score: nearness to its vector and to its words, and the cues.
Decisions reweigh those, and add weights for single words and directions.
They come from the top of the queue, so a sample of the library holds the rest of it down.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from esglean.training.own.features import Features, joined, neighbour_mixture

SAMPLE_UNITS = 3000

# Chosen on the validation companies.
_SHRINKAGE = 30  # mean variances are added to each, so only the largest directions are damped
_FIRST_WEIGHTS = np.array([0.8, 0.1, 2.0, 0.3, -1.0])  # the vector, the words, and the cues
_CUE_SPREAD = np.array([0.3, 0.3, 1.0, 0.2, 1.0])
_OFFSET_SPREAD, _VECTOR_SPREAD, _WORD_SPREAD = 1.0, 5.0, 14.0
_SAMPLE_WEIGHT = 0.2  # of a sampled unit, against a decision

_HIT_SHARE, _FEW_HITS = 0.5, 3
_USUAL_SHARE, _LEAST_SHARE = 0.007, 0.0015  # of a library, that is taken to be on a topic
_FOR_EACH_HIT = 1.3  # relevant units, since keywords miss some
_FIRST_CEILING, _LAST_CEILING, _DECISIONS_A_LOGIT = 3.0, 8.0, 25


@dataclass(frozen=True)
class Space:
    """How the library varies. In it, a direction or a word that is everywhere counts for little."""

    mean: np.ndarray
    whitening: np.ndarray
    rarity: np.ndarray

    @classmethod
    def of(cls, sample: Features, counts: np.ndarray, total: int) -> "Space":
        """`counts` says, for each term, in how many of `total` units it stands."""
        mean = sample.vectors.mean(axis=0)
        centred = sample.vectors - mean
        variances, axes = np.linalg.eigh(centred.T @ centred / len(sample))
        variances = variances.clip(0) + 1e-9
        scales = (variances + _SHRINKAGE * variances.mean()) ** -0.5
        scales /= np.sqrt(variances @ scales**2)
        rarity = np.log((total + 1) / (counts + 1)).clip(max=9) / np.log(min(total + 1, 1000))
        return cls(mean, (axes * scales).astype(np.float32), rarity.astype(np.float32))


@dataclass(frozen=True)
class Wording:
    """The definition, as the model and the word counts see it."""

    description: Features
    examples: Features
    others: np.ndarray  # the mean vector of other topics' descriptions: what any one sounds like
    has_keywords: bool


@dataclass(frozen=True)
class TopicHead:
    """Logits approach the `ceiling` and never reach it: few decisions give no certainty."""

    vector: np.ndarray
    words: np.ndarray
    cues: np.ndarray
    offset: np.ndarray
    ceiling: np.ndarray

    def scores(self, units: Features, pages: np.ndarray) -> np.ndarray:
        alone = np.einsum("ij,j->i", units.vectors, self.vector) + units.words @ self.words
        logits = neighbour_mixture(pages) @ alone + units.cues @ self.cues + self.offset
        return np.asarray(expit(logits / (1 + logits.clip(0) / self.ceiling)))


def fit_topic(
    wording: Wording,
    space: Space,
    sample: Features,
    is_open: np.ndarray,
    hits: Features,
    decided: Features,
    accepted: np.ndarray,
) -> TopicHead:
    """`is_open` marks the undecided units of the `sample`. `hits` are some with a keyword."""
    direction, terms = _first_weights(wording, space, sample, hits)
    taught = joined([decided, wording.examples])
    units = joined([taught, sample])
    vectors = units.vectors - space.mean
    cues = np.column_stack([vectors @ direction, units.words @ terms, units.cues])
    first = cues @ _FIRST_WEIGHTS
    by_keywords = max(_FOR_EACH_HIT * sample.cues[:, 0].mean(), _LEAST_SHARE)
    share = by_keywords if wording.has_keywords else _USUAL_SHARE
    offset = _offset_for(first[len(taught) :], share)
    if not len(decided):
        weights = _FIRST_WEIGHTS
        return _head(weights[0] * direction, weights[1] * terms, weights[2:], offset, space, 0)
    presumed = expit(first + offset)[len(taught) :]
    answers = np.concatenate([accepted, np.ones(len(wording.examples)), presumed])
    counts = np.append(np.ones(len(taught)), _SAMPLE_WEIGHT * is_open)
    known = np.unique(taught.words.indices)  # a word that no decided unit has stays as it was
    word_scales = _WORD_SPREAD * space.rarity[known]
    dense = np.column_stack(
        [
            vectors @ space.whitening * _VECTOR_SPREAD,
            cues * _CUE_SPREAD,
            np.full(len(units), _OFFSET_SPREAD),
        ]
    ).astype(np.float32)
    words = units.words[:, known].multiply(word_scales).tocsr()
    learnt, word_weights = _regress(dense, words, first + offset, answers, counts)
    turn, shifts, lift = np.split(learnt, [len(space.mean), -1])
    weights = _FIRST_WEIGHTS + _CUE_SPREAD * shifts
    terms = weights[1] * terms
    terms[known] += word_scales * word_weights
    direction = weights[0] * direction + space.whitening @ turn * _VECTOR_SPREAD
    offset += _OFFSET_SPREAD * lift[0]
    return _head(direction, terms, weights[2:], offset, space, len(decided))


def _first_weights(
    wording: Wording, space: Space, sample: Features, hits: Features
) -> tuple[np.ndarray, np.ndarray]:
    """Weights for vectors and for words, each scaled so that its scores have a spread of 1."""

    def towards(vectors: np.ndarray, origin: np.ndarray) -> np.ndarray:
        whitened = (vectors.mean(axis=0) - origin) @ space.whitening
        return np.asarray(whitened / max(np.linalg.norm(whitened), 1e-9))

    aim = towards(wording.description.vectors, wording.others)
    if len(wording.examples):
        aim += towards(wording.examples.vectors, space.mean)
    if len(hits):  # what the keywords find leads to passages that say the same without them
        aim += _HIT_SHARE * len(hits) / (len(hits) + _FEW_HITS) * towards(hits.vectors, space.mean)
    direction = space.whitening @ aim
    said = wording.description.words.sum(axis=0)
    if len(wording.examples):
        said = said + wording.examples.words.mean(axis=0)
    terms = np.asarray(said).ravel() * space.rarity**2
    spreads = (sample.vectors @ direction).std(), (sample.words @ terms).std()
    return direction / max(spreads[0], 1e-3), terms / max(spreads[1], 1e-3)


def _offset_for(logits: np.ndarray, share: float) -> float:
    """The offset at which the scores' mean is `share`."""
    offsets = np.linspace(-14, -2, 61)
    means = expit(logits + offsets[:, None]).mean(axis=1)
    return float(np.interp(share, means, offsets))


def _regress(
    dense: np.ndarray, words: csr_matrix, start: np.ndarray, answers: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What to add to the logits `start`, with a standard normal prior on every weight."""
    width = dense.shape[1]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = start + dense @ weights[:width].astype(np.float32) + words @ weights[width:]
        errors = (counts * (expit(logits) - answers)).astype(np.float32)
        value = counts @ (np.logaddexp(0, logits) - answers * logits) + weights @ weights / 2
        return value, np.concatenate([errors @ dense, words.T @ errors]) + weights

    zeros = np.zeros(width + words.shape[1])
    best = minimize(loss, zeros, jac=True, method="L-BFGS-B", options={"ftol": 1e-5}).x
    return best[:width], best[width:]


def _head(
    direction: np.ndarray,
    terms: np.ndarray,
    cues: np.ndarray,
    offset: float,
    space: Space,
    decisions: int,
) -> TopicHead:
    ceiling = min(_FIRST_CEILING + decisions / _DECISIONS_A_LOGIT, _LAST_CEILING)
    parts = direction, terms, cues, offset - space.mean @ direction, ceiling
    return TopicHead(*(np.asarray(part, np.float32) for part in parts))
