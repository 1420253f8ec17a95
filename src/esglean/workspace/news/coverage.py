"""A company's news by issue, beside what its own reports say on each issue's topics."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from esglean.taxonomy import ISSUES
from esglean.workspace.news.articles import articles_by_id, day_of, issues_by_article
from esglean.workspace.news.records import Coverage, Disclosure
from esglean.workspace.news.tagging import NewsView
from esglean.workspace.passages import passages_by_id
from esglean.workspace.readings import id_range, passage_id, reading_of
from esglean.workspace.scores import SCALE, View

_FEWEST_CHARACTERS = 40  # anything shorter is a heading or a label, and says little


def coverage_of(view: View, news: NewsView, company: int, limit: int) -> list[Coverage]:
    """Issues with the most articles first."""
    rows = news.db.execute(
        "SELECT id, date FROM mentions JOIN articles ON id = article WHERE company = ? "
        "ORDER BY date DESC, id",
        (company,),
    )
    dates = {id: day_of(date) for id, date in rows}
    issues = issues_by_article(news, list(dates))
    rows = view.db.execute("SELECT reading, year FROM reports WHERE company = ?", (company,))
    years = {reading: year for reading, year in rows if reading in view.digests}
    on_topic, found = cache(partial(_on_topic, view, list(years))), []
    for code, issue in ISSUES.items():
        if not (ids := [id for id in dates if code in issues[id]]):
            continue
        ranks: dict[int, float] = {}
        for place, topic in enumerate(issue.topics):  # the first is the nearest in meaning
            ranks = {id: score - place / 2 for id, score in on_topic(topic).items()} | ranks
        counts = Counter(years[reading_of(id)] for id in ranks)
        best = sorted(ranks, key=lambda id: (-(years[reading_of(id)] or 0), -ranks[id]))
        shown = passages_by_id(view, best := best[: 3 * limit])
        best.sort(key=lambda id: len(shown[id].unit.text.encode()) < _FEWEST_CHARACTERS)
        disclosure: Disclosure = "reported" if ranks else "silent" if years else "no reports"
        found.append(
            Coverage(
                issue=issue,
                dates=tuple(dates[id] for id in ids),
                articles=tuple(articles_by_id(news, ids[:limit])),
                disclosure=disclosure,
                passage_counts={
                    year: counts[year]
                    for year in sorted({*years.values()}, key=lambda y: -(y or 0))
                },
                passages=tuple(shown[id] for id in best[:limit]),
            )
        )
    return sorted(found, key=lambda one: -len(one.dates))


def _on_topic(view: View, readings: Sequence[int], topic: str) -> dict[int, float]:
    """The passages that are flagged or accepted, with their scores. An accepted one has 1."""
    scores: dict[int, float] = {}
    for reading, column in view.columns(topic, readings):
        ids = passage_id(reading, 0) + np.arange(len(column))
        flags = view.flagging.flags(topic, ids)
        scores |= dict(zip(ids[flags].tolist(), (column[flags] / SCALE).tolist(), strict=True))
    for reading in readings:
        decided = view.db.execute(
            "SELECT unit, answer FROM verdicts "
            "WHERE unit BETWEEN ? AND ? AND question = 'topic' AND topic = ?",
            (*id_range(reading), topic),
        )
        for id, answer in decided:
            scores.pop(id, None)
            if answer == "accept":
                scores[id] = 1.0
    return scores
