"""Found initiatives against labelled ones: their spans and their goals, with intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from esglean.evaluation.bootstrap import Estimate, Scores, estimate, resampled_totals, summarise
from esglean.evaluation.spans import (
    FOUND,
    LABELLED,
    shared_units,
    span_counts,
    span_precision_recall_f1,
)
from esglean.pages import Span

GoalsBySpan = Mapping[Span, Sequence[int]]  # of one page


@dataclass(frozen=True, kw_only=True)
class InitiativeScores:
    """`sdg_accuracy` is the share of matched spans whose first goal is among the labelled goals.

    `sdg_support` counts those spans: the found ones that overlap a labelled one with goals.
    """

    min_match: Scores
    exact_match: Scores
    found: int
    sdg_accuracy: Estimate | None
    sdg_support: int


def score_initiatives(
    labelled: Sequence[GoalsBySpan], found: Sequence[GoalsBySpan], reports: Sequence[str]
) -> InitiativeScores:
    """Each argument has an item for each page."""
    pages = list(zip(labelled, found, strict=True))
    counts = np.array([span_counts(list(truth), list(ours)) for truth, ours in pages])
    totals = resampled_totals(counts, reports)
    rates, support = span_precision_recall_f1(totals), totals[:, LABELLED]
    right, matched = resampled_totals(np.array([goal_counts(*page) for page in pages]), reports).T
    gives_goals = any(goals for page in found for goals in page.values())
    judged = int(matched[0]) if gives_goals else 0
    return InitiativeScores(
        min_match=summarise(rates[:, 0], support > 0, support[0]),
        exact_match=summarise(rates[:, 1], support > 0, support[0]),
        found=int(totals[0, FOUND]),
        sdg_accuracy=estimate(right / np.maximum(matched, 1), matched > 0) if judged else None,
        sdg_support=judged,
    )


def goal_counts(labelled: GoalsBySpan, found: GoalsBySpan) -> tuple[int, int]:
    """(right, matched). A span is judged by the one it overlaps most, so length earns nothing."""
    with_goals = [span for span, goals in labelled.items() if goals]
    right = [
        bool(goals) and goals[0] in labelled[with_goals[shared.argmax()]]
        for goals, shared in zip(found.values(), shared_units(list(found), with_goals), strict=True)
        if shared.any()
    ]
    return sum(right), len(right)
