"""Like initiatives of several companies, gathered around their most typical one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from esglean.profiles.portraits.likeness import centred, word_vectors
from esglean.profiles.portraits.records import DistinctInitiative, InitiativeGroup, Place
from esglean.workspace.database import Store
from esglean.workspace.deeds import meanings

# Likeness is the cosine of the meanings plus that of the words.
ALIKE = 0.7
HAS_IT = 0.6  # lower, so that in doubt a company is not said to lack a thing
MOST_COMPARED = 3000
MOST_GROUPS = 30


def like_initiatives(
    store: Store,
    by_company: Mapping[str, Sequence[DistinctInitiative]],
    unlike: Sequence[Place] = (),
    fewest: int = 1,
    readable: Collection[int] = (),
) -> list[InitiativeGroup]:
    """Those that the most companies have, at least `fewest`, and that are `unlike` those given.

    A group's places in the `readable` reports come first, since the first stands for it.
    """
    each = MOST_COMPARED // max(len(by_company), 1)
    pool = [
        one
        for its in by_company.values()
        for one in sorted(its, key=lambda one: -one.score)[:each]
        if one.sdgs or one.topics
    ]
    if not pool:
        return []
    places = [*(one.places[0] for one in pool), *unlike]
    words = word_vectors([one.text for one in places])
    vectors = centred(meanings(store, [one.passages for one in places]))
    likeness = vectors[: len(pool)] @ vectors.T + (words[: len(pool)] @ words.T).toarray()
    nearest_own = likeness[:, len(pool) :].max(axis=1, initial=0)
    kept = np.flatnonzero(nearest_own < HAS_IT)
    companies = np.unique([places[at].company for at in kept], return_inverse=True)[1]
    trust = np.array([pool[at].score for at in kept])
    gathered = gather(likeness[np.ix_(kept, kept)], companies, trust, fewest)
    return [_group([pool[kept[at]] for at in members], readable) for members in gathered]


def gather(
    likeness: np.ndarray, companies: np.ndarray, trust: np.ndarray, fewest: int
) -> list[list[int]]:
    """Each group's centre, then its nearest of each other company. A company's rows are adjacent.

    Every member is like the centre, so a group cannot stray along a chain of neighbours.
    """
    if not len(companies):
        return []
    near = np.where(likeness >= ALIKE, likeness, 0)
    np.fill_diagonal(near, ALIKE)
    starts = np.flatnonzero(np.diff(companies, prepend=-1))
    best = np.maximum.reduceat(near, starts, axis=1)
    ends, owners = [*starts[1:], len(companies)], np.searchsorted(starts, range(len(near)), "right")
    free, groups = np.ones(len(near), bool), list[list[int]]()
    while free.any() and len(groups) < MOST_GROUPS:
        counts = np.count_nonzero(best, axis=1) * free
        centre = int(np.lexsort((trust + best.sum(axis=1), counts))[-1])
        if counts[centre] < fewest:
            break
        others = [
            int(starts[at] + near[centre, starts[at] : ends[at]].argmax())
            for at in np.argsort(-best[centre], kind="stable")[: counts[centre]]
            if at != owners[centre] - 1
        ]
        groups.append([centre, *others])
        # What is nearly alike goes too, or the next group would say the same again.
        taken = free & (likeness[centre] >= HAS_IT)
        taken[centre] = True
        free &= ~taken
        near[:, taken] = 0
        best = np.maximum.reduceat(near, starts, axis=1)
    return groups


def _group(members: Sequence[DistinctInitiative], readable: Collection[int]) -> InitiativeGroup:
    members = sorted(members, key=lambda one: one.places[0].report not in readable)
    topics = Counter(topic for one in members for topic in one.topics[:1])
    goals = Counter(goal for one in members for goal in one.sdgs)
    return InitiativeGroup(
        topic=max(topics, key=topics.__getitem__, default=None),
        sdgs=tuple(sorted(goal for goal, count in goals.items() if 2 * count >= len(members))),
        places=tuple(one.places[0] for one in members),
    )
