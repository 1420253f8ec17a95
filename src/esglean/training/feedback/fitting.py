"""Fitting a head to decisions. A topic that has none gets no correction."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, hstack
from scipy.special import log_softmax
from sklearn.metrics.pairwise import cosine_similarity

from esglean.models.correction import Correction, Head, kind_logits, topic_logits
from esglean.training.feedback.lessons import KIND, Background, Lessons
from esglean.training.feedback.regression import fit_blocks


@dataclass(frozen=True)
class Priors:
    """Deviations, in logits. `group` is what `Lessons.company` stands for."""

    group: str
    found: tuple[float, ...]
    missed: tuple[float, ...]
    bias_share: float
    page_quirk: float
    company_quirk: float


# Chosen on news that the model had not learnt from. An article has no run of mistakes.
OF_NEWS = Priors("article", (3.0, 7.0, 15.0), (3.0, 6.0), 1.0, 0.0, 0.0)
# These and the rest were chosen on the validation companies.
OF_REPORTS = Priors("company", (0.5, 7.0, 15.0), (0.7, 5.0), 0.3, 1.2, 0.5)
_SLOPE_SHARE = 0.1
_KIND_SCALE = 2.0
_KIND_ANCHORS, _ANCHORS_A_DECISION = 500, 3.0
_ALIKE = (0.6, 0.8)  # between these cosines an anchor lets go


def fit_head(lessons: Lessons, background: Background, priors: Priors = OF_REPORTS) -> Head:
    width, topics = lessons.vectors.shape[1], lessons.topics.shape[1]
    found, missed = Correction.none(width, topics), Correction.none(width, topics)
    kind = Correction.none(width, lessons.kinds.shape[1])
    for question in np.unique(lessons.question):
        own = lessons[lessons.question == question]
        if question == KIND:
            kind.weight[:], kind.bias[:] = background.for_vectors(_kind_weights(own, background))
        else:
            _fit_topic(own, background, question, found, missed, priors)
    return Head(found, missed, kind)


def _fit_topic(
    lessons: Lessons,
    background: Background,
    topic: int,
    found: Correction,
    missed: Correction,
    priors: Priors,
) -> None:
    """Fill in the topic's column.

    Only `found` has a slope and a bias of its own. A queue shows the surest passages first, so
    decisions say little about how many of the rest are relevant.
    """
    chances = lessons.topics[:, [topic]].astype(np.float32)
    logits, points = topic_logits(chances), background.place(lessons.vectors)
    centre = background.centre_of(topic)
    within = np.hstack(
        [points - centre, _SLOPE_SHARE * logits, np.full_like(logits, priors.bias_share)]
    )
    # Mistakes come in runs. What a page or a company explains must not be taken for a rule.
    quirks = hstack(
        [
            priors.page_quirk * _members(lessons.page),
            priors.company_quirk * _members(lessons.company),
        ],
        "csr",
    )
    of_found, of_missed = fit_blocks(
        [chances * within, (1 - chances) * points],
        [priors.found, priors.missed],
        quirks,
        logits[:, 0],
        lessons.answer,
    )
    weight, (slope, bias) = of_found[:-2], of_found[-2:]
    found.weight[:, topic], found.bias[topic] = background.for_vectors(weight)
    found.bias[topic] += priors.bias_share * bias - centre @ weight
    found.slope[topic] = _SLOPE_SHARE * slope
    missed.weight[:, topic], missed.bias[topic] = background.for_vectors(of_missed)


def _members(groups: np.ndarray) -> csr_matrix:
    _, columns = np.unique(groups, return_inverse=True)
    return csr_matrix((np.ones(len(groups)), (np.arange(len(groups)), columns)))


def _kind_weights(lessons: Lessons, background: Background) -> np.ndarray:
    """People state a kind mostly where the model is wrong, so alone these decisions would teach
    that it always is. Units of the background anchor it, each to the scores that it has.
    """
    every = slice(None, None, -(-len(background.points) // _KIND_ANCHORS))
    anchors, count = background.kinds[every], lessons.kinds.shape[1]
    decided, held = background.place(lessons.vectors), background.points[every]
    points = _KIND_SCALE * np.vstack([decided, held])
    logits = kind_logits(np.vstack([lessons.kinds, anchors]))
    # An anchor that is much like a decided unit would only contradict the decision.
    likeness = cosine_similarity(held, decided).max(axis=1, keepdims=True)
    grip = np.interp(likeness, _ALIKE, (_ANCHORS_A_DECISION * len(lessons) / len(anchors), 0))
    targets = np.vstack([np.eye(count)[lessons.answer], grip * anchors])

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(logits + points @ flat.reshape(-1, count).astype(np.float32), axis=1)
        errors = np.exp(logs) * targets.sum(axis=1, keepdims=True) - targets
        gradient = flat + (points.T @ errors.astype(np.float32)).ravel()
        return flat @ flat / 2 - (targets * logs).sum(), gradient

    start, options = np.zeros(points.shape[1] * count), {"ftol": 1e-6, "maxiter": 300}
    best = minimize(cost, start, jac=True, method="L-BFGS-B", options=options)
    return np.asarray(_KIND_SCALE * best.x.reshape(-1, count))
