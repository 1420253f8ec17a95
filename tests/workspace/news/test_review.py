import json

import pytest

from esglean import UsageError, Workspace
from esglean.models import catalogue
from esglean.workspace import upkeep
from tests.newsroom import keyword_news, write_news

ROWS = ["Alder Mills wastes water", "A strike begins", "Oil spill in 港口"]
MISLEADING = [f"Paywall {word} today" for word in "red blue green grey pink tan gold mint".split()]


def queue(workspace, **options):
    return [(one.article.id, one.issue) for one in workspace.news.queue(**options)]


def test_the_queue_starts_nearest_the_threshold_and_follows_each_reviewer(workspace, add):
    add(ROWS)
    assert queue(workspace) == [(3, "E08"), (2, "S01"), (1, "E05")]
    assert queue(workspace, company="Alder Mills") == queue(workspace, issues="E05") == [(1, "E05")]
    workspace.news.decide(3, "E08", "accept", reviewer="first")
    workspace.news.decide(2, "S01", "skip", reviewer="first")
    assert queue(workspace, reviewer="first") == [(1, "E05")]
    assert queue(workspace, reviewer="second") == [(2, "S01"), (1, "E05")]
    assert queue(workspace, reviewer="first", show="skipped") == [(2, "S01")]
    assert queue(workspace, reviewer="second", show="others") == [(3, "E08")]
    workspace.news.decide(3, "E08", "reject", reviewer="second")
    assert queue(workspace, show="disputed") == [(3, "E08")]
    assert workspace.news.article(3).issues == ()


def test_a_decision_is_in_the_one_log_and_can_be_undone(workspace, add):
    add(ROWS)
    made = workspace.news.decide(1, "Water stress", "reject", reviewer="first", id="once")
    assert workspace.news.decide(1, "E05", "reject", reviewer="first", id="once") == made
    assert (made.value, made.score, made.model) == ("E05", 0.9, workspace.news.models()[0].label)
    assert list(workspace.decisions()) == [made]
    assert (workspace.news.article(1).issues, workspace.news.article(1).flagged) == ((), ("E05",))
    assert workspace.undo(reviewer="first").id == "once"
    assert workspace.news.article(1).issues == ("E05",)
    assert [one.model for one in workspace.news.decisions(1)] == [made.model] * 2
    with pytest.raises(UsageError, match="no article 9"):
        workspace.news.decide(9, "E05", "accept")


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_decisions_travel_and_wait_for_their_articles(
    workspace, empty_workspace, add, tmp_path, suffix
):
    add(ROWS)
    workspace.news.decide(3, "E08", "accept", note="Vérifié")
    workspace.news.decide(1, "E05", "reject")
    workspace.news.decide(2, "S01", "reject")
    workspace.undo()
    workspace.export(log := tmp_path / f"log.{suffix}", what="decisions")
    imported = empty_workspace.import_decisions(log)
    assert imported.new == 4
    assert "4 decisions on news will apply" in imported.warnings[0]
    add(ROWS[::-1], to=empty_workspace)
    found = empty_workspace.news.articles().articles
    assert [one.issues for one in found] == [("E08",), ("S01",), ()]
    assert found[0].verdicts["E08"].note == "Vérifié"
    empty_workspace.export(again := tmp_path / f"again.{suffix}", what="decisions")
    assert again.read_bytes() == log.read_bytes()
    workspace.news.remove(1)
    add(ROWS)
    assert workspace.news.article(4).issues == ()


def test_retraining_corrects_unreviewed_articles_and_can_be_gone_back_on(workspace, add, command):
    add([*MISLEADING, *ROWS])
    for article in range(1, 8):
        workspace.news.decide(article, "G02", "reject")
    result = command("retrain", "-w", workspace.folder)
    assert "Better on 7 decisions held out by article." in result.out
    assert "In use for news: model 3" in result.out
    assert workspace.news.article(8).issues == ()
    assert workspace.news.article(9).issues == ("E05",)
    assert [one.version for one in workspace.models() if one.active] == [1]
    assert "Nothing to do" in workspace.news.retrain().outcome
    add(["Paywall plum today"], "later.csv")
    assert workspace.news.article(12).issues == ()

    assert "add --news" in command("retrain", "--rollback", "-w", workspace.folder).err
    back = command("retrain", "--rollback", "--news", "--format", "json", "-w", workspace.folder)
    assert json.loads(back.out)["in_use"]["news"] == 2
    assert workspace.news.article(12).issues == ("G02",)


def test_a_model_that_is_worse_or_unchecked_is_not_used(workspace, add):
    add(MISLEADING)
    workspace.news.decide(1, "G02", "reject")
    assert "could not be checked" in workspace.news.retrain().outcome
    workspace.news.decide(2, "G02", "accept")
    worse = workspace.news.retrain()
    assert (worse.outcome.split()[0], worse.folder) == ("Worse", None)
    assert [one.active for one in workspace.news.models()] == [True, False, False]


def test_another_base_is_fitted_to_the_decisions_again(workspace, add, tmp_path):
    add(MISLEADING)
    for article in range(1, 8):
        workspace.news.decide(article, "G02", "reject")
    first = workspace.news.retrain()
    with keyword_news(tmp_path / "newer", b"second") as newer:
        second = workspace.news.use_model(newer)
    assert (second.origin, second.active) == ("retrained", True)
    assert second.encoder != first.encoder
    assert workspace.news.article(8).issues == ()
    with pytest.raises(UsageError, match="gives no news issues"):
        workspace.news.use_model("lexical")


def test_a_workspace_without_news_says_so(built_workspace):
    with Workspace(built_workspace) as workspace, pytest.raises(UsageError, match="no news yet"):
        workspace.news.retrain()


def test_an_upgrade_of_the_shipped_model_is_taken_up(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "SHIPPED", tmp_path)
    monkeypatch.setattr(upkeep, "_shipped_keys", upkeep._shipped_keys.__wrapped__)
    with keyword_news(tmp_path / "keywords"):
        workspace.news.add(write_news(tmp_path / "news.csv", ROWS), model="keywords")
    assert workspace.is_up_to_date()
    with keyword_news(tmp_path / "keywords", b"second"):
        assert not workspace.is_up_to_date()
        workspace.update()
    assert [one.active for one in workspace.news.models()] == [False, True]
    assert workspace.news.article(1).issues == ("E05",)
