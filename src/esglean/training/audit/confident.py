"""Confident Learning (Northcutt, Jiang and Chuang, 2021), each topic against the rest.

`given`, `scores` and `known` have a row for each unit and a column for each topic. The scores must
come from a model that did not learn from that unit. Pairs that are not `known` count nowhere.
Along an axis of classes, 0 is no and 1 is yes.
"""

import numpy as np

_ROUNDING = 1e-9  # the mean of equal scores may come out a hair above them
_SLACK = 0.2  # the share of the way from certainty to a class's prior at which a score is sure


def label_counts(given: np.ndarray, known: np.ndarray) -> np.ndarray:
    """[topic, class]."""
    return np.stack([(known & ~given).sum(axis=0), (known & given).sum(axis=0)], axis=1)


def self_confidence(given: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The probability of the label that was given. The lowest is the likeliest to be wrong."""
    return np.where(given, scores, 1 - scores)


def class_thresholds(given: np.ndarray, scores: np.ndarray, known: np.ndarray) -> np.ndarray:
    """[topic, class]: the mean self-confidence. No score reaches that of a class without labels."""
    confidence = self_confidence(given, scores.astype(np.float64))
    sums = np.stack([confidence.sum(axis=0, where=known & side) for side in (~given, given)], 1)
    counts = label_counts(given, known)
    return np.where(counts > 0, sums / np.maximum(counts, 1), np.inf)


def capped(thresholds: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Not in the paper. In an easy topic the mean is so high that a plain slip may not reach it."""
    priors = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return np.where(counts > 0, np.minimum(thresholds, 1 - _SLACK * (1 - priors)), np.inf)


def confident_joint(
    given: np.ndarray, scores: np.ndarray, known: np.ndarray, thresholds: np.ndarray
) -> np.ndarray:
    """[topic, given class, true class]: counts of the units that reach a class's threshold.

    One that reaches both counts for the likelier class.
    """
    for_no, for_yes = (thresholds - _ROUNDING).T
    scores = scores.astype(np.float64)
    reaches_no, reaches_yes = 1 - scores >= for_no, scores >= for_yes
    yes = reaches_yes & (~reaches_no | (scores > 0.5))
    return np.stack([label_counts(given, known & true) for true in (reaches_no & ~yes, yes)], 2)


def calibrated_joint(joint: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each row scaled up to its class's `label_counts`. Over its sum, the joint distribution.

    A class of which no unit was counted is taken to be labelled rightly.
    """
    counted = np.where(joint.any(axis=2, keepdims=True), joint, np.eye(2))
    return np.asarray(counted / counted.sum(axis=2, keepdims=True) * counts[..., None])


def estimated_errors(given: np.ndarray, scores: np.ndarray, known: np.ndarray) -> np.ndarray:
    """[topic, given class]: how many labels are wrong, by the calibrated joint."""
    counts = label_counts(given, known)
    thresholds = capped(class_thresholds(given, scores, known), counts)
    joint = calibrated_joint(confident_joint(given, scores, known, thresholds), counts)
    return np.asarray(np.rint(joint[:, [0, 1], [1, 0]]).astype(int))


def doubted(given: np.ndarray, scores: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Pruning by probability: of each class, the least likely labels, as many as are wrong.

    A label that its own score favours is never doubted.
    """
    confidence, errors = self_confidence(given, scores), estimated_errors(given, scores, known)
    doubts = np.zeros(given.shape, dtype=bool)
    for (topic, side), count in np.ndenumerate(errors):
        rows = np.flatnonzero(known[:, topic] & (given[:, topic] == side))
        doubts[rows[np.argsort(confidence[rows, topic], kind="stable")[:count]], topic] = True
    return doubts & (confidence < 0.5)


def ranked(given: np.ndarray, scores: np.ndarray, doubts: np.ndarray) -> np.ndarray:
    """The (unit, topic) of each doubt, the least likely label first."""
    order = np.argsort(self_confidence(given, scores)[doubts], kind="stable")
    return np.asarray(np.argwhere(doubts)[order])
