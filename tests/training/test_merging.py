import numpy as np
import pytest
import torch

import esglean
from esglean.models.merging import Merger
from esglean.training.corpus import load_corpus
from esglean.training.encoder.batches import collate
from esglean.training.encoder.imitation import imitating
from esglean.training.recipe import read_recipe
from tests.tiny import SENTENCES, write_base, write_recipe
from tests.training.test_encoder import fit

MERGING = {"merge_tokens": True, "minor_words": ["sharply", "saved"], "skim_below": 0.2}


@pytest.fixture(scope="module")
def pupil(tmp_path_factory):
    folder = tmp_path_factory.mktemp("merging")
    write_recipe(folder, "encoder", "first", link_size=4)
    stage = {"start_from": "first.toml", "imitation_share": 0.8, "link_size": 4, "epochs": 4}
    return write_recipe(folder, "encoder", "pupil", **MERGING, **stage, learning_rate=0.005)


def test_a_merging_pupil_learns_and_ships_as_it_was_trained(pupil):
    model = esglean.load_model(esglean.train(pupil, pupil.parent / "model"))
    assert esglean.evaluate(pupil.parent / "labelled.jsonl", model=model).micro.f1.value > 0.95
    trainer, page = fit(pupil), max(load_corpus(read_recipe(pupil)).validation, key=len)
    (shipped,) = model.logits([[unit.text for unit in page]])
    for head, values in trainer.predict([page]).items():
        assert shipped[head] == pytest.approx(values, abs=0.1)

    packer, merger = trainer.network.packer, Merger(model._runtime.heads)
    skimmed = merger.skimmed(units := packer.tokenise(list(SENTENCES)), 0.35)
    assert skimmed.tolist() == [not labels["topics"] for labels in SENTENCES.values()]
    rows = merger.rows(packer.pack(units, 32)[0], skimmed)
    assert np.bincount(rows).tolist() == [1, 2, 1, 1, 1, 2, 1, 3, 1, 3, 1]


def test_skimming_can_be_added_without_training_and_spares_relevant_units(pupil):
    stage = {"start_from": "first.toml", "link_size": 4, "epochs": 0, "skim_below": 0.2}
    recipes = pupil.with_name("first.toml"), write_recipe(pupil.parent, "encoder", "skim", **stage)
    models = [esglean.load_model(esglean.train(one, one.with_suffix(""))) for one in recipes]
    for text, is_read_in_full in ("we saved water", True), ("sales rose sharply", False):
        before, after = (next(model.logits([[text]]))["vectors"] for model in models)
        assert np.allclose(before, after, atol=1e-4) == is_read_in_full


def test_imitation_fills_in_what_has_no_label_and_shares_the_rest(pupil):
    teacher = fit(pupil.with_name("first.toml"))
    network = teacher.network.eval()
    batch = collate(teacher._training[:4], network.packer, 16, torch.device("cpu"))
    labelled, real = imitating(batch, network, 0.75).targets, batch.present
    assert labelled["moves"][real].sum(dim=(1, 2)) == pytest.approx(1, abs=1e-3)
    assert (labelled["moves"][real] >= 0.25 * batch.targets["moves"][real] - 1e-6).all()
    assert labelled["taught_weight"][real].unique().tolist() == [0.75]
    for name in ("known", "topics_known"):
        batch.targets[name].zero_()
    unlabelled = imitating(batch, network, 0.75).targets
    assert unlabelled["taught_weight"][real].unique().tolist() == [1]
    assert torch.allclose(unlabelled["relevant"], network(batch)["relevant"].sigmoid())
    for name in ("taught_weight", "known", "kinds"):
        assert not unlabelled[name][~real].any()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"imitation_share": 0.5}, "learns from `start_from`"),
        ({"minor_words": ["of"]}, "needs `merge_tokens = true`"),
        ({"epochs": 0}, "nothing is learnt"),
        ({"merge_tokens": True, "base": "./other"}, "is no BERT"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, settings, message):
    write_base(tmp_path / "other", "roberta")
    with pytest.raises(esglean.EsgleanError, match=message):
        esglean.train(write_recipe(tmp_path, "encoder", **settings), tmp_path / "model")
