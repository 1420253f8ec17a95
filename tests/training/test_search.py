import json
from dataclasses import replace

import numpy as np
import pytest

import esglean
from esglean.assessment import Predictions
from esglean.labelled import LabelledUnit
from esglean.report import Initiative
from esglean.training import run
from esglean.training.points import with_operating_points
from esglean.training.search import trial_settings

TEXTS = {"we saved water": ["water"], "injuries fell": ["safety"], "sales rose": [], "we rose": []}


@pytest.fixture
def recipe(tmp_path, jsonl):
    rows = [
        {"report": f"firm{firm}-2020", "page": page, "text": text, "topics": topics}
        for firm in range(4)
        for page in (1, 2)
        for text, topics in TEXTS.items()
    ]
    jsonl(rows, "labelled.jsonl")

    def write(search, method="[lexical]"):
        path = tmp_path / f"{tmp_path.name}.toml"
        path.write_text(f'[data]\nlabelled = "labelled.jsonl"\n{method}\n[search]\n{search}\n')
        return path

    return write


def test_trials_differ_and_more_begin_with_the_same():
    values = {"a": [1, 2, 3], "b": [0.1, 0.2]}
    every = trial_settings(values, 100, seed=0)
    assert len(every) == len({tuple(one.values()) for one in every}) == 6
    assert trial_settings(values, 4, seed=0) == every[:4]


def test_a_search_resumes_and_keeps_the_best_trial(recipe, tmp_path, monkeypatch):
    path, trained, real = recipe("max_terms = [1, 100]\nbeta = 4"), [], run._trained

    def counted(plan, *rest):
        trained.append(plan.method.max_terms)
        if len(trained) == 2:
            raise KeyboardInterrupt
        return real(plan, *rest)

    monkeypatch.setattr(run, "_trained", counted)
    with pytest.raises(KeyboardInterrupt):
        esglean.tradeoff(path)
    table = esglean.tradeoff(path)
    assert trained[0] != trained[1] == trained[2]
    assert table.trials["f4"].endswith("max_terms 100")
    card = esglean.describe_model(esglean.train(path, tmp_path / "model")).card
    assert trained[3:] == [card.recipe["max_terms"]] == [100]
    assert card.points["f4"] in table.points


@pytest.mark.parametrize(
    ("search", "message"),
    [
        ("max_term = [1]", "no setting `max_term`. Use: max_terms"),
        ("max_terms = [5, 0]", "`max_terms` in [search] is 0"),
        ("max_terms = []", "`max_terms` in [search] is []"),
        ("max_terms = [5]\ntrials = 5000", "from 1 to 1000"),
        ("trials = 3", "lists nothing to try"),
    ],
)
def test_a_faulty_search_is_refused_before_training(recipe, command, search, message):
    outcome = command("train", recipe(search))
    assert outcome.code == 1
    assert message in outcome.err


def test_a_method_without_topics_has_no_search(recipe):
    with pytest.raises(esglean.InputError, match="recipe can be searched"):
        esglean.tradeoff(recipe("epochs = [1]", '[tagger]\nbase = "x"'))


def test_the_recall_point_keeps_its_promise_on_new_companies():
    card = esglean.describe_model("lexical").card

    def drawn(seed, size=6000):
        random = np.random.default_rng(seed)
        scores = random.beta(0.05, 2, (size, len(card.topics)))
        scores *= random.random((size, 1)) ** 2
        units = [LabelledUnit(text="", report=f"{n % 9}", company=f"{n % 9}") for n in range(size)]
        return Predictions(
            pages=[[unit] for unit in units],
            topics=random.random(scores.shape) < scores,
            topics_known=np.ones(scores.shape, bool),
            topic_scores=scores,
            kinds=np.zeros((size, 4), bool),
            kind_scores=np.zeros((size, 4)),
            initiatives=[()] * size,
        )

    card, new = with_operating_points(card, drawn(0)), drawn(1)
    result = new.evaluate(card, "recall")
    assert 0.98 < result.any_topic.recall.value < 1
    assert 0.9 < result.micro.recall.value < 0.95
    assert card.flagged(new.topic_scores, "recall")[card.flagged(new.topic_scores)].all()
    assert json.dumps(card.points["recall"].__dict__)  # no numpy scalar reaches the card


def test_the_initiatives_threshold_reaches_their_recall():
    card = replace(esglean.describe_model("lexical").card, topics=[], kinds=[], thresholds={})
    unit = LabelledUnit(text="", report="a", company="a", initiative="1")
    nothing, scores = np.zeros((20, 0)), [0.1, 0.2, *[0.4] * 18]
    validation = Predictions(
        **dict.fromkeys(
            ("topics", "topics_known", "topic_scores", "kinds", "kind_scores"), nothing
        ),
        pages=[[unit]] * 20,
        initiatives=[()] * 20,
        doubtful=[(Initiative(units=(0,), score=one, sdgs=(), doubtful=True),) for one in scores],
    )
    assert with_operating_points(card, validation).points["recall"].initiative_threshold == 0.2
