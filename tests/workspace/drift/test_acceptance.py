from dataclasses import replace
from datetime import date, timedelta

import pytest

from esglean.workspace.drift.acceptance import Answer, check_acceptance, periods_of

MONDAY = date(2025, 3, 3)


def answers(day, score, share, count=100):
    when = MONDAY + timedelta(day)
    return [Answer(when, f"c{n % 20}", score, n < share * count) for n in range(count)]


def test_a_rate_that_falls_with_the_scores_is_steady():
    log = answers(0, 0.9, 0.9) + answers(1, 0.6, 0.6) + answers(2, 0.2, 0.2)
    interval, periods = periods_of(log)
    assert (interval, [one.accepted for one in periods]) == ("day", [0.9, 0.6, 0.2])
    assert all(one.low < one.accepted < one.high for one in periods)
    assert check_acceptance(log).verdict == "steady"


@pytest.mark.parametrize(
    ("share", "verdict"), [(0.75, "steady"), (0.64, "watch"), (0.4, "shifted")]
)
def test_only_the_latest_decisions_are_judged(share, verdict):
    check = check_acceptance(answers(0, 0.8, 0.8, 1000) + answers(5, 0.8, share))
    assert (check.verdict, check.found) == (verdict, share)
    assert check.finding == f"{share:.0%} of 100 decisions since 2025-03-08 accept; " + (
        "the scores predicted 80%."
    )


def test_a_sure_but_small_gap_is_no_alarm():
    log = [replace(one, company=str(n)) for n, one in enumerate(answers(0, 0.8, 0.75, 5000))]
    check = check_acceptance(log)
    assert check.p < 0.001
    assert check.verdict == "steady"


def test_a_day_chooses_the_decisions():
    log = answers(0, 0.8, 0.0) + answers(5, 0.8, 0.8)
    assert check_acceptance(log).verdict == "steady"
    assert check_acceptance(log, MONDAY).verdict == "shifted"
    assert check_acceptance(log, date(2026, 1, 1)).finding.endswith("since 2026-01-01; has 0.")


def test_a_new_model_starts_afresh():
    old = [replace(one, is_current=False) for one in answers(0, 0.8, 0.1)]
    check = check_acceptance(old + answers(0, 0.8, 0.8, 19))
    assert (check.verdict, check.finding[-7:]) == ("too little data", "has 19.")


def test_periods_grow_with_the_time_that_they_cover():
    def starts(*days):
        interval, periods = periods_of([one for day in days for one in answers(day, 0.5, 0.5, 2)])
        return interval, [(one.start, one.decisions) for one in periods]

    assert starts(1, 6, 44) == ("week", [("2025-03-03", 4), ("2025-04-14", 2)])
    assert starts(0, 20, 300) == ("month", [("2025-03-01", 4), ("2025-12-01", 2)])
    assert starts() == ("day", [])
