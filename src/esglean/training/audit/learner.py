"""A learner quick enough to be fitted once for each fold: ridge regression on TF-IDF in context.

It has the lexical model's features, and fits all topics at once.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import nnls
from scipy.sparse.linalg import LinearOperator, aslinearoperator, cg

from esglean.models.lexical import vectoriser
from esglean.progress import Progress, silent, tracked

_MAX_TERMS = 50_000
_NEIGHBOUR_WEIGHT, _PAGE_WEIGHT = 0.3, 1.0
_PENALTY = 3.0
_TOLERANCE, _MOST_STEPS = 0.03, 40


def words_of(texts: Sequence[str]) -> sparse.csr_matrix:
    """A row for each text. No label is used, so all folds can share it."""
    tfidf = vectoriser(min_df=2, max_features=_MAX_TERMS)
    try:
        return tfidf.fit_transform(texts)
    except ValueError:  # no word occurs twice
        return sparse.csr_matrix((len(texts), 1), dtype=np.float32)


def in_context(words: sparse.csr_matrix, pages: np.ndarray) -> LinearOperator:
    """As `page_mixture`, but not multiplied out: that would give each row its whole page's words.

    `pages` has each unit's page number.
    """
    count = len(pages)
    _, page, sizes = np.unique(pages, return_inverse=True, return_counts=True)
    beside = _NEIGHBOUR_WEIGHT * (page[1:] == page[:-1])
    near = sparse.diags([beside, np.ones(count), beside], [-1, 0, 1], shape=(count, count))
    members = sparse.csr_matrix((np.sqrt(_PAGE_WEIGHT / sizes[page]), (np.arange(count), page)))
    own, close, on_page = (
        aslinearoperator(one.tocsr().astype(np.float32)) for one in (words, near, members)
    )
    return (close + on_page @ on_page.H) @ own


def fit_ridge(
    features: LinearOperator, given: np.ndarray, known: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Weights and biases, with a column for each topic, from the `known` pairs."""
    counted = known.astype(np.float32)
    shares = counted / np.maximum(counted.sum(axis=0), 1)
    shape, transposed = (features.shape[1], given.shape[1]), features.H

    def mean(values: np.ndarray) -> np.ndarray:
        return np.asarray(np.einsum("ut,ut->t", shares, values))

    def pulled(values: np.ndarray) -> np.ndarray:
        return np.asarray(transposed.matmat((values - mean(values)) * counted).ravel())

    def normal(flat: np.ndarray) -> np.ndarray:
        return np.asarray(pulled(features.matmat(flat.reshape(shape))) + _PENALTY * flat)

    # On one scale, so that the solver does not stop before the rare topics are fitted.
    targets = given.astype(np.float32)
    pull = pulled(targets).reshape(shape)
    scale = np.maximum(np.linalg.norm(pull, axis=0), 1e-6)
    system = LinearOperator((pull.size, pull.size), normal, dtype=np.float32)
    flat, _ = cg(system, (pull / scale).ravel(), rtol=_TOLERANCE, maxiter=_MOST_STEPS)
    weights = flat.reshape(shape) * scale
    return weights, mean(targets - features.matmat(weights))


def as_logits(outputs: np.ndarray) -> np.ndarray:
    """Ridge gives rough probabilities that stray below 0. This bends them to suit Platt scaling."""
    return np.asarray(3 * np.arcsinh(20 * outputs.astype(np.float64)) - 8)


def out_of_fold(
    words: sparse.csr_matrix,
    pages: np.ndarray,
    given: np.ndarray,
    known: np.ndarray,
    folds: Sequence[np.ndarray],
    progress: Progress = silent,
) -> list[np.ndarray]:
    """What each unit's own words say, and what its context says, by a fit to the other folds."""
    whole, own = np.zeros((2, *given.shape))
    for held in tracked(folds, len(folds), "Auditing", progress):
        rest = np.setdiff1d(np.arange(len(given)), held)
        if rest.size:
            weights, bias = fit_ridge(
                in_context(words[rest], pages[rest]), given[rest], known[rest]
            )
            whole[held] = in_context(words[held], pages[held]).matmat(weights) + bias
            own[held] = words[held] @ weights
    return [own, whole - own]


def blended(parts: Sequence[np.ndarray], given: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Their sum, with the one weight for each part that fits the labels best.

    Where pages mix subjects, a plain unit would otherwise seem to lack its neighbours' topic.
    """
    counts = np.maximum(known.sum(axis=0), 1)
    prior = given.sum(axis=0, where=known) / counts
    centred = np.stack([part - part.sum(axis=0, where=known) / counts for part in parts], axis=-1)
    shares, _ = nnls(centred[known], (given - prior)[known])
    return np.asarray(prior + centred @ shares)
