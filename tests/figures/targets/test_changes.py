import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esglean.figures.targets.changes import compare_targets
from esglean.report import Unit
from tests.figures.targets.reports import report_of, row_of

WATER = "We aim to reduce water withdrawal by 20% by 2030 from 2019."
OTHERS = [
    "We aim to reach net zero by 2050.",
    "We aim to cut Scope 1 emissions by 40% by 2030.",
    "We aim to cut Scope 3 emissions by 25% by 2030.",
    "We aim to have 45% women in management by 2028.",
]


def changes(earlier, later, language="en"):
    return compare_targets(
        [report_of(*earlier, year=2022, name="old", language=language)],
        [report_of(*later, year=2023, name="new", language=language)],
        year=2023,
    )


def said(found):
    return [(one.status, *(moved.message for moved in one.differences)) for one in found]


def told(text):
    return Unit(id=0, text=text, kind="figure")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("Our goal is a 20% cut in water withdrawals by 2030.", ("kept",)),
        (WATER.replace("20%", "15%"), ("changed", "Amount lowered from 20% to 15%")),
        (WATER.replace("20%", "35%"), ("changed", "Amount raised from 20% to 35%")),
        (WATER.replace("2030", "2035"), ("changed", "Deadline put back from 2030 to 2035")),
        (WATER.replace("2030", "2027"), ("changed", "Deadline brought forward from 2030 to 2027")),
        (WATER.replace("2019", "2021"), ("changed", "Base year moved from 2019 to 2021")),
        (told("We have achieved our target to reduce water withdrawal by 20%."), ("met",)),
        (told("Water withdrawal: 20% lower, 2030"), ("kept",)),
        ("We aim to keep reducing water withdrawal.", ("mentioned",)),
        (told("Our offices moved."), ("vanished",)),
    ],
)
def test_what_became_of_a_target(later, expected):
    found = [one for one in changes([WATER, *OTHERS], [*OTHERS, later]) if one.earlier.unit_id == 0]
    assert said(found) == [expected]
    if expected != ("vanished",):
        assert (found[0].later.sha256, found[0].later.page) == ("new", 5)


def test_a_passed_deadline_is_not_a_vanished_target():
    assert said(changes(["We aim to plant 900 oaks by 2023."], ["Hello."])) == [("expired",)]


def test_a_missed_target_is_not_met():
    later = told("We have not achieved our target to reduce water withdrawal by 20%.")
    assert "met" not in [one.status for one in changes([WATER], [later])]


def test_another_scope_is_another_target():
    assert said(changes([OTHERS[1]], [OTHERS[2]])) == [("vanished",), ("new",)]


def test_a_later_milestone_is_new_and_moves_no_deadline():
    later = "We aim to reduce water withdrawal by 20% by 2030 and 50% by 2040."
    assert said(changes([WATER], [later])) == [("new",), ("kept",)]


def test_the_successor_of_a_target_that_ran_out_is_no_change_to_it():
    found = changes(
        ["We aim to cut waste by 10% by 2023."], ["We aim to cut waste by 30% by 2030."]
    )
    assert [one.status for one in found] in (["mentioned", "new"], ["expired", "new"])


def test_a_target_that_is_set_each_year_is_kept():
    def yearly(year):
        return [row_of({"Topic": "Safety", f"{year} Target": "Maintain zero fatal accidents"})]

    assert said(changes(yearly(2023), yearly(2024))) == [("kept",)]


@pytest.mark.parametrize(
    ("text", "language"),
    [("Réduire de 20 % les déchets de chantier d’ici 2030.", "fr"), ("2030年用水量減少20%", "zh")],
)
def test_other_languages(text, language):
    found = changes([text], [text.replace("20 %", "10 %").replace("20%", "10%")], language)
    assert said(found) == [("changed", "Amount lowered from 20% to 10%")]


def test_a_target_in_two_of_a_years_reports_counts_once():
    year = [report_of(WATER, name="annual"), report_of(WATER, name="climate")]
    assert said(compare_targets(year, year, year=2023)) == [("kept",)]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from([WATER, *OTHERS]), unique=True)] * 2)
def test_targets_that_come_and_go_are_never_taken_for_changes(earlier, later):
    expected = dict.fromkeys(earlier, "vanished")
    expected |= {text: "kept" if text in earlier else "new" for text in later}
    assert {one.target.text: one.status for one in changes(earlier, later)} == expected


def test_a_revision_that_the_earlier_report_announced_is_a_change():
    revised = WATER.replace("20%", "35%")
    assert said(changes([WATER, revised], [revised])) == [
        ("changed", "Amount raised from 20% to 35%")
    ]


def test_doubts_that_targets_vanished_from_a_report_with_hardly_any():
    many = [f"We aim to plant {count} oaks by 2030." for count in range(100, 900, 100)]
    assert all("0 targets against 8" in one.doubt for one in changes(many, ["Data pack"]))
    assert [one.doubt for one in changes([WATER], ["Data pack"])] == [None]


def test_doubts_a_vanished_target_that_had_no_deadline():
    (gone,) = changes(["We aim to reduce water withdrawal by 20%."], ["Hello."])
    assert (gone.status, gone.doubt.split(",")[0]) == ("unclear", "No deadline was read")
