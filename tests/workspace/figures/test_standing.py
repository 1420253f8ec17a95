from dataclasses import replace

import pytest

from esglean import InputError, UsageError
from esglean.figures import finding
from esglean.report import Box, Cell, Unit
from esglean.workspace import readings
from esglean.workspace.figures import searching


def codes(figure):
    return [flag.code for flag in figure.flags]


def test_zero_unsure_and_not_found_are_different(standing):
    cells = standing("fatalities"), standing("employees", 2023), standing("scope3")
    states = [(one.state, one.value, one.reviewed) for one in cells]
    assert states == [("found", 0, False), ("unsure", None, False), ("not_found", None, False)]
    assert (cells[1].page, cells[1].score, cells[2].source) == (2, 0.35, "alder-2022.jsonl")


def test_a_reported_year_has_every_metric_and_an_earlier_one_only_what_is_printed(workspace):
    figures, metrics = workspace.figures.standing(), list(workspace.figures.metrics().by_id)
    years = [("Alder", 2023), ("Alder", 2022), ("Alder", 2021), ("=Birch", 2023)]
    assert [(one.company, one.year, one.metric) for one in figures] == [
        (company, year, metric)
        for company, year in years
        for metric in (["scope1"] if year == 2021 else metrics)
    ]


def test_a_restated_value_is_kept_beside_the_first_and_flagged(workspace):
    cell = workspace.figures.cell("alder", "FY22", "Scope1")
    assert (cell.figure.value, codes(cell.figure)) == (1205, ["restated"])
    assert "1,307 tCO2e in alder-2023.jsonl, page 1" in cell.figure.flags[0].message
    assert "the 2022 report" in cell.why
    assert [(one.value, codes(one)) for one in cell.by_report[1:]] == [(1307, ["restated"])]
    rivals = [(one.figure.value, one.stands) for one in cell.candidates]
    assert rivals == [(1205, True), (1307, False), (800, False)]
    first = cell.candidates[0]
    assert workspace.passage(first.passage).unit.text[slice(*first.figure.span)] == "1,205"


def test_a_later_report_fills_a_gap_and_a_rounded_repeat_is_no_restatement(add, standing):
    add(
        "later",
        "scope3 2022 is 5 (0.9)*",
        "scope1 2023 is 1,400 (0.9)*",
        company="Alder",
        year=2024,
    )
    assert (standing("scope3").value, standing("scope3").source) == (5, "later.jsonl")
    assert (standing(year=2023).value, standing(year=2023).flags) == (1411, ())


def test_a_jump_across_reports_is_flagged_until_it_is_corrected(workspace, standing):
    assert [codes(standing("waste_total", year)) for year in (2022, 2023)] == [["jump"]] * 2
    assert standing("waste_total", 2023).value == 49_000
    workspace.figures.decide("Alder", 2023, "waste_total", value=49)
    assert not standing("waste_total").flags


def test_a_number_without_a_year_is_a_rival_and_never_the_answer(workspace, standing, rival):
    assert standing("energy_use", 2023).state == "unsure"
    workspace.figures.decide("Alder", 2023, "energy_use", candidate=rival(66, "energy_use", 2023))
    assert standing("energy_use", 2023).value == 66
    figures = [one for one in workspace.report(2).report.figures if one.metric == "energy_use"]
    assert [(one.year, one.chosen) for one in figures] == [(2023, True), (None, False)]


def test_a_report_without_details_has_cells_of_its_own(workspace, add):
    dated = add("dated", "scope1 2020 is 5 (0.9)*")
    undated = add("undated", "scope1 ? is 6 (0.9)*")
    found = workspace.figures.standing(states="found")[-2:]
    assert [(one.company, one.report, one.year, one.value) for one in found] == [
        (None, dated.id, 2020, 5),
        (None, undated.id, None, 6),
    ]
    workspace.figures.decide(None, None, "scope1", report="undated.jsonl")
    workspace.edit(undated.id, company="Cedar", year=2019)
    (figure,) = workspace.figures.standing(company="Cedar", states="reviewed")
    assert (figure.year, figure.value) == (2019, 6)


def test_reports_are_searched_again_only_when_something_changed(workspace, searched, monkeypatch):
    workspace.update()
    workspace.edit(3, company="Birch Power", sector="Utilities")
    assert workspace.figures.standing(sector="utilities")[0].company == "Birch Power"
    assert workspace.is_up_to_date()
    workspace.edit(3, year=2024)
    assert not workspace.is_up_to_date()
    workspace.update()
    workspace.reread(1)
    workspace.update()
    assert searched == [("birch-2023.jsonl", 2024), ("alder-2022.jsonl", 2022)]
    monkeypatch.setattr(finding, "VERSION", finding.VERSION + 1)
    workspace.update()
    assert len(searched) == 5


def test_a_report_that_waits_is_named_and_never_counts_as_not_found(workspace, monkeypatch, caplog):
    workspace.figures.decide("Alder", 2022, "scope1")
    monkeypatch.setattr(finding, "VERSION", finding.VERSION + 1)
    monkeypatch.setattr(searching, "_QUICK_UNITS", 0)
    assert [(one.state, one.value) for one in workspace.figures.standing()] == [("accepted", 1205)]
    assert "figures of 3 reports are missing" in caplog.text
    assert workspace.figures.queue().waiting == 3
    assert workspace.report(3).report.figures[0].value == 77
    assert workspace.figures.standing("scope1", company="Alder")[0].value == 1411
    assert workspace.figures.waiting_count() == 0


def test_the_queue_has_the_doubtful_first_and_counts_all(workspace):
    queue = workspace.figures.queue(limit=7)
    assert [(one.metric, one.year) for one in queue.items] == [
        *[("waste_total", 2023), ("scope1", 2022), ("waste_total", 2022)],
        *[("employees", 2023), ("energy_use", 2023), ("scope1", 2023), ("fatalities", 2022)],
    ]
    assert (queue.counts["found"], queue.counts["unsure"], queue.flagged) == (7, 2, 3)
    assert queue.total == sum(queue.counts.values())
    assert workspace.figures.queue(limit=2, offset=3).items == queue.items[3:5]
    assert workspace.figures.queue(flagged=True, year=2022).total == 2
    assert workspace.figures.queue("scope1", sector="energy").items[0].value == 77
    assert workspace.figures.queue(report=1, states=["unsure"]).total == 2


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"metrics": "scop1"}, "Did you mean 'scope1'"),
        ({"company": "Aldr"}, "Did you mean 'Alder'"),
        ({"states": "open"}, "Unknown state 'open'"),
        ({"show": "old"}, "Unknown show 'old'"),
        ({"company": "Alder", "report": 3}, "not a report of Alder"),
    ],
)
def test_a_wrong_filter_is_named(workspace, asked, message):
    with pytest.raises(UsageError, match=message):
        workspace.figures.queue(**asked)


def test_own_metrics_are_kept_sought_and_removed(workspace, add, metric_file, standing):
    add("spilt", "spills 2024 is 12 (0.9)*", company="Alder", year=2024)
    (kept,) = workspace.figures.add_metrics(metric_file())
    metric_file().unlink()
    workspace.figures.decide("Alder", 2024, "spills")
    assert workspace.figures.remove_metrics("spills") == [kept]
    assert "spills" not in {one.metric for one in workspace.figures.standing()}
    workspace.figures.add_metrics(metric_file("m3"))
    other = standing("spills", 2024)
    assert (other.state, other.unit, codes(other)) == ("found", "m3", ["unit_changed"])
    workspace.figures.add_metrics(metric_file("t"))
    assert (standing("spills", 2024).state, standing("spills", 2024).value) == ("accepted", 12)
    assert workspace.figures.metric_files() == [kept]


def test_a_faulty_file_of_metrics_adds_none(workspace, metric_file, tmp_path):
    (bad := tmp_path / "bad.toml").write_text("[metrics.x\n")
    for path in (bad, tmp_path / "missing.toml"):
        with pytest.raises(InputError, match=path.name):
            workspace.figures.add_metrics([metric_file(), path])
    assert workspace.figures.metric_files() == []
    with pytest.raises(UsageError, match=r"no file of metrics 'bad\.toml'"):
        workspace.figures.remove_metrics("../bad.toml")


def test_the_places_of_numbers_are_stored_and_optional():
    number = Cell(text="12", column=4, boxes=(Box(1, (1.0, 2.0, 3.0, 4.0)),))
    unit = Unit(id=0, text="Cut 12 t.", page=1, numbers=(number,))
    for one in (unit, replace(unit, numbers=())):
        row = dict(
            zip(("id", "page", "text", "folded", "layout"), readings._row(1, one), strict=True)
        )
        assert readings._unit(row) == one
