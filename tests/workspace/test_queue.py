from contextlib import contextmanager

import pytest

from esglean import UsageError
from esglean.workspace import queue, search
from esglean.workspace.database import Store


def all_scores(workspace, topics, reports):
    passages = (one for report in reports for one in workspace.report(report).passages)
    return {(one.id, topic): one.unit.scores[topic] for one in passages for topic in topics}


@pytest.mark.parametrize("few_columns", [0, 1000], ids=["index", "columns"])
@pytest.mark.parametrize(("order", "first"), [("confident", 1), ("uncertain", 0.5)])
@pytest.mark.parametrize(("company", "reports"), [(None, [1, 2, 3]), ("Alder Mills", [1, 2])])
def test_the_queue_gives_every_passage_once_and_in_order(
    workspace, monkeypatch, few_columns, order, first, company, reports
):
    monkeypatch.setattr(queue, "_FEW_COLUMNS", few_columns)
    left = all_scores(workspace, ["water", "ghg"], reports)
    while items := workspace.queue(["water", "ghg"], company=company, order=order, limit=5):
        nearest = sorted(abs(score - first) for score in left.values())[:5]
        assert [abs(item.score - first) for item in items] == pytest.approx(nearest)
        for item, answer in zip(items, ["accept", "reject", "skip"] * 2, strict=False):
            assert left.pop((item.passage.id, item.topic)) == item.score
            workspace.decide(item.passage.id, item.topic, answer)
    assert not left


def test_an_unexpected_find_moves_up_the_rest_of_its_page(workspace, find):
    def order(name):
        items = workspace.queue("tax", order=name, limit=100)
        assert all(item.score == item.passage.unit.scores["tax"] for item in items)
        return [item.passage.id for item in items]

    assert order("nearby") == order("confident")
    lead, skipped = find(workspace, "Revenue"), find(workspace, "Fresh")
    workspace.decide(lead.id, "tax", "accept")
    workspace.decide(skipped.id, "tax", "skip")
    plain, nearby = order("confident"), order("nearby")
    assert sorted(nearby) == sorted(plain)
    risen = {id for id in plain if nearby.index(id) < plain.index(id)}
    assert risen
    assert risen <= {one.id for one in workspace.page(1, 1).passages}
    workspace.undo(next(workspace.decisions(lead.id)).id)
    assert order("nearby") == order("confident")


def test_a_skip_is_ones_own(workspace):
    first, second = workspace.queue("water", limit=2)
    workspace.decide(first.passage.id, "water", "skip", reviewer="a")
    assert workspace.queue("water", reviewer="a")[0] == second
    assert workspace.queue("water", reviewer="b")[0] == first
    assert workspace.queue("water", show="skipped", reviewer="a") == [first]
    workspace.decide(first.passage.id, "water", "accept", reviewer="b")
    assert workspace.queue("water", show="skipped", reviewer="a") == []
    with pytest.raises(UsageError, match="Unknown order"):
        workspace.queue(order="best")


def test_the_tally_follows_the_review(workspace):
    scores = all_scores(workspace, ["water"], [1, 2, 3]).values()
    before = workspace.tally("water")["water"]
    assert before.flagged == sum(
        len(workspace.report(n).report.findings("water")) for n in (1, 2, 3)
    )
    assert before.low <= sum(scores) <= before.high
    for number, item in enumerate(workspace.queue("water", limit=100)):
        workspace.decide(item.passage.id, "water", "accept" if number < 3 else "reject")
    after = workspace.tally("water")["water"]
    assert (after.accepted, after.rejected, after.flagged) == (3, len(scores) - 3, 0)
    assert after.remaining == after.high == 0


def test_a_passage_is_explained(workspace, find):
    passage, near, far = (find(workspace, s) for s in ("By 2030", "Water consumption", "Five of"))
    assert workspace.nearest_decided(passage.id, "water") == []
    workspace.decide(far.id, "water", "reject")
    workspace.decide(near.id, "water", "accept")
    workspace.decide(find(workspace, "We built").id, "waste", "accept")
    found = workspace.nearest_decided(passage.id, "water")
    assert [(one.passage.id, one.verdict.accepted) for one in found] == [
        (near.id, True),
        (far.id, False),
    ]
    start, end, _ = max(workspace.driving_words(passage.id, "water"), key=lambda one: one[2])
    assert "water" in passage.unit.text[start:end]


def test_no_query_scans_the_units_or_their_scores(workspace, monkeypatch):
    real, plans = Store.reading, []

    @contextmanager
    def traced(store):
        statements = []
        with real(store) as db:
            db.set_trace_callback(statements.append)
            yield db
            db.set_trace_callback(None)
            for statement in (one for one in statements if not one.endswith("LIMIT 0")):
                if statement.lstrip().startswith(("SELECT", "DELETE", "UPDATE", "INSERT")):
                    plans.extend(row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {statement}"))

    monkeypatch.setattr(Store, "reading", traced)
    monkeypatch.setattr(queue, "_FEW_COLUMNS", 0)
    monkeypatch.setattr(search, "_FEW_REPORTS", 0)
    for filters in ({}, {"year": 2025}):
        workspace.search("water use", topics="water", kind="target", **filters)
        workspace.tally("water", **filters)
        for order in ("confident", "uncertain", "nearby"):
            (item,) = workspace.queue("water", order=order, limit=1, **filters)
            workspace.decide(item.passage.id, "water", "accept")
    workspace.page(1, 2)
    workspace.nearest_decided(item.passage.id, "water")
    workspace.undo()
    assert any(plan.startswith("SEARCH units") for plan in plans)
    large = (
        "units",
        "item",
        "cache.columns",
        "cache.ranked",
        "decisions",
        "placements",
        "verdicts",
    )
    assert [plan for plan in plans if plan.split()[0] == "SCAN" and plan.split()[1] in large] == []
