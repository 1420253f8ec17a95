import json
from dataclasses import replace

import numpy as np
import pytest

import esglean
from esglean.models.protocol import PageScores
from esglean.report import Initiative

ROWS = [
    {"text": "wells", "topics": ["water"], "kind": "action", "initiative": "a", "sdgs": [6]},
    {"text": "pumps", "topics": ["water"], "kind": "action", "initiative": "a", "sdgs": [6]},
    {"text": "sales", "topics": []},
    {"text": "solar", "topics": ["energy"], "kind": "target", "initiative": "b", "sdgs": [7]},
    {"text": "staff", "topics": []},
]


class Fixed:
    """Gives every page of five units the same answers."""

    def __init__(self, tagger=False, type="encoder"):
        card = esglean.describe_model("lexical").card
        topics, kinds = ([], []) if tagger else (["water"], card.kinds)
        self.card = replace(card, name="fixed", type=type, topics=topics, kinds=kinds)
        self.goals = () if tagger else (6,)
        self.card = replace(self.card, finds_initiatives=type != "lexical", goals=list(self.goals))

    def score(self, pages, languages=()):
        found = [Initiative(units=(unit,), score=0.9, sdgs=self.goals) for unit in (0, 1, 3, 4)]
        topics = np.array([[1.0], [0], [0], [0], [0]])[:, : len(self.card.topics)]
        kinds = np.eye(4)[[0] * 5][:, : len(self.card.kinds)]
        for _ in pages:
            yield PageScores(topics, kinds, () if self.card.type == "lexical" else tuple(found))


@pytest.fixture
def labels(jsonl):
    def write(*without):
        rows = [{key: row[key] for key in row.keys() - without} for row in ROWS]
        return jsonl([row | {"report": name, "page": 1} for name in "xy" for row in rows])

    return write


@pytest.fixture
def shown(command, monkeypatch):
    def show(path, model, *options):
        monkeypatch.setattr("esglean.assessment.resolve_model", lambda _: model)
        outcome = command("evaluate", path, *options)
        assert outcome.code == 0, outcome.err
        return outcome.out

    return show


def values(scores):
    return pytest.approx((scores.precision.value, scores.recall.value, scores.f1.value))


def test_every_part_is_scored(labels):
    result = esglean.evaluate(labels(), model=Fixed())
    assert values(result.micro) == (1, 1 / 2, 2 / 3)
    assert values(result.initiatives.min_match) == (3 / 4, 1, 6 / 7)
    assert values(result.initiatives.exact_match) == (1 / 4, 1 / 2, 1 / 3)
    assert result.initiatives.sdg_accuracy.value == pytest.approx(2 / 3)
    assert result.kind_accuracy == pytest.approx(2 / 3)
    assert values(result.kinds["action"]) == (2 / 3, 1, 4 / 5)
    assert (result.kinds["target"].support, result.kinds["target"].f1.value) == (2, 0)
    assert result.not_scored == {}


def test_the_command_shows_initiatives_and_kinds(labels, shown):
    table = " ".join(shown(labels(), Fixed()).split())
    assert "Min Match 4 0.750 [0.75, 0.75] 1.000 [1.00, 1.00] 0.857 [0.86, 0.86]" in table
    assert "action 4 0.667" in table
    assert "labelled goals: 0.667 [0.67, 0.67] of 6 matched" in table
    data = json.loads(shown(labels(), Fixed(), "--format", "json"))
    assert data["initiatives"]["exact_match"]["recall"] == {"value": 0.5, "low": 0.5, "high": 0.5}


def test_a_tagger_is_scored_on_spans_alone(labels, shown):
    result = esglean.evaluate(labels(), model=Fixed(tagger=True))
    assert values(result.initiatives.exact_match) == (1 / 4, 1 / 2, 1 / 3)
    assert (result.micro, result.kind_accuracy, result.initiatives.sdg_accuracy) == (None,) * 3
    assert result.not_scored == dict.fromkeys(["topics", "kinds", "sdgs"], "the model gives none")
    assert "Topics were not scored: the model gives none." in shown(labels(), Fixed(tagger=True))


def test_labels_without_topics_are_not_taken_for_negatives(labels):
    result = esglean.evaluate(labels("topics", "kind", "sdgs"), model=Fixed())
    assert (result.micro, result.calibration_error, result.topics) == (None, None, {})
    assert result.not_scored == dict.fromkeys(["topics", "kinds", "sdgs"], "the labels have none")
    assert result.initiatives.min_match.support == 4


def test_initiatives_need_both_a_model_and_labels(labels):
    lexical = esglean.evaluate(labels(), model=Fixed(type="lexical"))
    unlabelled = esglean.evaluate(labels("initiative"), model=Fixed())
    assert lexical.initiatives is unlabelled.initiatives is None
    assert lexical.not_scored["initiatives"] == "the model gives none"
    assert unlabelled.not_scored["initiatives"] == "the labels have none"
