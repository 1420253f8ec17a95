"""The findings and initiatives of one report that an export asks for."""

from typing import NamedTuple

from esglean.report import InitiativeFinding
from esglean.workspace.exchange.job import Job
from esglean.workspace.exchange.request import is_in
from esglean.workspace.records import Passage, ReviewedInitiative, ReviewedReport, Verdict


class ChosenFinding(NamedTuple):
    passage: Passage
    topic: str
    verdict: Verdict | None


class ChosenInitiative(NamedTuple):
    """`shown` has the number 0 if it was rejected, and the score 1 if a reviewer drew it."""

    reviewed: ReviewedInitiative
    shown: InitiativeFinding


def chosen_findings(job: Job, report: ReviewedReport) -> list[ChosenFinding]:
    """As `analyse` orders them: by topic, best first."""
    rank = {topic: place for place, topic in enumerate(job.topics)}
    found = [
        ChosenFinding(passage, topic, passage.verdicts.get(topic))
        for passage in report.passages
        for topic in {*passage.unit.topics, *passage.verdicts}
        if topic in rank and is_in(job.states, passage.verdicts.get(topic))
    ]
    return sorted(
        found,
        key=lambda one: (
            rank[one.topic],
            -one.passage.unit.scores.get(one.topic, 0),
            one.passage.id,
        ),
    )


def all_initiatives(report: ReviewedReport) -> list[ChosenInitiative]:
    """Numbered without the rejected ones, so that a number means the same in every export."""
    units, numbered, number = {one.id: one.unit for one in report.passages}, [], 0
    for one in report.initiatives:
        stands = one.verdict is None or one.verdict.accepted
        number += stands
        shown = InitiativeFinding(
            number=number * stands,
            score=1.0 if one.score is None else one.score,
            sdgs=one.sdgs,
            units=tuple(units[passage] for passage in one.passages),
        )
        numbered.append(ChosenInitiative(one, shown))
    return numbered


def chosen_initiatives(job: Job, report: ReviewedReport) -> list[ChosenInitiative]:
    return [
        one
        for one in all_initiatives(report)
        if is_in(job.states, one.reviewed.verdict)
        and (not job.topics_narrowed or not job.topics.keys().isdisjoint(one.shown.topics))
    ]
