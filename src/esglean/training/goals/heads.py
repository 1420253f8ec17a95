"""Fitting the goals model's heads to fixed vectors. Nothing here is random."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from esglean.evaluation.metrics import label_matrix
from esglean.models.classifier import Passage, term_values
from esglean.taxonomy import SDGS
from esglean.training.goals.settings import Goals
from esglean.training.goals.sources import Sample

# What one text of each source counts for. The abstracts' and initiatives' goals are often loose.
_TRUST = {
    "written": 6.0,
    "relabelled": 3.0,
    "definitions": 2.0,
    "sentences": 1.0,
    "unrelated": 1.0,
    "initiatives": 0.4,
    "abstracts": 0.25,
}
_NEAR_MISS_WEIGHT = 3.0
_NO_GOAL_WEIGHT = 2.0
_ANCHOR_SOURCES = ("definitions", "written")
_MIN_TEXTS_FOR_A_TERM = 3
_BIAS_SCALE = 10.0  # all but frees the bias from the penalty


def judgements(samples: Sequence[Sample]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The goals, the near misses and the unsure goals, each as [texts, goals]."""
    return (
        label_matrix([sample.goals for sample in samples], list(SDGS)),
        label_matrix([sample.near for sample in samples], list(SDGS)),
        label_matrix([sample.unsure for sample in samples], list(SDGS)),
    )


def fit_heads(
    samples: Sequence[Sample], passages: Sequence[Passage], settings: Goals
) -> dict[str, np.ndarray]:
    """The weights that `passage_logits` reads, in half precision."""
    truth, near, unsure = judgements(samples)
    trust = np.array([_TRUST[sample.source] for sample in samples])[:, None]
    counts = trust * np.where(near, _NEAR_MISS_WEIGHT, 1) * ~unsure
    # Every goal's positives weigh the same in all, so that one threshold suits them all.
    positives = (counts * truth).sum(axis=0).clip(min=1)
    counts *= np.where(truth, positives.mean() / positives, 1)

    vectors = np.array([passage.vector for passage in passages])
    centre = vectors.mean(axis=0)
    idf = _idf(passages)
    terms = _term_matrix(passages, idf)
    bias, dense, lexical = _regression(
        (vectors - centre) * settings.vector_scale, terms * settings.term_scale, truth, counts
    )
    dense *= settings.vector_scale

    has_goal = np.asarray(truth.any(axis=1, keepdims=True))
    is_clear = ~unsure.any(axis=1, keepdims=True)
    gate_counts = trust * np.where(has_goal, 1, _NO_GOAL_WEIGHT * is_clear * _emphasis(samples))
    gate_bias, gate, _ = _regression(vectors - centre, terms[:, :0], has_goal, gate_counts)

    anchors = has_goal[:, 0] & np.isin([sample.source for sample in samples], _ANCHOR_SOURCES)
    weights = {
        "labels.weight": dense,
        "labels.bias": bias - centre @ dense,
        "idf": idf,
        "terms.weight": lexical * settings.term_scale,
        "anchors": vectors[anchors],
        "anchors.labels": truth[anchors],
        "gate.weight": gate[:, 0],
        "gate.bias": gate_bias - centre @ gate,
        "mixture": np.array([settings.nearness_weight, settings.gate_weight]),
        "sentence_penalty": np.array([settings.sentence_penalty]),
    }
    return {name: np.ascontiguousarray(values, np.float16) for name, values in weights.items()}


def _emphasis(samples: Sequence[Sample]) -> np.ndarray:
    """Written texts are the only ones with no goal that come from outside company reports."""
    return np.array([[_NEAR_MISS_WEIGHT if one.source == "written" else 1] for one in samples])


def _idf(passages: Sequence[Passage]) -> np.ndarray:
    texts = np.bincount(np.concatenate([np.unique(passage.ids) for passage in passages]))
    idf = np.log(len(passages) / texts.clip(min=1)) * (texts >= _MIN_TEXTS_FOR_A_TERM)
    return np.asarray(idf.astype(np.float16), np.float32)  # rounded as it will ship


def _term_matrix(passages: Sequence[Passage], idf: np.ndarray) -> sparse.csr_matrix:
    terms, values = zip(*(term_values(passage.ids, idf) for passage in passages), strict=True)
    starts = np.cumsum([0, *map(len, terms)])
    parts = (np.concatenate(values), np.concatenate(terms), starts)
    return sparse.csr_matrix(parts, shape=(len(passages), len(idf)))[:, idf > 0]


def _regression(
    vectors: np.ndarray, terms: sparse.csr_matrix, truth: np.ndarray, counts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Ridge logistic regressions with a weight for each cell, which scikit-learn's lack.

    Returns the biases, the vectors' weights and the terms' weights.
    """
    dense = np.column_stack([np.full(len(vectors), _BIAS_SCALE), vectors])
    width, labels = dense.shape[1], truth.shape[1]

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, labels)
        logits = dense @ weights[:width] + terms @ weights[width:]
        errors = (expit(logits) - truth) * counts
        loss = ((np.logaddexp(0, logits) - truth * logits) * counts).sum()
        return loss + flat @ flat / 2, np.vstack(
            [dense.T @ errors, terms.T @ errors]
        ).ravel() + flat

    start = np.zeros((width + terms.shape[1]) * labels)
    best = minimize(cost, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
    weights = best.x.reshape(-1, labels)
    return weights[0] * _BIAS_SCALE, weights[1:width], weights[width:]
