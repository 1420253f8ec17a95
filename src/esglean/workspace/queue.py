"""What to review next."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import get_args

import numpy as np

from esglean.errors import UsageError
from esglean.training.feedback import leads
from esglean.workspace import decisions, doubts
from esglean.workspace.database import listed
from esglean.workspace.own.mixing import keyword_column, mixed
from esglean.workspace.passages import passages_by_id
from esglean.workspace.readings import PLACE_BITS, id_range, passage_id, place_of
from esglean.workspace.records import Disagreement, Order, Passage, QueueItem, Show
from esglean.workspace.scope import Scope
from esglean.workspace.scores import RANKED_FROM, SCALE, View
from esglean.workspace.tally import is_rough

MAX_ITEMS = 10_000

# An order is the score that comes first. Others follow by their distance from it.
_FIRST_SCORES = {"confident": SCALE, "uncertain": SCALE // 2, "nearby": SCALE}
_FEW_COLUMNS = 200  # are quicker to read whole than to pick out of the library's index

_PROSE = {"sentence", "bullet"}

_Ranked = tuple[int, int, str, int]  # the distance, the passage, the topic and the score
_SAME = "{0}.unit = {1}.unit AND {0}.question = 'topic' AND {0}.topic = {1}.topic"
_UNDECIDED = f"NOT EXISTS (SELECT 1 FROM verdicts v WHERE {_SAME.format('v', 'item')})"
_NOT_MINE = (
    f"NOT EXISTS (SELECT 1 FROM opinions o WHERE {_SAME.format('o', 'item')} "
    "AND reviewer = :reviewer)"
)
_SEEN_BEFORE = {
    "skipped": f"opinions item WHERE reviewer = :reviewer AND answer = 'skip' AND {_UNDECIDED}",
    "others": f"verdicts item WHERE {_NOT_MINE}",
    "disputed": "verdicts item WHERE disputed",
}


def next_items(
    view: View, scope: Scope, order: Order, show: Show, reviewer: str, limit: int
) -> list[QueueItem]:
    for name, value, known in (("order", order, get_args(Order)), ("show", show, get_args(Show))):
        if value not in known:
            raise UsageError(f"Unknown {name} '{value}'. Use one of: {', '.join(known)}.")
    if not 1 <= limit <= MAX_ITEMS:
        raise UsageError(f"The limit is {limit}. Give a number from 1 to {MAX_ITEMS:,}.")
    if show == "doubted":
        return doubts.next_items(view, scope, limit)
    first = _FIRST_SCORES[order]
    topics = [topic for topic in scope.topics or view.card.topics if topic in view.card.topics]
    if show != "new":
        ranked = sorted(_seen_before(view, scope, first, show, reviewer))[:limit]
    else:
        is_small = len(topics) * len(scope.readings) <= _FEW_COLUMNS
        ranked = [] if is_small else _from_index(view, scope, topics, first, reviewer, limit)
        if len(ranked) < limit:  # the index holds no low scores
            ranked = sorted(_from_columns(view, scope, topics, first, reviewer, limit))[:limit]
        if order == "confident" and not view.flagging.is_default:
            ranked = _flagged_first(view, scope, topics, ranked, reviewer, limit)
        if order == "nearby":
            near = {one[1:3]: one for one in _near_leads(view, scope, topics, reviewer)}
            ranked = sorted(({one[1:3]: one for one in ranked} | near).values())[:limit]
        for topic in {one[2] for one in ranked if _has_keywords(view, one[2])}:
            ranked = _against_bias(view, scope, ranked, topic, first, reviewer)
    passages = passages_by_id(view, {passage for _, passage, _, _ in ranked})
    rough = {topic for topic in {one[2] for one in ranked} if is_rough(view, topic)}
    return [
        QueueItem(
            passage=passages[passage],
            topic=topic,
            score=score / SCALE,
            has_keyword=_has_keyword(view, topic, passage),
            rough=topic in rough,
        )
        for _, passage, topic, score in ranked
    ]


def disagreements(view: View, limit: int) -> list[Disagreement]:
    """The latest first. A disputed initiative stands once, at its first passage."""
    rows = view.db.execute(
        f"SELECT min(unit), question, topic FROM verdicts item WHERE disputed "
        f"AND {Scope.of(view).holds('unit')} GROUP BY decision ORDER BY decision DESC LIMIT ?",
        (limit,),
    ).fetchall()
    passages = passages_by_id(view, [row[0] for row in rows])
    standing = (
        "number IN (SELECT decision FROM opinions "
        "WHERE (unit, question, topic) = (?, ?, ?) AND answer != 'skip')"
    )
    return [
        Disagreement(
            passage=passages[unit],
            question=question,
            topic=topic or None,
            decisions=tuple(decisions.where(view.db, standing, unit, question, topic)),
        )
        for unit, question, topic in rows
    ]


def copies_among(found: Iterable[Passage], passage: Passage, topic: str) -> list[Passage]:
    """Those with the very same words that are not reviewed, and so can share its decision.

    A row or a heading has none: its meaning lies in what stands around it.
    """
    text = passage.unit.text.split()
    return [
        one
        for one in found
        if one.id != passage.id
        and one.unit.text.split() == text
        and {one.unit.role, passage.unit.role} <= _PROSE
        and topic not in one.verdicts
    ]


def _has_keywords(view: View, topic: str) -> bool:
    return topic in view.own and view.own[topic].has_keywords


def _has_keyword(view: View, topic: str, passage: int) -> bool | None:
    if not _has_keywords(view, topic):
        return None
    return bool(view.numbers_of(keyword_column(topic), np.array([passage]))[0])


def _against_bias(
    view: View, scope: Scope, ranked: list[_Ranked], topic: str, first: int, reviewer: str
) -> list[_Ranked]:
    """The topic keeps its places in the queue. Some go to passages without its keywords."""
    its = {one[1]: one for one in ranked if one[2] == topic}
    found = _from_columns(view, scope, [topic], first, reviewer, len(its), without_keywords=True)
    without = {one[1]: one for one in sorted(found)[: len(its)]}
    query = "SELECT count(*) FROM opinions WHERE question = 'topic' AND topic = ? AND reviewer = ?"
    (seen,) = view.db.execute(query, (topic, reviewer)).fetchone()
    order = map((without | its).__getitem__, mixed(list(its), list(without), seen))
    return [next(order) if one[2] == topic else one for one in ranked]


def _from_index(
    view: View, scope: Scope, topics: Sequence[str], first: int, reviewer: str, limit: int
) -> list[_Ranked]:
    """Walks each topic's scores away from `first`, no further than the best found so far."""
    walk = (
        "SELECT abs(score - :first), unit, topic, score FROM cache.ranked item "
        f"WHERE topic = :topic AND {{}} AND {scope.holds('unit')} "
        f"AND {_UNDECIDED} AND {_NOT_MINE} ORDER BY {{}} LIMIT :limit"
    )
    ways = [walk.format("score BETWEEN :first - :reach AND :first", "score DESC, unit")]
    if first < SCALE:
        ways.append(walk.format("score BETWEEN :first + 1 AND :first + :reach", "score, unit DESC"))
    best: list[_Ranked] = []
    for topic in topics:
        for way in ways:
            reach = best[-1][0] if len(best) == limit else first - RANKED_FROM
            values = {"first": first, "reach": reach, "limit": limit}
            rows = view.db.execute(way, values | {"topic": topic, "reviewer": reviewer})
            best = sorted([*best, *map(tuple, rows)])[:limit]
    return best


def _from_columns(
    view: View,
    scope: Scope,
    topics: Sequence[str],
    first: int,
    reviewer: str,
    limit: int,
    without_keywords: bool = False,
) -> Iterator[_Ranked]:
    done: dict[tuple[int, str], list[int]] = {}
    for reading in scope.readings:
        rows = view.db.execute(
            "SELECT unit, topic FROM opinions WHERE unit BETWEEN ? AND ? AND question = 'topic' "
            "AND (answer != 'skip' OR reviewer = ?)",
            (*id_range(reading), reviewer),
        )
        for unit, topic in rows:
            done.setdefault((reading, topic), []).append(place_of(unit))
    for topic in topics:
        if without_keywords:
            for reading, matched in view.columns(keyword_column(topic), scope.readings):
                done.setdefault((reading, topic), []).extend(np.flatnonzero(matched).tolist())
        for reading, column in view.columns(topic, scope.readings):
            keys = np.abs(column.astype(np.int64) - first) << PLACE_BITS | np.arange(len(column))
            keys = np.delete(keys, done.get((reading, topic), []))
            for key in (np.partition(keys, limit)[:limit] if len(keys) > limit else keys).tolist():
                place = place_of(key)
                yield key >> PLACE_BITS, passage_id(reading, place), topic, int(column[place])


def _flagged_first(
    view: View, scope: Scope, topics: Sequence[str], best: list[_Ranked], reviewer: str, limit: int
) -> list[_Ranked]:
    """A low score that a target flags comes before another topic's higher, unflagged one."""
    least = {topic: view.flagging.rule(topic).least for topic in topics}
    if len(set(least.values())) < 2 or all(score >= least[topic] for *_, topic, score in best):
        return best
    more: set[_Ranked] = set()
    for topic in (topic for topic in topics if least[topic] <= best[-1][3]):
        indexed = _from_index(view, scope, [topic], SCALE, reviewer, limit)
        is_all = len(indexed) == limit or least[topic] >= RANKED_FROM
        more.update(
            indexed if is_all else _from_columns(view, scope, [topic], SCALE, reviewer, limit)
        )
    return sorted(
        (distance + SCALE * (score < least[topic]), passage, topic, score)
        for distance, passage, topic, score in more.union(best)
    )[:limit]


def _near_leads(
    view: View, scope: Scope, topics: Sequence[str], reviewer: str
) -> Iterator[_Ranked]:
    rows = view.db.execute(
        f"""WITH lead AS (
            SELECT unit, v.topic, score FROM verdicts v JOIN decisions ON number = decision
            WHERE v.question = 'topic' AND v.topic IN (SELECT value FROM json_each(:topics))
            AND v.answer = 'accept' AND score < {leads.DOUBTED_BELOW} AND {scope.holds("unit")}
            ORDER BY decision DESC LIMIT {leads.MOST_LEADS}
        ), item AS (
            SELECT topic, near.id AS unit, min(score) AS score
            FROM lead CROSS JOIN units own ON own.id = unit CROSS JOIN units near
            ON near.id BETWEEN unit - {leads.REACH} AND unit + {leads.REACH}
            WHERE +near.page IS own.page AND +near.id >> 20 = unit >> 20 GROUP BY 1, 2
        ) SELECT * FROM item WHERE {_UNDECIDED} AND {_NOT_MINE} ORDER BY 1, 2""",
        {"topics": listed(topics), "reviewer": reviewer},
    )
    for topic, its in groupby(rows.fetchall(), itemgetter(0)):
        _, units, lead_scores = zip(*its, strict=True)
        scores = view.numbers_of(topic, np.array(units))
        raised = np.rint(SCALE * leads.lifted(scores / SCALE, np.array(lead_scores))).astype(int)
        for unit, score, better in zip(units, scores.tolist(), raised.tolist(), strict=True):
            yield SCALE - better, unit, topic, score


def _seen_before(
    view: View, scope: Scope, first: int, show: Show, reviewer: str
) -> Iterator[_Ranked]:
    rows = view.db.execute(
        f"SELECT topic, unit FROM {_SEEN_BEFORE[show]} AND question = 'topic' "
        f"AND {scope.holds('unit')}",
        {"reviewer": reviewer},
    )
    by_topic: dict[str, list[int]] = {}
    for topic, unit in rows:
        if topic in scope.topics or not scope.topics:
            by_topic.setdefault(topic, []).append(unit)
    for topic, units in by_topic.items():
        scores = view.numbers_of(topic, np.sort(units)).tolist()
        for unit, score in zip(sorted(units), scores, strict=True):
            yield abs(score - first), unit, topic, score
