import json
from statistics import median

import pytest

import esglean
from esglean.profiles.portraits import sector
from tests.mills import NAME


@pytest.fixture(scope="module")
def paper(mills):
    return esglean.sector_profile(mills, "paper")


def test_every_company_counts_alike(paper, mills):
    rows = esglean.compare(mills, sector="Paper").rows
    assert paper.companies == rows
    assert paper.topics["water"].median == median(row.topics["water"].coverage for row in rows)
    assert paper.topics["water"].reporting == 6
    scope1 = paper.figures["scope1"]
    assert (scope1.companies, scope1.low, scope1.median, scope1.compared) == (7, 6000, 30500, 3)
    assert (paper.figures["scope3"].companies, paper.figures["scope3"].median) == (0, None)


def test_initiatives_count_once_for_each_company(paper):
    water = next(one for one in paper.sdgs if one.sdg == 6)
    assert water.companies == ("Alder Mills", "Birch Mills", "Dogwood Mills", "Ivy Mills")
    assert water.initiatives == 4
    assert [(one.topic, len(one.places)) for one in paper.shared] == [("water", 4), ("energy", 3)]


def test_only_targets_that_changed_or_vanished_are_listed(paper):
    found = [(one.earlier.company, one.status) for one in paper.targets]
    assert found == [(NAME, "changed"), (NAME, "vanished")]


def test_a_large_sector_is_read_in_part_and_says_so(paper, mills, monkeypatch):
    monkeypatch.setattr(sector, "MOST_READ", 3)
    found = esglean.sector_profile(mills, "Paper")
    assert len(found.read) == 3
    assert "read from 3 of the 8 companies" in found.notes[-1]
    acting = [{one.sdg: one.companies for one in its.sdgs} for its in (found, paper)]
    assert acting[0] == acting[1]


def test_the_command_says_when_companies_are_few_or_of_different_years(command, mills):
    table = command("profile", "--sector", "banks", "-w", mills).out
    assert "Too few companies: this describes 2 companies" in table
    assert "from 2023 to 2024" in table
    asked = "--sector", "Paper", "--year", 2023, "--format", "json"
    found = json.loads(command("profile", *asked, "-w", mills).out)
    assert (found["profile"], len(found["companies"]), len(found["left_out"])) == ("sector", 3, 5)
