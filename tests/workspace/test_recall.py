import json
import shutil

import pytest

import esglean
from esglean import UsageError, Workspace
from esglean.web.stopping import advice_on, total_of
from esglean.workspace.records import Tally
from esglean.workspace.scoring import Scorer


def flagged(workspace, topic=None):
    reports = (workspace.report(entry.id) for entry in workspace.reports())
    return {
        (passage.id, its)
        for report in reports
        for passage in report.passages
        for its in passage.unit.topics
        if topic in (None, its)
    }


def exported(workspace, tmp_path, **options):
    workspace.export(tmp_path / "out.json", **options)
    return json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("mode", ["recall", "f3", "0.05"])
def test_a_mode_flags_what_analyse_does(workspace, tmp_path, mode):
    once = exported(workspace, tmp_path, mode=mode)
    assert workspace.recall().mode == "balanced"
    workspace.set_mode(mode)
    for entry in workspace.reports():
        ours = workspace.report(entry.id).report
        fresh = esglean.analyse(entry.file, model="lexical", mode=mode)
        assert [set(one.topics) for one in ours.units] == [set(one.topics) for one in fresh.units]
        assert (ours.mode, entry.finding_count) == (mode, len(fresh.findings()))
    assert exported(workspace, tmp_path) == once
    assert sum(one.flagged for one in workspace.tally().values()) == len(once)
    row = next(one for one in workspace.tradeoff().points if one.mode == mode)
    units = sum(entry.unit_count for entry in workspace.reports())
    assert row.to_read == round(len({id for id, _ in flagged(workspace)}) / units, 4)


def test_a_target_moves_its_topic_everywhere_and_no_other(workspace, tmp_path, monkeypatch):
    monkeypatch.delattr(Scorer, "score")
    before = flagged(workspace)
    assert workspace.set_recall_target("Waste", "99 %", reviewer="ana") == 0.99
    after, waste = flagged(workspace), flagged(workspace, "waste")
    assert before < after == before | waste
    settings = workspace.recall("waste").topics["waste"]
    assert (settings.reviewer, settings.flagged) == ("ana", len(waste))
    assert settings.recall >= 0.99
    tally = workspace.tally("waste")["waste"]
    assert (tally.flagged, tally.target) == (len(waste), 0.99)
    assert sum(entry.finding_count for entry in workspace.reports()) == len(after)
    assert {(one.passage.id, one.topic) for one in workspace.queue(limit=len(after))} == after
    hits = {one.passage.id for one in workspace.search("water").hits}
    on_topic = {one.passage.id for one in workspace.search("water", topics="waste").hits}
    assert on_topic == hits & {id for id, _ in waste} != set()
    rows = exported(workspace, tmp_path, topics="waste")
    assert [row["mode"] for row in rows] == ["target 99%"] * len(waste)
    tasks = exported(workspace, tmp_path, topics="waste", what="label-studio")
    assert len({json.dumps(one["predictions"][0]["result"]) for one in tasks}) == 1
    workspace.set_recall_target("waste", None)
    assert flagged(workspace) == before
    assert [one.recall for one in workspace.recall().history] == [0.99, None]


def test_a_find_below_the_threshold_lowers_it(workspace, find):
    def threshold():
        return workspace.recall("water").topics["water"].threshold

    workspace.set_recall_target("water", 0.9)
    before, missed = threshold(), find(workspace, "Five of the eight")
    workspace.decide(missed.id, "water", "accept")
    assert threshold() <= missed.unit.scores["water"] < before
    workspace.undo()
    assert threshold() == before


def test_choices_outlive_retraining_and_a_model_without_modes(workspace, tmp_path):
    workspace.set_mode("f8")
    workspace.set_recall_target("water", 0.9)
    for hit in workspace.search("water").hits:
        workspace.decide(hit.passage.id, "water", "accept")
    workspace.rollback(workspace.retrain().version)
    with Workspace(workspace.folder) as again:
        settings = again.recall()
    assert (settings.mode, settings.topics["water"].target) == ("f8", 0.9)
    assert settings.topics["water"].recall >= 0.9
    old = shutil.copytree(esglean.describe_model("lexical").folder, tmp_path / "old")
    card = json.loads((old / "card.json").read_text())
    (old / "card.json").write_text(json.dumps(card | {"points": {}}))
    workspace.rollback(1)
    workspace.use_model(old)
    later = workspace.recall()
    assert float(later.mode) == later.topics["ghg"].threshold == settings.topics["ghg"].threshold
    assert later.topics["water"].target == 0.9


def test_doubtful_initiatives_follow_the_mode(tmp_path, fictional_pdf):
    with Workspace(tmp_path / "w", create=True) as workspace:
        workspace.add(fictional_pdf, company="Brindlewick", year=2025)
        sure = set(workspace.report(1).initiatives)
        workspace.set_mode("recall")
        assert sure < set(workspace.report(1).initiatives)


def test_stop_advice_goes_by_the_target():
    counts = {"accepted": 85, "rejected": 0, "disputed": 0, "flagged": 9, "low": 10, "high": 20}
    plain, modest = (Tally(**counts, remaining=15, target=one) for one in (None, 0.8))
    assert (advice_on(plain).stage, advice_on(modest).stage) == ("go on", "stop")
    assert total_of([plain, modest]).target == 0.875
    assert total_of([plain]) == plain


def test_the_command_sets_shows_and_refuses(workspace, command):
    def run(*options):
        return command("recall", "-w", workspace.folder, *options)

    for bad in (["--target", "100%"], ["--target", "lots"], ["--target", "90", "--topic", "wet"]):
        assert run("--mode", "f4", *bad).code == 2
    assert run("--mode", "f4", "--topic", "water").code == 2
    assert workspace.recall().history == ()
    assert "95%" in run("--topic", "water", "--target", "0,95", "--reviewer", "ana").out
    assert "Mode f4, chosen by bo" in run("--mode", "F4", "--reviewer", "bo").out
    assert run("--history").out.splitlines()[0].endswith(": target 95% for water")
    assert json.loads(run("--format", "json").out)["topics"]["water"]["target"] == 0.95
    assert "topic water" in command("tradeoff", "-w", workspace.folder, "--topic", "water").out


def test_an_empty_workspace_takes_a_target_and_has_no_tradeoff(empty_workspace):
    empty_workspace.set_recall_target(None, 0.9)
    assert {one.target for one in empty_workspace.recall().topics.values()} == {0.9}
    with pytest.raises(UsageError, match="no report has scores yet"):
        empty_workspace.tradeoff()
