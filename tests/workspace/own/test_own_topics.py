import json
import shutil

import pytest

from esglean import TopicDefinition, UsageError, Workspace
from esglean.workspace.own import learning

REUSE = TopicDefinition(
    name="Water reuse",
    description="Water that is filtered and reused in a closed loop.",
    keywords=["closed loop", "reuse"],
    patterns=[r"waste ?water"],
)
ID = REUSE.id


def texts(items):
    return [item.passage.unit.text for item in items]


def score(workspace, passage):
    return workspace.passage(passage.id).unit.scores.get(ID)


def test_it_is_a_topic_like_any_other_without_an_encoder_pass(workspace, monkeypatch, tmp_path):
    monkeypatch.setattr("esglean.workspace.scoring.encode", None)
    workspace.add_topics(REUSE)
    best = workspace.queue(ID)[0]
    passage, text = best.passage, best.passage.unit.text
    assert text.startswith("We built a closed loop")
    assert (best.has_keyword, best.rough) == (True, True)
    assert "loop" in [text[a:b] for a, b, _ in workspace.driving_words(passage.id, ID)]
    assert workspace.decide(passage.id, ID, "accept").score == best.score
    assert [hit.passage.id for hit in workspace.search("mills", topics=ID).hits] == [passage.id]
    assert [one.unit.text for one in workspace.report(1).report.findings(ID)] == [text]
    tally = workspace.tally()[ID]
    assert (tally.accepted, tally.rough, tally.low) == (1, True, 0)
    for name in ("out.csv", "out.html", "out.txt"):
        workspace.export(tmp_path / name, topics=ID)
        assert "We built a closed loop" in (tmp_path / name).read_text(encoding="utf-8")
    assert workspace.is_up_to_date()


def test_decisions_of_one_company_train_it_and_an_undo_untrains_it(workspace, find):
    workspace.add_topics(REUSE)
    decided, similar = find(workspace, "By 2030"), find(workspace, "Water consumption")
    workspace.decide(decided.id, ID, "reject")
    workspace.queue(ID)
    rejected = score(workspace, similar)
    workspace.decide(decided.id, ID, "accept")
    queued = {item.passage.id: item.score for item in workspace.queue(ID)}
    assert queued[similar.id] == score(workspace, similar) > rejected
    workspace.undo()
    assert workspace.learn_topics()
    assert score(workspace, similar) == rejected


def test_a_large_library_learns_on_update(workspace, find, monkeypatch):
    monkeypatch.setattr(learning, "QUICK_UNITS", 1)
    workspace.add_topics(REUSE, wait=False)
    assert not workspace.is_up_to_date()
    workspace.update()
    before = score(workspace, passage := find(workspace, "By 2030"))
    workspace.decide(passage.id, ID, "accept")
    assert not workspace.learn_topics()
    workspace.update()
    assert workspace.learn_topics()
    assert score(workspace, passage) > before


def test_every_third_passage_has_no_keyword_even_one_at_a_time(workspace, jsonl):
    workspace.add_topics(REUSE)
    rows = [{"text": f"Mill {n} reuses filtered water in a closed loop."} for n in range(9)]
    workspace.add(jsonl(rows), company="Birch", year=2025)
    assert [item.has_keyword for item in workspace.queue(ID, limit=6)] == [True, True, False] * 2
    seen = []
    for _ in range(3):
        (item,) = workspace.queue(ID, limit=1)
        seen.append(item.has_keyword)
        workspace.decide(item.passage.id, ID, "accept")
    assert seen == [True, True, False]
    assert workspace.queue("water")[0].has_keyword is None


def test_editing_and_removing_lose_no_decision(workspace, find):
    workspace.add_topics([REUSE, "living-wage"])
    workspace.decide((passage := find(workspace, "By 2030")).id, ID, "accept")
    changed = TopicDefinition(id=ID, name="Payouts", description="Dividends.", keywords="dividend")
    workspace.add_topics(changed)
    assert texts(item for item in workspace.queue(ID) if item.has_keyword) == [
        "The dividend was raised to 1.20 euros a share."
    ]
    with pytest.raises(UsageError, match="not a topic of your own"):
        workspace.remove_topics([ID, "water"])
    workspace.remove_topics(["Payouts", "living-wage"])
    assert (workspace.own_topics(), workspace.queue(ID)) == ({}, [])
    assert "living-wage" not in workspace.topics()
    assert workspace.passage(passage.id).verdicts[ID].accepted
    assert workspace.is_up_to_date()
    workspace.add_topics(REUSE)
    assert workspace.tally(ID)[ID].accepted == 1


def test_it_outlives_the_cache_a_report_and_a_change_of_model(workspace, find):
    workspace.add_topics(REUSE)
    workspace.decide(find(workspace, "By 2030").id, ID, "accept")
    before = [(item.passage.id, item.score) for item in workspace.queue(ID)]
    shutil.rmtree(workspace.folder / "cache")
    workspace.update()
    workspace.decide(find(workspace, "Freshwater").id, "water", "accept")
    workspace.rollback(workspace.retrain().version)
    assert [(item.passage.id, item.score) for item in workspace.queue(ID)] == before
    workspace.remove(1)
    assert {item.passage.report.id for item in workspace.queue(ID)} == {2, 3}


@pytest.mark.parametrize(
    ("what", "name"), [("decisions", "a.jsonl"), ("decisions", "a.csv"), ("label-studio", "a.json")]
)
def test_its_definition_travels_with_its_decisions(workspace, find, tmp_path, what, name):
    with Workspace(shutil.copytree(workspace.folder, tmp_path / "other")) as other:
        workspace.add_topics(REUSE)
        workspace.decide((passage := find(workspace, "By 2030")).id, ID, "accept")
        workspace.export(tmp_path / name, what=what)
        other.import_decisions(tmp_path / name)
        assert other.own_topics() == {ID: REUSE}
        assert score(other, passage) == score(workspace, passage)
        other.add_topics(mine := TopicDefinition(name=REUSE.name, description="Mine."))
        assert "keeps its own definition" in other.import_decisions(tmp_path / name).warnings[0]
        assert other.own_topics() == {ID: mine}


def test_a_recall_target_follows_its_scores(workspace):
    workspace.add_topics(REUSE)
    before = workspace.tally(ID)[ID].flagged
    workspace.set_recall_target(ID, 0.99)
    assert workspace.tally(ID)[ID].flagged > before
    workspace.remove_topics(ID)
    assert ID not in workspace.tally()


def test_the_commands(workspace, command, tmp_path):
    where, file = ("-w", workspace.folder), tmp_path / "topics.toml"
    assert "gender-pay-gap" in command("topics", "ready").out
    file.write_text(command("topics", "ready", "spills").out, encoding="utf-8")
    assert "Added spills" in command("topics", "add", file, "Living wage", *where).err
    listed = json.loads(command("topics", "list", "--format", "json", *where).out)["topics"]
    assert [(one["id"], one["rough"]) for one in listed if one["own"]] == [
        ("spills", True),
        ("living-wage", True),
    ]
    assert command("topics", "show", "spills", *where).out == file.read_text(encoding="utf-8")
    assert command("topics", "remove", "spills", *where).code == 0
    assert list(workspace.own_topics()) == ["living-wage"]
    assert command("topics", "add", "nothing.toml", "-w", tmp_path / "new").code == 1
    assert not (tmp_path / "new").exists()
