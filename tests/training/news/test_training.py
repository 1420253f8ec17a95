import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer
from transformers import PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration

import esglean
from esglean.classification.articles import chosen_issues, tag_articles
from esglean.errors import InputError
from esglean.models.catalogue import load_classifier
from esglean.progress import silent
from esglean.training.encoder.news.copies import augmented
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.news.corpus import load_news
from esglean.training.news.ensemble import fit_ensemble
from esglean.training.news.items import OUTPUTS
from esglean.training.news.settings import News
from esglean.training.recipe import read_recipe
from tests.tiny import write_base

STORIES = {"we saved water": "E05", "injuries fell": "S02 S01", "revenue rose": "NN"}
ENDINGS = ["", "again", "sharply", "again sharply", "sharply again", "again again", "sales"]
TEXTS = list(STORIES)


def write_recipe(folder, name="tiny", data='unlabelled = "more.txt"', **settings):
    rows = [f"{story} {end},{issues}" for story, issues in STORIES.items() for end in ENDINGS]
    (folder / "news.csv").write_text("\n".join(["text,issues", *rows]))
    (folder / "more.txt").write_text("water again\ninjuries sharply\nsaved water\nrevenue sales\n")
    if not (folder / "base").exists():
        write_base(folder / "base", layers=2)
    small = {"base": "./base", "window_tokens": 16, "adapter_rank": 2, "frozen_layers": 1}
    settings = small | {"epochs": 2, "head_penalty": 0.01, "batch_texts": 6} | settings
    lines = "\n".join(f"{key} = {json.dumps(value)}" for key, value in settings.items())
    path = folder / f"{name}.toml"
    path.write_text(f'[data]\nlabelled = "news.csv"\n{data}\n[news]\n{lines}\n')
    return path


def fitted(path):
    recipe = read_recipe(path)
    return fit_ensemble(recipe, load_news(recipe, recipe.method))[0]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    write_recipe(folder, "still", epochs=0)
    recipe = write_recipe(folder, partners=["still.toml"], kernel_share=0.3, kernel_vectors=True)
    return recipe, esglean.train(recipe, folder / "model")


def test_the_written_model_scores_as_the_trained_one(trained):
    recipe, folder = trained
    model = load_classifier(folder)
    articles = list(tag_articles(model, TEXTS))
    expected = fitted(recipe).probabilities(TEXTS)[:, :-1]
    assert np.array([one.scores for one in articles]) == pytest.approx(expected, abs=0.01)
    tops = [chosen_issues(one.scores, model.card)[:1] for one in articles]
    assert tops == [["E05"], ["S02"], []]
    assert esglean.describe_model(folder).ready


def test_a_long_article_is_read_to_its_end_and_shows_its_sentence(trained):
    text = "revenue rose sharply again sales\n\n" * 300 + "we saved water sharply again"
    model = load_classifier(trained[1])
    article, empty = tag_articles(model, [text, " 12 "])
    assert chosen_issues(article.scores, model.card) == ["E05"]
    assert text[slice(*article.evidence[OUTPUTS.index("E05")])] == "we saved water sharply again"
    assert not empty.scores.any()


def test_the_top_issue_alone_may_pass_at_a_lower_score(trained):
    card = load_classifier(trained[1]).card
    card = replace(card, thresholds=dict.fromkeys(card.labels, 0.5), recipe={"top_threshold": 0.2})
    chosen = [
        chosen_issues(np.pad(scores, (0, 42)), card)
        for scores in ([0.25, 0.3], [0.1, 0.15], [0.6, 0.3])
    ]
    assert chosen == [["E02"], [], ["E01"]]


def test_a_single_label_head_gives_one_issue(tmp_path):
    model = load_classifier(esglean.train(write_recipe(tmp_path, head="single"), tmp_path / "out"))
    articles = list(tag_articles(model, TEXTS[:2]))
    assert [chosen_issues(one.scores, model.card) for one in articles] == [["E05"], ["S02"]]
    assert all(one.scores.sum() <= 1.001 for one in articles)


@pytest.mark.parametrize(
    "switch",
    [
        {"pretraining_epochs": 2},
        {"eda_copies": 1},
        {"substituted_copies": 1},
        {"contrastive": "scl"},
        {"contrastive": "jscl"},
        {"contrastive": "slcl"},
        {"self_training_share": 0.5},
        {"description_weight": 2},
        {"ensemble": 2},
        {"kernel_share": 0.5},
    ],
    ids=str,
)
def test_each_switch_changes_the_model_which_still_learns(tmp_path, switch):
    plain = fitted(write_recipe(tmp_path)).probabilities(TEXTS)
    scores = fitted(write_recipe(tmp_path, **switch)).probabilities(TEXTS)
    assert np.abs(scores - plain).max() > 1e-5
    assert [OUTPUTS[top] for top in scores.argmax(axis=1)] == ["E05", "S02", "NN"]


def test_an_ensemble_is_the_mean_of_its_members(tmp_path):
    ensemble = fitted(write_recipe(tmp_path, ensemble=2))
    first, second = (network.read(TEXTS)[1] for _, network in ensemble.members)
    assert not np.allclose(first, second)
    assert ensemble.probabilities(TEXTS) == pytest.approx((first + second) / 2)


def test_training_afresh_gives_the_same_model(tmp_path, monkeypatch):
    recipe, results = write_recipe(tmp_path, pretraining_epochs=1, eda_copies=1), []
    for cache in ("one", "one", "two"):
        monkeypatch.setenv("ESGLEAN_CACHE", str(tmp_path / cache))
        results.append(fitted(recipe).probabilities(TEXTS))
    assert results[0] == pytest.approx(results[1], abs=1e-6)
    assert results[0] == pytest.approx(results[2], abs=1e-6)


@pytest.mark.parametrize("architecture", ["bert", "distilbert", "roberta", "mpnet"])
def test_kept_states_give_what_the_whole_encoder_gives(tmp_path, architecture):
    write_base(tmp_path, architecture, layers=3)
    means = []
    for settings in ({"frozen_layers": 0}, {"frozen_layers": 2}, {"epochs": 0}):
        network = NewsNetwork(tmp_path, News(base="", window_tokens=16, **settings), tmp_path / "s")
        means.append(network.settled_means(network.windows(TEXTS)))
    assert means[1] == pytest.approx(means[0], abs=0.005)
    assert means[2] == pytest.approx(means[0], abs=0.005)


@pytest.mark.parametrize("settings", [{"frozen_layers": 1}, {"epochs": 0}], ids=str)
def test_bfloat16_holds_for_frozen_layers_and_keeps_its_own_states(tmp_path, monkeypatch, settings):
    monkeypatch.setattr("esglean.training.encoder.backbone._cpu_has_bfloat16", lambda: True)
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    write_base(tmp_path, layers=2)
    means = []
    for halved in (False, True, False):
        news = News(base="", window_tokens=16, bfloat16=halved, **settings)
        network = NewsNetwork(tmp_path, news, tmp_path / "states")
        means.append(network.settled_means(network.windows(TEXTS)))
    assert 1e-5 < np.abs(means[1] - means[0]).max() < 0.05
    assert (means[2] == means[0]).all()


def test_back_translation_goes_out_and_back_once(tmp_path):
    path = write_recipe(tmp_path, translate_out="./t5", translate_back="./t5")
    tokenizer = Tokenizer.from_file(str(tmp_path / "base" / "tokenizer.json"))
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]")
    torch.manual_seed(0)
    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    model = T5ForConditionalGeneration(T5Config(vocab_size=14, decoder_start_token_id=1, **sizes))
    model.generation_config.suppress_tokens = [0, 1, 2, 3]
    model.eval().save_pretrained(tmp_path / "t5")
    tokenizer.save_pretrained(tmp_path / "t5")

    def translated(text):
        ids = tokenizer(text, return_tensors="pt").input_ids
        written = model.generate(ids, max_new_tokens=2 * ids.shape[1])
        return tokenizer.decode(written[0], skip_special_tokens=True)

    recipe = read_recipe(path)
    network = NewsNetwork(tmp_path / "base", recipe.method, tmp_path / "states")
    expected = [["we saved water", translated(translated("we saved water"))]]
    assert augmented(recipe, network, ["we saved water"], silent) == expected
    for file in (tmp_path / "t5").iterdir():
        shutil.move(file, tmp_path / file.name)
    assert augmented(recipe, network, ["we saved water"], silent) == expected


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"translate_out": "t5"}, "go together"),
        ({"self_training_share": 0.5, "data": ""}, "needs `unlabelled`"),
        ({"contrastive": "scl", "epochs": 0}, "Set `epochs` to 1"),
        ({"partners": ["other.toml"]}, 'needs a .news. section with head = "multiple"'),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, settings, problem):
    write_recipe(tmp_path, "other", head="single")
    with pytest.raises(InputError, match=problem):
        esglean.train(write_recipe(tmp_path, **settings), tmp_path / "model")
