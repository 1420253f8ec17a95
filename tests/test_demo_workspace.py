from esglean import Workspace
from examples import demo_workspace


def test_the_demo_has_six_companies_over_two_years_and_is_built_once(tmp_path):
    assert demo_workspace.build(tmp_path, "lexical") == []
    with Workspace(tmp_path) as workspace:
        entries = workspace.reports()
        assert len({entry.company for entry in entries}) == 6
        assert len({entry.sector for entry in entries}) == 3
        assert [entry.year for entry in entries] == [2025, 2024] * 6
        assert {(entry.page_count, entry.warnings) for entry in entries} == {(3, ()), (4, ())}
        assert min(entry.finding_count for entry in entries) >= 5
        (hit,) = workspace.search("porpoise").hits
        assert (hit.passage.report.company, hit.passage.unit.page) == ("Skerrivane Ferries", 2)
        assert list(workspace.decisions()) == []

        demo_workspace.build(tmp_path, "lexical")
        assert workspace.reports() == entries
