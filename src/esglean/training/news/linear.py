"""Logistic regression that starts from, and is drawn back to, given weights."""

from typing import Any

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from esglean.errors import ModelError
from esglean.models.lexical import vectoriser
from esglean.models.news import probabilities
from esglean.training.news.settings import News

_BIAS_PENALTY = 0.01  # keeps the bias of an issue with no examples finite


def fit_linear(
    features: Any,
    targets: np.ndarray,
    shares: np.ndarray,
    single: bool,
    penalty: float,
    prior: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Weights as [features, outputs], and biases. `shares` says how much each row counts.

    scikit-learn takes neither a prior nor targets between 0 and 1.
    """
    start = np.zeros((features.shape[1] + 1, targets.shape[1]))
    start[:-1] = 0 if prior is None else prior
    start[-1] = 0 if single else -3
    stiffness = np.append(np.full(features.shape[1], penalty), _BIAS_PENALTY)[:, None]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        moved = flat.reshape(start.shape)
        weights = start + moved
        logits = features @ weights[:-1] + weights[-1]
        if single:
            totals = np.logaddexp.reduce(logits, axis=1)
        else:
            totals = np.logaddexp(0, logits).sum(axis=1)
        value = shares @ (totals - (logits * targets).sum(axis=1))
        errors = (probabilities(logits, single) - targets) * shares[:, None]
        slope = np.vstack([features.T @ errors, errors.sum(axis=0)]) + stiffness * moved
        return float(value + (stiffness * moved**2).sum() / 2), slope.ravel()

    with threadpool_limits(1):  # the products are small, and threads only wait for each other
        options = {"maxiter": 150, "ftol": 1e-6, "maxcor": 5}
        found = minimize(loss, np.zeros(start.size), jac=True, method="L-BFGS-B", options=options)
    weights = (start + found.x.reshape(start.shape)).astype(np.float32)
    return weights[:-1], weights[-1]


def fit_lexical(
    texts: list[str], targets: np.ndarray, settings: News
) -> tuple[list[str], dict[str, np.ndarray]]:
    """The terms and weights of a `LexicalMember`."""
    tfidf = vectoriser(min_df=2, max_features=settings.max_terms)
    try:
        words = tfidf.fit_transform(texts)
    except ValueError as error:
        raise ModelError("No word occurs in two training texts. Label more news.") from error
    single = settings.head == "single"
    weight, bias = fit_linear(words, targets, np.ones(len(texts)), single, settings.lexical_penalty)
    return list(tfidf.get_feature_names_out()), {
        "terms.idf": tfidf.idf_.astype(np.float32),
        "terms.weight": weight.astype(np.float16),
        "terms.bias": bias,
    }
