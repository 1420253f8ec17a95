"""Fitting the kernel member."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import solve

from esglean.errors import ModelError
from esglean.models.kernel import nearness
from esglean.models.lexical import vectoriser
from esglean.models.news import SINGLE
from esglean.training.news.items import Item, targets_of
from esglean.training.news.settings import News

MOST_TEXTS = 20_000  # it compares each two, in memory


def fit_kernel(
    items: Sequence[Item], vectors: np.ndarray | None, settings: News
) -> tuple[list[str], dict[str, np.ndarray]]:
    """The terms and weights of a `KernelMember`."""
    tfidf = vectoriser(max_features=settings.max_terms)
    try:
        words = tfidf.fit_transform([item.text for item in items])
    except ValueError as error:
        raise ModelError(
            "The training texts hold no word. Check which columns they are in."
        ) from error
    targets = targets_of(items, settings.head == SINGLE, settings.lesser_issues)
    shares = np.array([item.share for item in items], dtype=np.float32)
    likeness = (words @ words.T).toarray()
    if vectors is not None:
        likeness += nearness(vectors @ vectors.T)
    likeness[np.diag_indices(len(items))] += settings.kernel_penalty / shares
    bias = np.average(targets, axis=0, weights=shares)
    votes = solve(likeness, targets - bias, assume_a="pos", overwrite_a=True)
    weights = {"idf": tfidf.idf_, "bias": bias, "terms": (words.T @ votes).astype(np.float16)}
    if vectors is not None:
        weights |= {"vectors": vectors.astype(np.float16), "votes": votes}
    named = {f"kernel.{name}": np.ascontiguousarray(values) for name, values in weights.items()}
    return list(tfidf.get_feature_names_out()), named
