import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from esglean import UsageError, Workspace
from esglean.report import Report, Unit
from esglean.taxonomy import TOPICS
from esglean.workspace import deciding, decisions, topics
from esglean.workspace.database import Store
from esglean.workspace.readings import store_reading


def test_a_decision_says_who_when_and_under_which_model(workspace, find):
    passage = find(workspace, "Freshwater")
    saved = workspace.decide(passage.id, "Water ", "accept", note="Seen.", reviewer=" an  analyst")
    assert list(workspace.decisions()) == [saved]
    assert (saved.reviewer, saved.topic, saved.note) == ("an analyst", "water", "Seen.")
    assert saved.model == workspace.models()[0].label
    assert saved.score == passage.unit.scores["water"]
    assert saved.made_at > passage.report.added_at
    assert (saved.anchor.document, saved.anchor.text) == (passage.report.sha256, passage.unit.text)


def test_a_decision_overrides_the_model_everywhere(workspace, find):
    water, revenue = find(workspace, "Freshwater"), find(workspace, "Revenue")
    assert "water" in water.unit.topics
    assert "tax" not in revenue.unit.topics
    workspace.decide(water.id, "water", "reject")
    workspace.decide(revenue.id, "tax", "accept")
    workspace.decide_kind(revenue.id, "target")
    report = workspace.report(1).report
    assert water.unit.id not in [one.unit.id for one in report.findings("water")]
    assert [one.unit.id for one in report.findings("tax")] == [revenue.unit.id]
    assert report.balance("tax")["tax"].target == 1
    assert workspace.search("freshwater", topics="water").total == 0
    assert workspace.search("revenue", topics="tax", kind="target").total == 1
    assert workspace.search("revenue", kind=revenue.unit.kind).total == 0
    assert workspace.page(1, 1).passages[4] == workspace.passage(revenue.id)


def test_other_topics_stay_unknown(workspace, find):
    passage = find(workspace, "We built")
    workspace.decide(passage.id, "water", "reject")
    workspace.decide(passage.id, "waste", "skip")
    workspace.decide(passage.id, "air", "note", note="Ask.")
    assert set(workspace.passage(passage.id).verdicts) == {"water"}
    queued = {item.topic for item in workspace.queue(limit=1000) if item.passage.id == passage.id}
    assert queued == TOPICS.keys() - {"water", "waste"}


def test_undo_walks_back_through_ones_own_decisions(workspace, find):
    id = find(workspace, "Freshwater").id
    first = workspace.decide(id, "water", "accept", reviewer="a")
    second = workspace.decide(id, "water", "reject", reviewer="a")
    other = workspace.decide(id, "ghg", "reject", reviewer="b")
    assert workspace.undo(reviewer="a") == second == workspace.undo(second.id, reviewer="a")
    assert workspace.passage(id).verdicts["water"].accepted
    assert workspace.undo(reviewer="a") == first
    assert set(workspace.passage(id).verdicts) == {"ghg"}
    assert len(list(workspace.decisions(id))) == 5
    with pytest.raises(UsageError, match="no decision to take back"):
        workspace.undo(reviewer="a")
    with pytest.raises(UsageError, match="is b's"):
        workspace.undo(other.id, reviewer="a")


def test_the_log_cannot_be_changed(workspace, find):
    workspace.decide(find(workspace, "Freshwater").id, "water", "accept")
    for statement in ("DELETE FROM decisions", "UPDATE decisions SET answer = 'reject'"):
        refusal = pytest.raises(sqlite3.IntegrityError, match="append-only")
        with refusal, Store(workspace.folder).writing() as db:
            db.execute(statement)


def test_a_retry_adds_nothing(workspace, find):
    id = find(workspace, "Freshwater").id
    assert workspace.decide(id, "water", "accept", id="x") == workspace.decide(
        id, "water", "accept", id="x"
    )
    with pytest.raises(UsageError, match="Another decision has the id"):
        workspace.decide(id, "water", "reject", id="x")
    assert len(list(workspace.decisions())) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w, id: w.decide(id, "watr", "accept"), "Did you mean 'water'"),
        (lambda w, id: w.decide(id, "water,air", "accept"), "names one topic"),
        (lambda w, id: w.decide(id, "water", "maybe"), "no answer on a topic"),
        (lambda w, id: w.decide(id, "water", "undo"), "An undo names"),
        (lambda w, id: w.decide(id, "water", "note"), "note is empty"),
        (lambda w, id: w.decide(id, "water", "skip", note="x" * 10_001), "10,000 characters"),
        (lambda w, id: w.decide(id + 99, "water", "accept"), "There is no passage"),
        (lambda w, id: w.decide(10**30, "water", "accept"), "There is no passage"),
        (lambda w, id: w.decide_kind(id, "deed"), "Unknown kind"),
        (lambda w, id: w.decide_initiative([id, id + 2]), "follow each other"),
        (lambda w, id: w.decide_initiative([]), "follow each other"),
        (lambda w, id: w.decide_initiative([id], sdgs=[18]), "from 1 to 17"),
    ],
)
def test_what_is_no_decision_is_refused(workspace, find, call, message):
    with pytest.raises(UsageError, match=message):
        call(workspace, find(workspace, "Freshwater").id)
    assert not list(workspace.decisions())


def test_reviewers_see_where_they_disagree(workspace, find):
    id = find(workspace, "Freshwater").id
    workspace.decide(id, "water", "accept", reviewer="a")
    assert [item.passage.id for item in workspace.queue(show="others", reviewer="b")] == [id]
    assert workspace.queue(show="others", reviewer="a") == []
    workspace.decide(id, "water", "reject", reviewer="b")
    (found,) = workspace.disagreements()
    assert [(one.reviewer, one.answer) for one in found.decisions] == [
        ("a", "accept"),
        ("b", "reject"),
    ]
    assert "water" not in found.passage.unit.topics
    assert [item.passage.id for item in workspace.queue(show="disputed")] == [id]
    assert workspace.tally("water")["water"].disputed == 1
    workspace.decide(id, "water", "reject", reviewer="a")
    assert workspace.disagreements() == []


def test_a_clock_that_was_ahead_cannot_outlast_a_later_answer(workspace, find, monkeypatch):
    id = find(workspace, "Freshwater").id
    with monkeypatch.context() as patch:
        patch.setattr(deciding, "timestamp", lambda: "2999-01-01T00:00:00.000000+00:00")
        workspace.decide(id, "water", "accept", reviewer="a")
    workspace.decide(id, "water", "reject", reviewer="b")
    assert not workspace.passage(id).verdicts["water"].accepted


def test_an_initiatives_span_and_goals_can_be_fixed(tmp_path, fictional_pdf):
    def spans():
        return {one.units: one.sdgs for one in workspace.report(1).report.initiatives}

    with Workspace(tmp_path / "new", create=True) as workspace:
        workspace.add(fictional_pdf)
        before, (first, *_, last) = spans(), workspace.report(1).initiatives
        start, place = first.passages[0], next(iter(before))[0]
        rest = dict(list(before.items())[1:])
        workspace.decide_initiative([start - 2, start - 1, start], sdgs=[13])
        assert spans() == {(place - 2, place - 1, place): (13,)} | rest
        workspace.decide_initiative([start - 2], sdgs=[7, 9])
        assert spans() == {(place - 2,): (7, 9)} | rest
        workspace.decide_initiative(last.passages, "reject")
        assert len(spans()) == len(before) - 1
        assert not workspace.report(1).initiatives[-1].verdict.accepted
        for _ in range(3):
            workspace.undo()
        assert spans() == before


def test_decisions_survive_removal_rereading_and_a_changed_topic_list(
    workspace, unit_files, monkeypatch
):
    def decided():
        passages = workspace.report("alder-2024.jsonl").passages
        return {one.unit.id: one.unit.topics for one in passages if one.verdicts}

    second_twin = workspace.report(1).passages[9]
    assert second_twin.unit.text == "See the notes."
    workspace.decide(second_twin.id, "tax", "accept")
    expected = {9: ("tax", *second_twin.unit.topics)[::-1]}
    assert decided() == expected
    workspace.reread(1)
    workspace.update()
    assert decided() == expected
    with pytest.raises(UsageError, match="read again"):
        workspace.decide(second_twin.id, "tax", "reject")
    workspace.remove(1)
    workspace.add(unit_files["Alder Mills", 2024, "Paper"])
    assert decided() == expected
    changed = {id: replace(one, name="New") for id, one in TOPICS.items() if id != "tax"}
    monkeypatch.setattr(topics, "TOPICS", changed)
    with Workspace(workspace.folder) as upgraded:
        assert upgraded.topics()["water"].name == "New"
        assert list(upgraded.topics())[-1] == "tax"
        assert upgraded.search("notes", topics="tax").total == 1
    assert decided() == expected


_STEPS = st.tuples(
    st.integers(0, 1), st.sampled_from("ab"), st.sampled_from(["accept", "reject", "skip", "undo"])
)


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=st.lists(_STEPS, max_size=10), shuffle=st.randoms())
def test_verdicts_follow_from_the_log_in_any_order(
    built_workspace, tmp_path_factory, steps, shuffle
):
    here, there = (
        Workspace(shutil.copytree(built_workspace, tmp_path_factory.mktemp("log") / "w"))
        for _ in "12"
    )
    ids, standing = [one.id for one in here.report(1).passages[:2]], []
    for place, reviewer, answer in steps:
        if answer != "undo":
            here.decide(ids[place], "water", answer, reviewer=reviewer)
            standing.append((place, reviewer, answer))
        elif own := [n for n, step in enumerate(standing) if step[1] == reviewer]:
            here.undo(reviewer=reviewer)
            del standing[own[-1]]
    log = list(here.decisions())
    for one in shuffle.sample(log, len(log)):
        assert decisions.append(Store(there.folder), [one, one]) == 1
    for place, id in enumerate(ids):
        answers = [(who, what) for at, who, what in standing if at == place and what != "skip"]
        verdict = here.passage(id).verdicts.get("water")
        assert verdict == there.passage(id).verdicts.get("water")
        expected = answers and (answers[-1][1] == "accept", len(set(dict(answers).values())) > 1)
        assert (verdict and (verdict.accepted, verdict.disputed)) == (expected or None)


def test_decisions_are_saved_during_a_long_import(workspace):
    store, ids = Store(workspace.folder), [one.id for one in workspace.report(1).passages]
    units = tuple(Unit(id=n, page=1, text=f"Sentence {n}.") for n in range(5000))
    long = Report(source="long", sha256="", language="en", page_count=1, units=units)
    saved = []

    def review(reviewer):
        for id in ids:
            saved.append(workspace.decide(id, "water", "accept", reviewer=reviewer))

    with store.busy(), ThreadPoolExecutor(3) as pool:
        running = [
            pool.submit(store_reading, store, long, []),
            *(pool.submit(review, r) for r in "ab"),
        ]
        for one in running:
            one.result()
    assert {one.id for one in workspace.decisions()} == {one.id for one in saved}
    assert len(saved) == 20


def test_a_saved_decision_survives_a_killed_process(workspace, find):
    id = find(workspace, "Freshwater").id
    workspace.close()
    script = (
        "import esglean, os, sys; opened = esglean.Workspace(sys.argv[1]); "
        f"opened.decide({id}, 'water', 'reject'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, workspace.folder]).returncode == -9
    with Workspace(workspace.folder) as reopened:
        assert not reopened.passage(id).verdicts["water"].accepted
