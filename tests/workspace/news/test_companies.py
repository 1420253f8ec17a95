import pytest

from esglean import UsageError


def companies(workspace):
    return [one.companies for one in workspace.news.articles().articles]


def test_a_column_comes_before_the_option_and_both_before_the_text(workspace, add):
    rows = [
        {"title": "Alder Mills and water", "company": "SOCIETE CELESTE SA; Birch"},
        {"title": "Alder Mills and carbon", "company": ""},
    ]
    add(rows, company="Birch Ltd.")
    add(["Birch sues Alder Mills"], "other.csv")
    assert companies(workspace) == [
        ("Birch", "Société Céleste"),
        ("Birch",),
        ("Alder Mills", "Birch"),
    ]


def test_a_cell_as_scrapers_and_spreadsheets_leave_it(workspace, add):
    cells = ["Alder\nMills", "Birch &amp; Vane", "NaN"]
    add([{"title": f"Story {n}", "company": cell} for n, cell in enumerate(cells)])
    assert companies(workspace) == [("Alder Mills",), ("Birch & Vane",), ()]


def test_a_later_alias_or_report_finds_the_news(workspace, add, unit_files):
    add(["赤楊紙業排放超標", "Birch Freight fined", {"title": "Strike", "company": "AMG"}])
    assert companies(workspace) == [(), (), ("AMG",)]
    assert workspace.news.add_aliases("Alder Mills", ["赤楊紙業", "AMG"]).article_count == 2
    workspace.edit(3, company="Birch Freight plc")
    assert companies(workspace) == [("Alder Mills",), ("Birch Freight plc",), ("Alder Mills",)]
    assert [one.name for one in workspace.news.companies()] == ["Alder Mills", "Birch Freight plc"]
    workspace.news.remove_aliases("AMG", ["amg", "赤楊紙業"])
    workspace.remove(3)
    assert companies(workspace) == [(), (), ("AMG",)]


def test_a_company_of_the_news_becomes_that_of_its_reports(workspace, add):
    add([{"title": "Strike", "company": "Birch Freight"}])
    workspace.edit(3, company="Birch Freight Ltd")
    assert companies(workspace) == [("Birch Freight Ltd",)]
    workspace.remove(3)
    assert workspace.news.company("Birch Freight").article_count == 1


def test_a_correction_outlasts_new_aliases_and_the_same_file(workspace, add):
    add(["Alder Mills Road is closed"])
    workspace.news.link(1, "Alder Mills", False)
    assert workspace.news.link(1, "societe celeste").mentions[0].way == "linked"
    workspace.news.add_aliases("Alder Mills", "Mills Road")
    add(["Alder Mills Road is closed"], company="Alder Mills")
    assert companies(workspace) == [("Société Céleste",)]


@pytest.mark.parametrize(
    ("alias", "message"),
    [("Société Céleste", "a name of Société Céleste"), ("A.", "two letters"), (" ", "empty")],
)
def test_a_wrong_alias_adds_none(workspace, alias, message):
    with pytest.raises(UsageError, match=message):
        workspace.news.add_aliases("Alder Mills", ["Alder", alias])
    assert workspace.news.company("Alder Mills").aliases == ()


def test_coverage_sets_the_news_beside_the_reports_and_follows_decisions(workspace, add, find):
    add(["Alder Mills wastes water", "Alder Mills and water again", "Hackers hit Alder Mills"])
    water, privacy = workspace.news.coverage("Alder Mills")
    assert (water.issue.code, len(water.dates), water.disclosure) == ("E05", 2, "reported")
    assert water.passages[0].unit.text.startswith("Water consumption in areas")
    assert list(water.passage_counts) == [2025, 2024]
    assert (privacy.issue.code, privacy.disclosure, privacy.passages) == ("S07", "silent", ())

    latest = water.passage_counts[2025]
    workspace.decide(water.passages[0].id, "water", "reject")
    workspace.decide(find(workspace, "The dividend").id, "privacy", "accept")
    workspace.news.decide(1, "E05", "reject")
    water, privacy = workspace.news.coverage("Alder Mills")
    assert (len(water.dates), water.passage_counts[2025]) == (1, latest - 1)
    assert privacy.passages[0].unit.text.startswith("The dividend")
