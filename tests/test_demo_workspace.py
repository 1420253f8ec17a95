from collections import Counter

import pytest

from esglean import Workspace
from esglean.figures.targets.changes import compare_targets
from examples import demo_workspace


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert demo_workspace.build(folder, "lexical") == []
    with Workspace(folder) as workspace:
        yield workspace


def test_the_demo_has_ten_companies_and_is_built_once(demo):
    entries = demo.reports()
    sectors = {entry.company: entry.sector for entry in entries}
    assert sorted(Counter(sectors.values()).values()) == [2, 2, 6]
    assert Counter(entry.year for entry in entries) == {2025: 10, 2024: 10, 2023: 2}
    assert {entry.warnings for entry in entries} == {()}
    assert min(entry.finding_count for entry in entries) >= 3
    (hit,) = demo.search("porpoise").hits
    assert (hit.passage.report.company, hit.passage.unit.page) == ("Skerrivane Ferries", 2)
    assert list(demo.decisions()) == []

    demo_workspace.build(demo.folder, "lexical")
    assert demo.reports() == entries


def test_the_demo_has_a_restatement_a_misprint_and_a_dropped_target(demo):
    figures = demo.figures.standing()
    flagged = {(one.company, one.year, flag.code) for one in figures for flag in one.flags}
    assert flagged >= {
        ("Quillmarrow Foods", 2024, "restated"),
        ("Thistlecombe Drinks", 2025, "jump"),
    }
    series = demo.figures.standing("scope1", company="Hollinmoor Dairies")
    assert [one.value for one in series] == [72400, 78900, 83500, 85200, 86000]
    earlier, later = ([demo.report(f"hollinmoor-{year}.pdf").report] for year in (2024, 2025))
    changes = {one.status: one for one in compare_targets(earlier, later, year=2025)}
    assert "recycled plastic" in changes["vanished"].earlier.text
    assert "by 2035" in changes["changed"].later.text
