"""How many passages reviewers accept, against how many the scores of that moment predicted.

The rate alone says little: a queue that starts with the most confident passages falls by itself.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from esglean.evaluation.drift import acceptance_gap, gap_error
from esglean.workspace.drift.records import Check, Interval, Period
from esglean.workspace.drift.verdicts import lacking, level_of

# Passages below this are mostly found by hand, and only to be accepted. They would bias the rate.
LOWEST_SCORE = 0.1
FEWEST_DECISIONS, RECENT_DECISIONS = 20, 50
GAPS = (0.10, 0.20)


@dataclass(frozen=True, slots=True)
class Answer:
    """A standing decision. `is_current` if it was made under the model that is in use."""

    day: date
    company: str
    score: float
    accepted: bool
    is_current: bool = True


def periods_of(answers: Sequence[Answer]) -> tuple[Interval, tuple[Period, ...]]:
    days = [answer.day for answer in answers]
    span = (max(days) - min(days)).days if days else 0
    interval: Interval = "day" if span < 31 else "week" if span < 26 * 7 else "month"
    groups = defaultdict(list)
    for answer in answers:
        groups[_start(answer.day, interval)].append(answer)
    return interval, tuple(_period(start, groups[start]) for start in sorted(groups))


def check_acceptance(answers: Sequence[Answer], since: date | None = None) -> Check:
    """On the decisions `since` a day, or on the latest whole days that hold enough of them.

    Those under another model are left out, so that retraining clears the alarm that asked for it.
    """
    current = sorted((one for one in answers if one.is_current), key=lambda one: one.day)
    first = since or (current[-RECENT_DECISIONS:][0].day if current else date.max)
    recent = [answer for answer in current if answer.day >= first]
    if len(recent) < FEWEST_DECISIONS:
        when = f" since {since}" if since else ""
        return lacking(
            f"Needs {FEWEST_DECISIONS} decisions under the model in use{when}; has {len(recent)}."
        )
    scores, accepted, companies = _arrays(recent)
    chance = acceptance_gap(scores, accepted, companies)
    found, expected = float(accepted.mean()), float(scores.mean())
    return Check(
        verdict=level_of(chance, abs(found - expected), GAPS),
        finding=f"{found:.0%} of {len(recent):,} decisions since {first} accept; "
        f"the scores predicted {expected:.0%}.",
        expected=expected,
        found=found,
        p=chance.p,
    )


def _start(day: date, interval: Interval) -> date:
    return day - timedelta({"day": 0, "week": day.weekday(), "month": day.day - 1}[interval])


def _period(start: date, answers: Sequence[Answer]) -> Period:
    scores, accepted, companies = _arrays(answers)
    predicted, margin = float(scores.mean()), 1.96 * gap_error(scores, companies)
    return Period(
        start=start.isoformat(),
        decisions=len(answers),
        accepted=float(accepted.mean()),
        predicted=predicted,
        low=max(predicted - margin, 0.0),
        high=min(predicted + margin, 1.0),
    )


def _arrays(answers: Sequence[Answer]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return (
        np.array([answer.score for answer in answers]),
        np.array([answer.accepted for answer in answers], dtype=float),
        np.array([answer.company for answer in answers]),
    )
