"""Searching every unit by its words.

FTS5's own ranking visits each match, which takes seconds for a common word in a large library,
and it puts one-word headings first. So the index only lists the matches. The most promising of
them are then read and ranked here.
"""

from collections.abc import Sequence

import numpy as np

from esglean.errors import UsageError
from esglean.taxonomy import KINDS
from esglean.wording import counted
from esglean.workspace import query
from esglean.workspace.database import listed
from esglean.workspace.passages import passages_by_id
from esglean.workspace.readings import PLACE_BITS, id_range
from esglean.workspace.records import Hit, Hits
from esglean.workspace.scope import Scope
from esglean.workspace.scores import BEST, KIND, SCALE, View

MAX_MATCHES = 50_000
RANKED_MATCHES = 300

# So many reports are quicker to search one by one. A plain word is the cheapest to seek again.
_FEW_REPORTS, _PLAIN_WORD_TIMES = 30, 10
_USUAL_WORDS, _FRAGMENT_WORDS = 25, 5


def search(view: View, words: str, scope: Scope, kind: str | None, limit: int, offset: int) -> Hits:
    kind = (kind or "").strip().lower()
    if kind and kind not in KINDS:
        raise UsageError(f"Unknown kind '{kind}'. The kinds are: {', '.join(KINDS)}.")
    if limit < 1 or offset < 0:
        raise UsageError("The limit must be 1 or more, and the offset 0 or more.")
    if not (typed := query.parse(words)):
        return Hits(hits=(), total=0, remark="The search has no letter or digit. Type a word.")
    terms, remarks = query.required(typed), []
    matches = _matches(view, query.all_of(terms), scope, MAX_MATCHES)
    if not len(matches) and (pairs := query.in_pairs(terms)) != terms:
        matches = _matches(view, query.all_of(pairs), scope, MAX_MATCHES)
        if len(matches):
            typed = terms = pairs
            remarks.append(f"Searched as: {' '.join(term.typed for term in terms)}.")
    if len(matches) == MAX_MATCHES:
        remarks.append(
            f"Only the {MAX_MATCHES:,} matches that were added last were considered. "
            "Add a word, a company or a year."
        )
    kept, relevance = _filtered(view, matches, scope.topics, kind)
    if not len(kept):
        remarks.append(_why_none(view, terms, scope, len(matches)))
        return Hits(hits=(), total=0, remark=" ".join(remarks))
    promise = relevance / 2
    if terms[1:]:
        among = Scope(scope.topics, tuple(np.unique(kept >> PLACE_BITS).tolist()), is_whole=False)
        promise += np.isin(kept, _matches(view, query.as_phrase(typed), among, MAX_MATCHES // 10))
    count = max(RANKED_MATCHES, offset + limit)
    chosen = np.arange(len(kept))
    if len(kept) > count:
        chosen = np.argpartition(-promise, count)[:count]
    promises = dict(zip(kept[chosen].tolist(), promise[chosen].tolist(), strict=True))
    hits = _ranked(view, promises, terms, slice(offset, offset + limit))
    return Hits(hits=hits, total=len(kept), remark=" ".join(remarks))


def _matches(view: View, expression: str, scope: Scope, most: int) -> np.ndarray:
    """The latest `most` in rising order."""
    if not scope.readings:
        return np.zeros(0, np.int64)
    is_plain_word = expression.strip('"').isalnum()
    if len(scope.readings) <= _FEW_REPORTS * (_PLAIN_WORD_TIMES if is_plain_word else 1):
        spans, rest = [id_range(reading) for reading in scope.readings], ""
    else:
        spans = [(id_range(scope.readings[0])[0], id_range(scope.readings[-1])[1])]
        within = "true" if scope.is_whole else scope.holds("+rowid")
        rest = f"AND {within} ORDER BY rowid DESC LIMIT {most}"  # backwards is slow to start
    found, room = [np.zeros(0, np.int64)], most
    while spans and room > 0:
        (text,) = view.db.execute(
            "SELECT group_concat(rowid) FROM (SELECT rowid FROM search WHERE search MATCH ? "
            f"AND rowid BETWEEN ? AND ? {rest})",
            (expression, *spans.pop()),
        ).fetchone()
        if text:
            found.append(np.fromstring(text, np.int64, sep=","))
            room -= len(found[-1])
    matches = np.sort(np.concatenate(found))[-most:]
    if len(matches) < most or not scope.is_whole:
        return matches[np.isin(matches >> PLACE_BITS, scope.readings)]
    live = matches[np.isin(matches >> PLACE_BITS, scope.readings)]
    # Units of a report that is being added or removed took the place of others.
    return live if len(live) == most else _matches(view, expression, _exactly(scope), most)


def _exactly(scope: Scope) -> Scope:
    return Scope(scope.topics, scope.readings, is_whole=False)


def _filtered(
    view: View, matches: np.ndarray, topics: Sequence[str], kind: str
) -> tuple[np.ndarray, np.ndarray]:
    """Those of one of the topics and of the kind, and how relevant each is, from 0 to 1."""
    if kind:
        number = view.card.kinds.index(kind) if kind in view.card.kinds else -2
        is_kind = view.numbers_of(KIND, matches, unscored=-1) == number
        _override(view, is_kind, matches, "kind", "", f"value = '\"{kind}\"'")
        matches = matches[is_kind]
    if not topics:
        return matches, view.numbers_of(BEST, matches) / SCALE
    relevance = np.zeros(len(matches))
    for topic in topics:
        scores = view.numbers_of(topic, matches).astype(np.float64)
        if topic in view.card.topics:
            scores = np.where(view.flagging.flags(topic, matches), scores.clip(1), 0)
        _override(view, scores, matches, "topic", topic, f"(answer = 'accept') * {SCALE}")
        relevance = np.maximum(relevance, scores / SCALE)
    return matches[relevance > 0], relevance[relevance > 0]


def _override(
    view: View, values: np.ndarray, matches: np.ndarray, question: str, topic: str, outcome: str
) -> None:
    """Put the reviewers' answers in the place of the model's."""
    rows = view.db.execute(
        f"SELECT unit, {outcome} FROM verdicts WHERE question = ? AND topic = ?", (question, topic)
    )
    units, outcomes = np.array(list(map(tuple, rows)), np.int64).reshape(-1, 2).T
    if len(matches):
        places = np.searchsorted(matches, units).clip(max=len(matches) - 1)
        among = matches[places] == units
        values[places[among]] = outcomes[among]


def _ranked(
    view: View, promises: dict[int, float], terms: Sequence[query.Term], shown: slice
) -> tuple[Hit, ...]:
    rows = view.db.execute(
        "SELECT id, text FROM units WHERE id IN (SELECT value FROM json_each(?))",
        (listed(promises),),
    ).fetchall()
    texts = query.marked([text for _, text in rows], terms)
    marked = dict(zip((id for id, _ in rows), texts, strict=True))
    scores = {id: round(promises[id] + _fit(text, len(terms)), 4) for id, text in marked.items()}
    best = sorted(scores, key=lambda id: (-scores[id], id))[shown]
    passages = passages_by_id(view, best)
    return tuple(
        Hit(
            passage=passages[id],
            score=scores[id],
            marks=query.spans_in(passages[id].unit.text, marked[id]),
        )
        for id in best
    )


def _fit(marked_text: str, term_count: int) -> float:
    """As BM25's term weight, but being shorter than a sentence is no merit."""
    length, frequency = len(marked_text.split()), query.count_marks(marked_text) / term_count
    weight = 2.2 * frequency / (frequency + 0.3 + 0.9 * max(length / _USUAL_WORDS, 1))
    return weight if length >= _FRAGMENT_WORDS else weight / 2


def _why_none(view: View, terms: Sequence[query.Term], scope: Scope, unfiltered: int) -> str:
    if unfiltered:
        have = "has" if unfiltered == 1 else "have"
        return f"{counted(unfiltered, 'passage')} {have} these words, but not that topic or kind."
    if not scope.readings:
        empty = "The library has no report that has been read. Add one."
        return empty if scope.is_whole else "No report fits these filters. Loosen them."
    where = "the library" if scope.is_whole else "these reports"
    absent = [term.typed for term in terms[:20] if not len(_matches(view, str(term), scope, 1))]
    if absent:
        return f"No passage in {where} has {' or '.join(f'“{word}”' for word in absent)}."
    return f"Each word is in {where}, but no passage has them all. Leave one out."
