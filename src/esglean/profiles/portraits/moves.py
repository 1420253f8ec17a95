"""How a company's topics and figures moved since its report before."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from esglean.profiles.comparison.measures import coverage, is_reported
from esglean.profiles.comparison.records import ComparedCompany, ComparedFigure
from esglean.profiles.portraits.phrases import earlier_value
from esglean.profiles.portraits.records import TopicMove
from esglean.wording import counted
from esglean.workspace.summaries.records import Counts, ReportSummary, Summary

LEAST_POINTS = 2  # of coverage
LEAST_ERRORS = 2  # standard errors of the difference between two shares
_UNLIKE_LENGTHS = 2  # times as long
_UNLIKE_FIGURES = 0.3  # between the shares of figures, as of a data sheet and a report

Year = tuple[Mapping[str, Counts], int]  # counts by topic, and the ESG passages in all


class Moves(NamedTuple):
    """As in `Changes`."""

    since: int
    topics: tuple[TopicMove, ...]
    deeds_before: float | None
    deeds_after: float | None
    figures: tuple[ComparedFigure, ...]
    notes: tuple[str, ...]


def moves_of(summary: Summary, row: ComparedCompany, before: Sequence[ReportSummary]) -> Moves:
    earlier, later = (
        (summary.of(*(one.id for one in side)), sum(one.length for one in side))
        for side in (before, row.reports)
    )
    figures = row.figures.values()
    return Moves(
        since=before[0].year or 0,
        topics=tuple(topic_moves(row.topics, earlier, later)),
        deeds_before=deeds_share(earlier[0].values()),
        deeds_after=deeds_share(later[0].values()),
        figures=tuple(one for one in figures if one.value is not None and earlier_value(one)),
        notes=tuple(_doubts(before, row, earlier, later)),
    )


def topic_moves(topics: Iterable[str], earlier: Year, later: Year) -> list[TopicMove]:
    """The largest first."""
    found = [move for topic in topics for move in _moved(topic, earlier, later)]
    return sorted(found, key=lambda one: -abs(one.after - one.before))


def deeds_share(counts: Iterable[Counts]) -> float | None:
    """Over all topics. None if no passage has a kind."""
    balances = [one.balance for one in counts]
    deeds, talk = sum(one.deeds for one in balances), sum(one.talk for one in balances)
    return deeds / (deeds + talk) if deeds + talk else None


def _doubts(
    before: Sequence[ReportSummary], row: ComparedCompany, earlier: Year, later: Year
) -> Iterator[str]:
    """Why the two years may not be comparable."""
    since, lengths, sign = before[0].year, (earlier[1], later[1]), ""
    was, now = (
        sum(one.figure for one in its.values()) / max(sum(one.passages for one in its.values()), 1)
        for its, _ in (earlier, later)
    )
    if max(lengths) > _UNLIKE_LENGTHS * min(lengths):
        had = counted(lengths[0], "ESG passage")
        sign = f"The reports of {since} have {had}, and those of {row.year} have {lengths[1]:,}."
    elif abs(now - was) > _UNLIKE_FIGURES:
        sign = f"Figures are {was:.0%} of the passages of {since}, and {now:.0%} in {row.year}."
    if sign:
        yield (
            f"{sign} They may be different kinds of report, and then what is new or missing says "
            "little of the company."
        )
    if {one.language for one in before}.isdisjoint(one.language for one in row.reports):
        yield "The two years are in different languages, so repeats may not be recognised."


def _moved(topic: str, earlier: Year, later: Year) -> Iterator[TopicMove]:
    counts, lengths = (earlier[0][topic], later[0][topic]), (max(earlier[1], 1), max(later[1], 1))
    passages, accepted = np.array([(one.passages, one.accepted) for one in counts]).T
    covered = coverage(passages, np.array(lengths))
    before, after = covered.tolist()
    pooled = coverage(int(passages.sum()), sum(lengths))
    error = sqrt(pooled * (100 - pooled) * (1 / lengths[0] + 1 / lengths[1]))
    if abs(after - before) < max(LEAST_POINTS, LEAST_ERRORS * error):
        return
    was, still = is_reported(passages, accepted, covered).tolist()
    move: Literal["started", "stopped", "rose", "fell"]
    move = ("rose" if was else "started") if after > before else ("fell" if still else "stopped")
    yield TopicMove(topic=topic, move=move, before=before, after=after)
