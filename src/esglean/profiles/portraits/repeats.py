"""Counting an initiative once, however often a company tells of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from esglean.profiles.portraits.likeness import word_vectors
from esglean.profiles.portraits.records import DistinctInitiative, Place
from esglean.workspace.summaries.records import InitiativeSummary, ReportSummary

SAME = 0.16  # high, since a wrong merge hides an initiative: see benchmarks/repeats.py
_ROWS_AT_ONCE = 500


def first_tellings(texts: Sequence[str], least: float = SAME) -> list[int]:
    """For each text, the place of the first that tells of the same thing.

    A text follows only the one earlier text most like it. So a programme's wording may drift from
    year to year, but a passage that names two programmes cannot join them.
    """
    vectors, firsts = word_vectors(texts), list(range(len(texts)))
    for start in range(0, len(texts), _ROWS_AT_ONCE):
        end = min(start + _ROWS_AT_ONCE, len(texts))
        earlier = np.tril((vectors[start:end] @ vectors[:end].T).toarray(), start - 1)
        for row in np.flatnonzero(earlier.max(axis=1) >= least).tolist():
            firsts[start + row] = firsts[int(earlier[row].argmax())]
    return firsts


def distinct(
    reports: Iterable[ReportSummary], found: Mapping[int, Sequence[InitiativeSummary]]
) -> list[DistinctInitiative]:
    """Of one company's reports, in the order in which they were first told."""
    told = [
        (report, one)
        for report in sorted(reports, key=lambda one: (one.year or 0, one.id))
        for one in found.get(report.id, ())
    ]
    groups: dict[int, list[tuple[ReportSummary, InitiativeSummary]]] = {}
    for first, telling in zip(first_tellings([one.text for _, one in told]), told, strict=True):
        groups.setdefault(first, []).append(telling)
    return list(map(_merged, groups.values()))


def _merged(told: Sequence[tuple[ReportSummary, InitiativeSummary]]) -> DistinctInitiative:
    told = sorted(told, key=lambda one: (-(one[0].year or 0), -_trust(one[1])))
    accepted = [one for _, one in told if one.accepted]
    # A reviewer's goals overrule the model's. One odd telling among many adds no goal.
    voters = accepted or [one for _, one in told]
    votes = Counter(goal for one in voters for goal in one.sdgs)
    most = max(votes.values(), default=0)
    topics = Counter(topic for _, one in told for topic in one.topics)
    return DistinctInitiative(
        text=told[0][1].text,
        sdgs=tuple(sorted(goal for goal, count in votes.items() if 2 * count >= most)),
        topics=tuple(topic for topic, _ in topics.most_common()),
        first_year=told[-1][0].year or 0,
        last_year=told[0][0].year or 0,
        score=max(_trust(one) for _, one in told),
        accepted=bool(accepted),
        places=tuple(
            Place.of(report, one.page, one.page_label, one.passages, one.text)
            for report, one in told
        ),
    )


def _trust(one: InitiativeSummary) -> float:
    return 1.0 if one.accepted or one.score is None else one.score
