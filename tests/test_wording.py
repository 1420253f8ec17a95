import pytest

from esglean import UsageError
from esglean.taxonomy import select_topics
from esglean.wording import counted, did_you_mean


@pytest.mark.parametrize(
    ("typed", "known", "hint"),
    [
        ("water", ["waste_total", "water_withdrawal"], " Did you mean 'water_withdrawal'?"),
        ("scoep1", ["scope1", "employees"], " Did you mean 'scope1'?"),
        ("mills", {"ashmills": "Ash", "elmmills": "Elm"}, " Did you mean 'Ash' or 'Elm'?"),
        ("", ["scope1"], ""),
        ("xyz", ["scope1"], ""),
    ],
)
def test_a_suggestion(typed, known, hint):
    assert did_you_mean(typed, known) == hint


def test_plurals():
    assert [counted(n, "company", "companies") for n in (1, 1200)] == [
        "1 company",
        "1,200 companies",
    ]


def test_a_topic_goes_by_its_name_too():
    assert select_topics(["Health and Safety", "ghg, water"]) == ("ghg", "water", "safety")
    with pytest.raises(UsageError, match="Did you mean 'ghg'"):
        select_topics("methane")
