"""Counting an initiative once, however often a company tells of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from esglean.profiles.portraits.likeness import word_vectors
from esglean.profiles.portraits.records import DistinctInitiative, Place
from esglean.workspace.summaries.records import InitiativeSummary, ReportSummary

SAME = 0.14  # high, since a wrong merge hides an initiative: see benchmarks/repeats.py
_ROWS_AT_ONCE = 500


def first_tellings(texts: Sequence[str], least: float = SAME) -> list[int]:
    """For each text, the place of the first that tells of the same thing.

    Groups are joined while their texts are alike on average. Following each text's nearest would
    let summaries, which name several programmes, chain them all together.
    """
    if not texts:
        return []
    vectors, firsts = word_vectors(texts), np.arange(len(texts))
    # No group reaches beyond the texts that near pairs link, so each such island is done alone.
    blocks = range(0, len(texts), _ROWS_AT_ONCE)
    near = sparse.vstack([vectors[at : at + _ROWS_AT_ONCE] @ vectors.T >= least for at in blocks])
    islands = connected_components(near, directed=False)[1]
    for island in np.flatnonzero(np.bincount(islands) > 1):
        rows = np.flatnonzero(islands == island)
        apart = squareform(1 - (vectors[rows] @ vectors[rows].T).toarray(), checks=False).clip(0)
        groups = fcluster(linkage(apart, "average"), 1 - least, "distance")
        _, starts, group_of = np.unique(groups, return_index=True, return_inverse=True)
        firsts[rows] = rows[starts[group_of]]
    return list(firsts.tolist())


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
    # A reviewer's goals overrule the model's, and this year's those of earlier years.
    deciding = accepted or [one for report, one in told if report.year == told[0][0].year]
    topics = Counter(topic for _, one in told for topic in one.topics)
    return DistinctInitiative(
        text=told[0][1].text,
        sdgs=tuple(sorted({goal for one in deciding for goal in one.sdgs})),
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
