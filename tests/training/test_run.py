import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, softmax

import esglean
from esglean.models.spans import Chances
from esglean.report import Initiative
from esglean.storage import sha256_of
from esglean.training.calibration import best_cost, fit_overlap, fit_platt, fit_temperature
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import load_corpus
from esglean.training.recipe import read_recipe
from tests.tiny import write_recipe

RECIPES = Path(__file__).parents[2] / "recipes"


def test_the_lexical_model_trains_resumes_and_repeats(tmp_path):
    recipe = write_recipe(tmp_path, "lexical")

    def stop(stage, done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        esglean.train(recipe, tmp_path / "resumed", progress=stop)
    assert not (tmp_path / "resumed").exists()
    resumed = esglean.train(recipe, tmp_path / "resumed")
    fresh = esglean.train(recipe, tmp_path / "fresh", restart=True)
    for path in fresh.iterdir():
        assert path.read_bytes() == (resumed / path.name).read_bytes()
    result = esglean.evaluate(tmp_path / "labelled.jsonl", model=fresh)
    assert result.micro.f1.value > 0.9
    assert result.kind_accuracy == 1


def test_training_never_replaces_a_folder_that_is_not_a_model(tmp_path):
    recipe = write_recipe(tmp_path, "lexical")
    with pytest.raises(esglean.OutputError, match="something other than a model"):
        esglean.train(recipe, tmp_path)
    assert recipe.exists()


def test_a_model_that_never_saw_a_kind_gives_none(tmp_path, jsonl, caplog):
    recipe, path = write_recipe(tmp_path, "lexical"), tmp_path / "labelled.jsonl"
    path.write_text(path.read_text().replace('"kind"', '"note"'))
    model = esglean.train(recipe, tmp_path / "model")
    assert 'has a "kind"' in caplog.text
    report = esglean.analyse(jsonl([{"text": "we saved water"}]), model=model)
    assert (report.units[0].topics, report.units[0].kind) == (("water",), None)
    for name in ("a.html", "a.txt", "a.csv"):
        esglean.write(report, tmp_path / name)
        assert "we saved water" in (tmp_path / name).read_text(encoding="utf-8")


def test_a_damaged_checkpoint_is_named(tmp_path):
    recipe = write_recipe(tmp_path, "lexical", name="damaged", data='languages = ["EN"]')
    model = esglean.train(recipe, tmp_path / "model")
    assert esglean.describe_model(model).card.covers("en")
    (model / ".DS_Store").touch()
    (checkpoint_folder(read_recipe(recipe)) / "topics-0.safetensors").write_bytes(b"")
    with pytest.raises(esglean.ModelError, match=r"topics-0.safetensors: .* Delete it"):
        esglean.train(recipe, model)


def test_no_company_stands_on_both_sides(tmp_path):
    recipe = write_recipe(tmp_path, "lexical", data="validation_share = 0.4")
    training, validation = (
        {page[0].report.split("-")[0] for page in part}
        for part in vars(load_corpus(read_recipe(recipe))).values()
    )
    assert (len(training), len(validation)) == (3, 2)
    assert not validation & training


def test_pages_picked_by_keywords_are_kept_out_of_validation(tmp_path):
    recipe = write_recipe(tmp_path, "lexical")
    path = tmp_path / "labelled.jsonl"
    path.write_text(path.read_text().replace('"page": 1,', '"page": 1, "sampling": "targeted",'))
    corpus = load_corpus(read_recipe(recipe))
    assert {page[0].page for page in corpus.validation} == {2, 3, 4}
    assert {page[0].page for page in corpus.training} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[lexical", "not TOML"),
        ('[data]\nlabelled = "a"', r"exactly one of these sections: \[lexical\], \[encoder\]"),
        ("[lexical]", r"\[data\] lacks `labelled`"),
        ("[lexical]\nmax_term = 5", "no setting `max_term`. Use: max_terms"),
        ('[encoder]\nbase = "a"\nepochs = -1', "`epochs` in .* -1. Use a whole number from 0"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(esglean.InputError, match=f"bad.toml: .*{cause}"):
        esglean.train(tmp_path / "bad.toml")


def assert_follows(stated, path):
    """A setting that is later than the card must be at its default."""
    recipe = read_recipe(path)
    for setting in dataclasses.fields(recipe.method):
        value, on_card = (
            getattr(recipe.method, setting.name),
            stated.get(setting.name, setting.default),
        )
        if value and setting.name in ("start_from", "teacher"):
            assert_follows(on_card, RECIPES / value)
        else:
            assert json.dumps(on_card) == json.dumps(value), setting.name
    assert stated.get("seed", 0) == recipe.seed


@pytest.mark.parametrize("model", esglean.list_models(), ids=lambda model: model.card.name)
def test_each_shipped_model_was_trained_by_its_recipe_on_the_labels_beside_it(model):
    assert_follows(model.card.recipe, path := RECIPES / f"{model.card.name}.toml")
    data = read_recipe(path).data
    for labels in (RECIPES / name for name in (*data.more_labels, data.sentence_labels) if name):
        for file in sorted(labels.iterdir()) if labels.is_dir() else [labels]:
            assert model.card.data["sha256"][file.name] == sha256_of(file)


def test_stages_in_a_circle_are_refused(tmp_path):
    for name, first in ("ab", "bc", "cb"):
        write_recipe(tmp_path, "encoder", name, start_from=f"{first}.toml")
    with pytest.raises(esglean.InputError, match=r"c.toml: `start_from` leads back"):
        esglean.train(tmp_path / "a.toml", tmp_path / "model")


def test_calibration_undoes_overconfidence():
    random = np.random.default_rng(0)
    logits = random.normal(-1, 2, size=(20_000, 4))
    topics = random.random(logits.shape) < expit(logits)
    kinds = random.multinomial(1, softmax(logits, axis=1)).astype(bool)
    slopes, offsets = fit_platt(2 * logits + 1, topics)
    assert expit((2 * logits + 1) * slopes + offsets) == pytest.approx(expit(logits), abs=0.02)
    assert fit_temperature(3 * logits, kinds) == pytest.approx(3, abs=0.1)


def test_an_initiatives_score_becomes_its_chance_of_overlap():
    random = np.random.default_rng(0)
    logits = random.normal(0, 1.5, size=4000)
    found = [[Initiative(units=(1, 2), score=expit(2 * one + 1), sdgs=())] for one in logits]
    labelled = [[(2, 4) if random.random() < expit(one) else (3, 4)] for one in logits]
    assert fit_overlap(found, labelled) == pytest.approx((0.5, -0.5), abs=0.08)


def test_the_cost_of_a_span_falls_between_the_real_and_the_false_ones():
    pages = [Chances(*np.full((3, 1, 1), chance)) for chance in (0.4, 0.3)]
    assert 0.6 <= best_cost(pages, [[(0, 1)], []]) < 0.8


@pytest.mark.parametrize("seed", range(5))
def test_the_cost_of_a_span_does_not_follow_the_luck_of_the_validation_pages(seed):
    random = np.random.default_rng(seed)
    chances = random.beta(1, 3, size=(3, 1000, 1))
    pages = [Chances(page, page, page) for page in chances]
    is_real = random.random(chances.shape) < chances
    labelled = [[(unit, unit + 1) for unit in np.flatnonzero(page)] for page in is_real]
    # Over all such pages, F1 peaks at a chance of 0.276, and a span is worth twice its chance.
    assert best_cost(pages, labelled) == pytest.approx(0.55, abs=0.05)
