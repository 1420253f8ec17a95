import json
import random
from itertools import product

import numpy as np
import pytest
import torch

import esglean
from esglean.labelled import read_labelled
from esglean.models.tagging import spans_of
from esglean.progress import silent
from esglean.training.corpus import load_corpus
from esglean.training.encoder.fitting import fit_network, tagged
from esglean.training.encoder.tagger import TaggerNetwork, TaggerTask
from esglean.training.recipe import read_recipe
from esglean.training.settings import Tagger
from tests.tiny import write_base, write_recipe

DEED, RESULT, OTHER = "we saved water", "injuries fell sharply", "revenue rose again"


def write_reports(folder):
    """In the layout of the paper's code. A result is part of an initiative only after a deed."""
    folder.mkdir()
    choose = random.Random(0)
    for firm in range(4):
        runs = choose.choices([[DEED], [DEED, RESULT], [OTHER, RESULT], [OTHER]], k=60)
        sentences = [
            {"text": text, "initiative_ids": [f"ID{place}"], "sdg1": 6, "sdg2": None}
            if run[0] == DEED
            else {"text": text, "initiative_ids": [], "sdg1": None, "sdg2": None}
            for place, run in enumerate(runs)
            for text in run
        ]
        (folder / f"firm{firm}.json").write_text(json.dumps({"tokenised_sentences": sentences}))


def recipe_on_reports(folder, method, **settings):
    write_reports(folder / "reports")
    recipe = write_recipe(folder, method, **settings)
    recipe.write_text(recipe.read_text().replace("labelled.jsonl", "reports"))
    return recipe


@pytest.mark.parametrize(
    ("architecture", "settings", "lowest", "highest"),
    [
        ("bert", {"context": 1, "epochs": 12}, 0.95, 1),
        ("roberta", {"context": 2, "crf": False, "epochs": 12}, 0.95, 1),
        ("bert", {"context": 0, "tags": "binary", "crf": False}, 0.05, 0.5),
    ],
)
def test_a_tagger_learns_spans_from_context_and_ships_as_trained(
    tmp_path, architecture, settings, lowest, highest
):
    write_base(tmp_path / "base", architecture)
    recipe = recipe_on_reports(tmp_path, "tagger", dropout=0, **settings)
    model = esglean.load_model(esglean.train(recipe, tmp_path / "model"))
    result = esglean.evaluate(tmp_path / "reports", model=model)
    assert lowest <= result.initiatives.exact_match.f1.value <= highest
    assert result.micro is None

    plan, (page,) = read_recipe(recipe), read_labelled(tmp_path / "reports" / "firm0.json")
    task = fit_network(plan, load_corpus(plan), silent)
    assert bool(task.network.transitions.any()) == plan.method.crf
    (tags,) = task.predict(tagged([page], plan.method))
    (scores,) = model.score([[unit.text for unit in page]])
    expected = spans_of(tags, plan.method.tags == "iobes")
    assert [one.units for one in scores.initiatives] == [tuple(range(*one)) for one in expected]

    (tmp_path / "report.txt").write_text("Revenue rose again.\n\nwe saved water\n")
    report = esglean.analyse(tmp_path / "report.txt", model=model)
    assert [(unit.topics, unit.kind) for unit in report.units] == [((), None)] * 2


def test_the_page_model_learns_from_labels_without_topics(tmp_path):
    recipe = recipe_on_reports(tmp_path, "encoder", epochs=15, batch_pages=1, single_share=0.5)
    model = esglean.load_model(esglean.train(recipe, tmp_path / "model"))
    assert (model.card.topics, model.card.kinds) == ([], [])
    (scores,) = model.score([[OTHER, RESULT, DEED, RESULT, OTHER]])
    assert [(one.units, one.sdgs) for one in scores.initiatives] == [((2, 3), (6,))]
    assert [len(one.initiatives) for one in model.score([[DEED], [OTHER]])] == [1, 0]
    plan = read_recipe(recipe)
    assert fit_network(plan, load_corpus(plan), silent).validate() > 0.9


def test_the_lexical_model_needs_topics(tmp_path):
    with pytest.raises(esglean.InputError, match=r'reports: it has no "topics"'):
        esglean.train(recipe_on_reports(tmp_path, "lexical"), tmp_path / "model")


def test_the_loss_is_the_likelihood_of_all_sentences_tags(tmp_path):
    write_base(tmp_path)
    network = TaggerNetwork(tmp_path, Tagger(base=""), tag_count=3)
    with torch.no_grad():
        for weights in (network.transitions, network.opening, network.closing):
            weights.normal_()
        logits = torch.randn(1, 3, 3)

        def weight(a, b, c):
            chain = network.opening[a] + network.transitions[a, b] + network.transitions[b, c]
            return np.exp(float(chain + network.closing[c] + logits[0, range(3), [a, b, c]].sum()))

        expected = -np.log(weight(2, 0, 1) / sum(weight(*t) for t in product(range(3), repeat=3)))
        assert network.loss(logits, torch.tensor([[2, 0, 1]])).item() == pytest.approx(
            expected, 1e-4
        )


def test_a_filtered_sentence_is_context_but_never_a_sample(tmp_path):
    write_base(tmp_path)
    settings, page = Tagger(base="", min_words=3), ([DEED, "water", RESULT], [1, 2, 3])
    task = TaggerTask(TaggerNetwork(tmp_path, settings, 5), settings, [page], [])
    assert [sample.tags for sample in task.samples] == [[0, 1, 2], [2, 3, 0]]
    with torch.no_grad():
        task.network.heads["tags"].bias[4] = 100
    assert task.predict([page]) == [[4, 0, 4]]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"tags": "bio"}, 'Use "iobes" or "binary"'),
        ({"context": 3}, "from 0 to 2"),
        ({"crf": "yes"}, "true or false"),
        ({"min_words": 9}, "no training sentence has 9 to 100 words"),
        ({"window_tokens": 600}, "reads at most 512 tokens"),
    ],
)
def test_a_wrong_switch_is_refused(tmp_path, setting, message):
    with pytest.raises(esglean.EsgleanError, match=message):
        esglean.train(write_recipe(tmp_path, "tagger", **setting), tmp_path / "model")
