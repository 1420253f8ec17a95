import json
import shutil
from datetime import date, timedelta

import pytest

from esglean import Workspace
from esglean.errors import UsageError
from esglean.workspace.drift import sampling
from tests.drifted import answer, build_drifted


@pytest.fixture(scope="module")
def built_workspace(tmp_path_factory):
    return build_drifted(tmp_path_factory.mktemp("drifted"))


def test_new_words_shift_their_topic_and_no_other(workspace):
    drift = workspace.drift(["ghg", "tax", "water"])
    verdicts = [(one.topic, one.verdict) for one in drift.topics]
    assert verdicts == [("water", "shifted"), ("ghg", "steady"), ("tax", "too little data")]
    water = drift.topics[0]
    assert {one.word for one in water.shift.rose} == {"thanks", "seawater", "desalination"}
    assert {one.word for one in water.shift.fell} == {"repairing", "leaking", "pipes"}
    assert water.advice.endswith("least certain first, and retrain.")
    assert {workspace.entry(id).year for id in drift.new} == {2025}
    with Workspace(workspace.folder) as reopened:
        assert reopened.drift("ghg,tax,water") == drift


def test_a_second_look_follows_corrected_details(workspace):
    assert workspace.drift("water").topics[0].shift.rose[0].word == "desalination"
    for entry in workspace.reports():
        workspace.edit(entry.id, year=2024 + 2025 - entry.year)
    assert workspace.drift("water").topics[0].shift.rose[0].word == "leaking"


def test_rejecting_what_the_model_is_sure_of_asks_for_retraining(workspace):
    decisions = answer(workspace, "ghg", "reject", 26)
    workspace.undo()
    answer(workspace, "ghg", "skip", 2)
    workspace.decide(decisions[0].passages[0], "ghg", "accept")
    workspace.decide(workspace.queue("water")[0].passage.id, "tax", "accept")

    ghg, tax = workspace.drift(["ghg", "tax"]).topics
    (period,) = ghg.periods
    assert (period.decisions, period.accepted) == (25, 1 / 25)
    assert period.predicted == pytest.approx(sum(one.score for one in decisions[:25]) / 25)
    assert (ghg.verdict, ghg.advice) == (
        "shifted",
        "Reviewers accept fewer passages than the model expects. Retrain it.",
    )
    assert (tax.missed, tax.periods) == (1, ())


def test_a_day_after_all_additions_leaves_nothing_new(workspace):
    drift = workspace.drift("water", since=str(date.today() + timedelta(2)))
    assert drift.comparison.startswith("New: no report added since")
    assert (drift.topics[0].verdict, len(drift.reference)) == ("too little data", 24)


def test_a_large_library_is_sampled(workspace, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_NEW", 7)
    drift = workspace.drift("water")
    assert drift.comparison.endswith("A sample of them is compared.")
    assert drift.topics[0].shift.vocabulary.p == pytest.approx(2 / 2**7, abs=0.01)


def test_reports_without_scores_are_counted_not_compared(workspace):
    shutil.rmtree(workspace.folder / "cache")
    with Workspace(workspace.folder) as reopened:
        assert reopened.drift("water").comparison.endswith("left out: 24.")


def test_an_empty_workspace_and_a_misspelt_topic(empty_workspace):
    drift = empty_workspace.drift()
    assert drift.comparison == "There is no scored report to compare. Add some."
    assert [one.verdict for one in drift.topics] == ["too little data"] * 31
    with pytest.raises(UsageError, match="Did you mean 'water'"):
        empty_workspace.drift("watter")


def test_the_command_gives_a_table_and_json(command, built_workspace):
    table = command("drift", "-w", built_workspace)
    rows = [line.split() for line in table.out.splitlines()]
    assert (table.code, rows[4][:3], rows[4][-1]) == (0, ["water", "shifted", "-"], "shifted")
    assert ["Rose", "desalination,", "seawater,", "thanks"] in rows

    options = ["--topic", "ghg", "--since", "2025", "--format", "json"]
    data = json.loads(command("drift", "-w", built_workspace, *options).out)
    assert (data["format"], len(data["new"])) == (1, 12)
    assert [(one["topic"], one["verdict"]) for one in data["topics"]] == [("ghg", "steady")]

    wrong = command("drift", "-w", built_workspace, "--since", "last spring")
    assert (wrong.code, "is no year or date" in wrong.err) == (2, True)
