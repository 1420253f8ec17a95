import random
from collections import Counter, defaultdict
from itertools import product

import pytest

from esglean import KINDS, TopicDefinition
from esglean.workspace.summaries import counting
from esglean.workspace.summaries.records import Counts
from tests.peers import LOOP, SOLAR, Filing, build_peers

USE = "Water withdrawal at our {} fell by {}%."
EFFLUENT = "Our {} discharged {}% less wastewater effluent into rivers."


def assert_counts_match_the_reports(workspace):
    summary = workspace.summaries.counts()
    assert [one.id for one in summary.reports] == [entry.id for entry in workspace.reports()]
    for entry in workspace.reports():
        expected = defaultdict(Counter)
        for passage in workspace.report(entry.id).passages:
            for topic in passage.unit.topics:
                expected[topic].update(["passages", passage.unit.kind])
            for topic, verdict in passage.verdicts.items():
                expected[topic]["accepted" if verdict.accepted else "rejected"] += 1
        assert summary.of(entry.id) == {one: Counts(**expected[one]) for one in summary.topics}
    return summary


@pytest.mark.parametrize("seed", range(3))
def test_counts_are_never_stale(workspace, seed):
    chance, topics = random.Random(seed), ["water", "ghg", "board"]
    passages = [one.id for id in (1, 2, 3) for one in workspace.report(id).passages]

    def decide():
        answer, who = chance.choice(["accept", "reject"]), chance.choice(["ann", "bo"])
        workspace.decide(chance.choice(passages), chance.choice(topics), answer, reviewer=who)

    def undo():
        decide()
        workspace.summaries.counts()
        *_, last = workspace.decisions()
        workspace.undo(last.id, reviewer=last.reviewer)

    steps = [
        *[decide] * 4,
        undo,
        lambda: workspace.decide_kind(chance.choice(passages), chance.choice(list(KINDS))),
        lambda: workspace.set_mode(chance.choice(["balanced", "recall", 0.02, 0.9])),
        lambda: workspace.set_recall_target(chance.choice(topics), chance.choice([0.6, 0.99])),
        lambda: workspace.edit(chance.choice([1, 2, 3]), year=chance.choice([2001, 2030])),
    ]
    lengths = {one.id: one.length for one in workspace.summaries.counts().reports}
    for step in chance.sample(steps * 2, 2 * len(steps)):
        step()
        summary = assert_counts_match_the_reports(workspace)
    assert {one.id: one.length for one in summary.reports} == lengths


def test_counts_follow_own_topics_and_the_library(workspace, find, jsonl):
    workspace.summaries.counts()
    payout = TopicDefinition(name="Payout", description="Dividends", keywords=("dividend",))
    workspace.add_topics(payout)
    assert assert_counts_match_the_reports(workspace).of(2)["payout"].passages
    workspace.decide(find(workspace, "Revenue rose").id, "payout", "accept")
    assert assert_counts_match_the_reports(workspace).of(1)["payout"].accepted == 1
    workspace.remove(2)
    workspace.add(jsonl([{"text": "We saved water."}, {"text": " "}]), company="Gum", year=2020)
    workspace.set_mode(0.001)
    assert_counts_match_the_reports(workspace)
    workspace.remove_topics("payout")
    assert "payout" not in assert_counts_match_the_reports(workspace).topics


def test_counts_follow_a_retraining_and_going_back(empty_workspace, jsonl):
    workspace, texts = empty_workspace, list(product([USE, EFFLUENT], ["mills", "plants", "sites"]))
    for number in range(4):
        rows = [{"page": n, "text": t.format(site, number)} for n, (t, site) in enumerate(texts, 1)]
        workspace.receive(jsonl(rows), company=f"Company {number}", year=2025)
    workspace.update(workers=1)
    for passage in (one for id in (1, 2, 3) for one in workspace.report(id).passages):
        workspace.decide(
            passage.id, "water", "reject" if "rivers" in passage.unit.text else "accept"
        )
    before = workspace.summaries.counts().of(4)["water"]
    assert workspace.retrain().active
    assert assert_counts_match_the_reports(workspace).of(4)["water"].passages < before.passages
    workspace.rollback()
    assert workspace.summaries.counts().of(4)["water"] == before


def test_only_what_changed_is_counted_again(workspace, find, monkeypatch):
    workspace.summaries.counts()
    counted, labels_of = [], counting.labels_of

    def noting(view, reading, topics, rules):
        counted.append(len(topics))
        return labels_of(view, reading, topics, rules)

    monkeypatch.setattr(counting, "labels_of", noting)
    workspace.summaries.counts()
    assert counted == []
    workspace.decide(find(workspace, "Revenue rose").id, "water", "accept")
    workspace.summaries.counts()
    assert counted == [31]
    workspace.set_recall_target("water", 0.99)
    workspace.summaries.counts()
    assert counted == [31, 1, 1, 1]


def test_a_passing_mode_and_a_damaged_cache_leave_the_counts_right(workspace):
    before = workspace.summaries.counts()
    assert workspace.summaries.counts(mode=0.01).counts.sum() > before.counts.sum()
    assert (workspace.summaries.counts().counts == before.counts).all()
    kept = workspace.folder / "cache" / "counts.safetensors"
    kept.write_bytes(kept.read_bytes()[:100])
    assert (workspace.summaries.counts().counts == before.counts).all()


def test_initiatives_follow_the_decisions(empty_workspace):
    build_peers(empty_workspace.folder, [Filing("Ash", 2024, None, [LOOP, SOLAR])])
    loop, solar = empty_workspace.summaries.initiatives([1])[1]
    assert (solar.text, solar.topics, solar.sdgs) == (SOLAR.text, ("energy",), (7, 13))
    empty_workspace.decide_initiative(solar.passages, "reject")
    empty_workspace.decide_initiative(loop.passages, sdgs=[12])
    assert empty_workspace.summaries.initiatives([1]) == {
        1: [loop._replace(sdgs=(12,), accepted=True)]
    }
