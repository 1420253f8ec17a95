import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from esglean import InputError, UsageError, Workspace
from esglean.figures import finding

CELL = "Alder", 2022, "scope1"


def cells(workspace, **asked):
    return [(one.year, one.metric) for one in workspace.figures.queue(limit=99, **asked).items]


def test_each_answer_gives_its_own_state_and_undo_walks_back(workspace, standing, rival):
    decide, seen = workspace.figures.decide, [standing()]
    for answer in ({}, {"candidate": rival(800)}, {"value": "1.5 kt"}, {"value": 0}):
        decide(*CELL, **answer)
        seen.append(standing())
    decide(*CELL, "reject", note="Only by site.")
    assert (standing().state, standing().value) == ("not_disclosed", None)
    assert (standing().note, standing().reviewed) == ("Only by site.", True)
    assert [(one.state, one.value) for one in seen] == [
        *[("found", 1205), ("accepted", 1205), ("picked", 800), ("typed", 1500), ("typed", 0)]
    ]
    for earlier in reversed(seen):
        workspace.undo()
        assert standing() == earlier
    log = workspace.figures.cell(*CELL).decisions
    assert (len(log), log) == (10, tuple(workspace.decisions()))
    assert (log[0].anchor.page, log[0].score, log[0].model[:8]) == (1, 0.9, "figures-")


def test_picking_the_restated_value_makes_its_report_the_source(workspace, standing, rival):
    workspace.figures.decide(*CELL, candidate=rival(1307))
    assert (standing().state, standing().source) == ("picked", "alder-2023.jsonl")
    assert [flag.message[:17] for flag in standing().flags] == ["It restates 1,205"]
    assert (2022, "scope1") not in cells(workspace)


def test_a_report_carries_its_figures_with_the_decisions_applied(workspace, rival):
    workspace.figures.decide(*CELL, candidate=rival(800), reviewer="first")
    workspace.figures.decide("Alder", 2022, "fatalities", "reject")
    workspace.figures.decide("Alder", 2022, "scope3", value=9000)
    reviewed = workspace.report(1)
    assert [(one.metric, one.value, one.chosen) for one in reviewed.report.figures] == [
        *[("scope1", 800, True), ("scope1", 1205, False), ("scope1", 1105, True)],
        *[("scope3", 9000, True), ("waste_total", 51, True), ("fatalities", 0, False)],
    ]
    typed = reviewed.report.figures[3]
    assert (typed.page, typed.unit_id, typed.printed) == (None, None, "9,000 tCO2e")
    states = {one.metric: one.state for one in reviewed.figures if one.year == 2022}
    assert [states[one] for one in ("scope1", "scope3", "fatalities", "employees")] == [
        *["picked", "typed", "not_disclosed", "not_found"]
    ]
    assert workspace.page(1, 1).figures == ()


def test_a_typed_number_that_its_page_prints_once_leads_to_its_words(workspace):
    workspace.figures.decide("Alder", 2022, "water_withdrawal", value=7301, page=2)
    (one,) = workspace.figures.cell("Alder", 2022, "water_withdrawal").candidates
    assert (one.stands, one.text[slice(*one.figure.span)]) == (True, "7,301")


def test_a_page_is_refused_if_only_another_prints_the_number(workspace):
    def decide(value, page):
        return workspace.figures.decide("Alder", 2022, "water_withdrawal", value=value, page=page)

    with pytest.raises(UsageError, match=r"page 1 does not have .* Give page 2,"):
        decide("7,301", 1)
    assert list(workspace.decisions()) == []
    for printed in ("7301", "7 301 m3", "7,301,000 litres", "0"):
        assert decide(printed, 2).anchor.page == 2
    for of_a_chart in ("7,302", "730", "301"):
        assert decide(of_a_chart, 1).anchor.page == 1


def test_a_year_without_a_report_can_be_typed(workspace, standing):
    assert workspace.figures.cell("Alder", 2019, "scope1").figure.state == "not_found"
    workspace.figures.decide("Alder", 2019, "scope1", value=990)
    assert (standing(year=2019).value, standing(year=2019).source) == (990, "alder-2022.jsonl")
    workspace.undo()
    assert workspace.figures.standing(year=2019) == []


def test_reviewers_skip_disagree_and_settle(workspace, standing, rival):
    decide, key = workspace.figures.decide, (2022, "scope1")
    decide(*CELL, "skip", reviewer="first")
    assert key not in cells(workspace, reviewer="first")
    assert key in cells(workspace, reviewer="second")
    assert cells(workspace, show="skipped", reviewer="first") == [key]
    decide(*CELL, "note", note="See the annex.", reviewer="second")
    assert standing().state == "found"
    decide(*CELL, reviewer="second")
    assert cells(workspace, show="others", reviewer="first") == [key]
    decide(*CELL, candidate=rival(1307), reviewer="first")
    assert (standing().value, standing().disputed) == (1307, True)
    assert cells(workspace, show="disputed") == [key]
    decide(*CELL, reviewer="second")
    assert (standing().value, standing().disputed, standing().reviewer) == (1307, False, "second")


def test_a_new_report_with_another_value_reopens_a_decided_cell(workspace, add, standing):
    workspace.figures.decide("Alder", 2023, "scope1")
    workspace.figures.decide("Alder", 2023, "scope3", "reject")
    workspace.figures.decide("Alder", 2022, "fatalities")
    lines = "scope1 2023 is 1,999 (0.9)*", "scope3 2023 is 8 (0.9)*", "fatalities 2022 is 0 (0.9)*"
    add("later", *lines, company="Alder", year=2024)
    assert cells(workspace, states="reviewed") == [(2023, "scope3"), (2023, "scope1")]
    assert [flag.code for flag in standing(year=2023).flags] == ["restated", "newer"]
    workspace.figures.decide("Alder", 2023, "scope1")
    workspace.figures.decide("Alder", 2023, "scope3", "reject")
    assert cells(workspace, states="reviewed") == []
    assert standing(year=2023).value == 1411


def test_decisions_outlive_rereading_removal_and_new_rules(
    workspace, standing, rival, figure_library, monkeypatch
):
    workspace.figures.decide(*CELL, candidate=rival(800))
    before = standing()
    workspace.reread(1)
    workspace.update()
    assert standing() == replace(before, passage=standing().passage)
    workspace.remove(1)
    assert (standing().state, standing().value) == ("found", 1307)
    monkeypatch.setattr(finding, "VERSION", finding.VERSION + 1)
    monkeypatch.setattr(finding, "find_figures", lambda *_: ())
    workspace.add(figure_library / "alder-2022.jsonl", company="Alder", year=2022)
    assert (standing().state, standing().value, standing().page) == ("picked", 800, 1)
    (kept,) = workspace.figures.cell(*CELL).candidates
    assert kept.text[slice(*kept.figure.span)] == "800"


def test_a_decided_number_stands_though_a_newer_reader_loses_its_words(workspace, standing):
    workspace.figures.decide(*CELL, reviewer="first")
    workspace.entry(1).file.write_text(json.dumps({"page": 1, "text": "Nothing legible."}))
    workspace.reread(1)
    workspace.update()
    assert (standing().value, standing().page, standing().passage) == (1205, 1, None)
    (lost, _) = workspace.figures.cell(*CELL).candidates
    workspace.figures.decide(*CELL, candidate=lost.id, reviewer="second")
    assert (standing().value, standing().disputed) == (1205, False)


@pytest.mark.parametrize("format", ["jsonl", "csv", "json"])
def test_decisions_travel_to_another_workspace(workspace, rival, figure_library, tmp_path, format):
    decide = workspace.figures.decide
    decide(*CELL, candidate=rival(1307), reviewer="first", note="=Vérifié 水")
    decide(*CELL, value=1.125, report=1, reviewer="second")
    decide("Alder", 2022, "fatalities")
    decide("Alder", 2023, "scope3", "reject")
    decide("Alder", 2023, "employees", "skip")
    workspace.undo()
    workspace.export(first := tmp_path / f"log.{format}", what="decisions")
    with Workspace(tmp_path / "other", create=True, model="lexical") as other:
        assert (other.import_decisions(first).new, other.import_decisions(first).new) == (6, 0)
        for entry in sorted(workspace.reports(), key=lambda one: one.id):
            details = {"company": entry.company, "year": entry.year, "sector": entry.sector}
            other.receive(figure_library / entry.name, **details)
        other.update()
        assert other.figures.standing() == workspace.figures.standing()
        other.export(again := tmp_path / f"again.{format}", what="decisions")
    assert again.read_bytes() == first.read_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"value": "many"}, "wrong or unknown 'value'"),
        ({"span": [1]}, "wrong or unknown 'span'"),
        ({"boxes": [[1, 2]]}, "wrong or unknown 'boxes'"),
        ({"colour": 1}, "wrong or unknown 'colour'"),
        ({"value": None}, "needs a value"),
        ({"metric": None}, "names its metric"),
        ({"year": 22}, "The year 22"),
    ],
)
def test_a_faulty_figure_in_a_log_is_named(workspace, tmp_path, jsonl, change, message):
    workspace.figures.decide(*CELL)
    workspace.export(path := tmp_path / "log.jsonl", what="decisions")
    row = json.loads(path.read_text())
    row |= {"id": "new", "check": "", "value": row["value"] | change}
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        workspace.import_decisions(jsonl([row]))


def test_a_decision_on_an_unknown_metric_waits_for_it(workspace, metric_file, empty_workspace):
    workspace.figures.add_metrics(metric_file())
    workspace.figures.decide("Alder", 2022, "spills", value=3)
    workspace.export(path := metric_file().with_name("log.jsonl"), what="decisions")
    assert "decisions on spills will apply" in empty_workspace.import_decisions(path).warnings[0]


def test_figures_leave_the_passages_and_their_learning_alone(workspace, rival, tmp_path):
    def rest():
        workspace.export(tmp_path / "tasks.json", what="label-studio")
        queue, tasks = workspace.queue(), (tmp_path / "tasks.json").read_text()
        return workspace.report(1).passages, workspace.tally(), workspace.readiness(), queue, tasks

    before = rest()
    workspace.figures.decide(*CELL, reviewer="first")
    workspace.figures.decide(*CELL, candidate=rival(800), reviewer="second")
    workspace.undo(reviewer="second")
    workspace.figures.decide(*CELL, "reject", reviewer="second")
    assert rest() == before
    assert workspace.disagreements() == []
    assert workspace.export(tmp_path / "labels.jsonl", what="training").count == 0
    with closing(sqlite3.connect(workspace.folder / "workspace.db")) as db:
        assert db.execute("SELECT count(*) FROM opinions").fetchone() == (0,)


def test_the_same_id_adds_nothing(workspace):
    first = workspace.figures.decide(*CELL, id="once")
    assert workspace.figures.decide(*CELL, id="once") == first
    with pytest.raises(UsageError, match="Another decision has the id"):
        workspace.figures.decide(*CELL, value=5, id="once")


def test_a_wrong_decision_is_named_and_leaves_no_trace(workspace):
    for cell, asked, message in [
        (("Alder", 2023, "employees"), {}, "no value to accept. Pick"),
        (CELL, {"candidate": "feedbeef"}, "no candidate 'feedbeef'"),
        (CELL, {"candidate": "feedbeef", "value": 1}, "not both"),
        (CELL, {"answer": "reject", "value": 1}, "takes no candidate or value"),
        (CELL, {"answer": "note"}, "note is empty"),
        (CELL, {"answer": "maybe"}, "no answer on a figure"),
        (CELL, {"page": 1}, "goes with a typed value"),
        (CELL, {"value": 1, "page": 3}, "has pages 1 to 2"),
        (CELL, {"value": float("nan")}, "no value"),
        (CELL, {"value": "lots"}, "lots"),
        (("Alder", 2022, "women_share"), {"value": 140}, "140"),
        (("Alder", None, "scope1"), {"value": 1}, "one year"),
        ((None, 2022, "scope1"), {}, "belongs to a company"),
    ]:
        with pytest.raises(UsageError, match=message):
            workspace.figures.decide(*cell, **asked)
    assert list(workspace.decisions()) == []


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from([0, 7, None]), st.integers(1, 2))))
def test_the_latest_answer_stands_whatever_came_before(workspace, standing, answers):
    made, latest = [], {}
    for reviewer, value, report in answers[:5]:
        answer = "reject" if value is None else "accept"
        made.append(
            workspace.figures.decide(*CELL, answer, value=value, report=report, reviewer=reviewer)
        )
        latest[reviewer] = value
        figure = standing()
        assert (figure.value, figure.report, figure.reviewer) == (value, report, reviewer)
        assert figure.disputed == (len(set(latest.values())) > 1)
    for one in made:
        workspace.undo(one.id, reviewer=one.reviewer)
    assert (standing().state, standing().value) == ("found", 1205)
