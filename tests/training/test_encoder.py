import numpy as np
import pytest
from safetensors.numpy import load_file

import esglean
from esglean.progress import silent
from esglean.training.corpus import load_corpus
from esglean.training.encoder import loop, page_task
from esglean.training.encoder.fitting import fit_network
from esglean.training.recipe import read_recipe
from tests.tiny import write_base, write_recipe


def fit(path, progress=silent):
    recipe = read_recipe(path)
    return fit_network(recipe, load_corpus(recipe), progress)


def weights_of(trainer):
    weights = trainer.network.trained_weights().values()
    return np.concatenate([weight.detach().cpu().numpy().ravel() for weight in weights])


@pytest.mark.parametrize(
    ("architecture", "rank", "context"), [("bert", 4, 4), ("roberta", 0, 0), ("mpnet", 4, 4)]
)
def test_the_shipped_form_learns_and_answers_as_the_network_does(
    tmp_path, architecture, rank, context
):
    write_base(tmp_path / "base", architecture)
    recipe = write_recipe(
        tmp_path, "encoder", architecture, adapter_rank=rank, context_size=context, link_size=4
    )
    folder = esglean.train(recipe, tmp_path / "model")
    model = esglean.load_model(folder)
    assert esglean.evaluate(tmp_path / "labelled.jsonl", model=model).micro.f1.value > 0.95

    trainer, page = fit(recipe), max(load_corpus(read_recipe(recipe)).validation, key=len)
    logits = trainer.predict([page])
    (scores,) = model.score([[unit.text for unit in page]])
    expected = model.card.calibration.topics(logits["topics"])
    assert scores.topics == pytest.approx(expected, abs=0.02)
    (shipped,) = model.logits([[unit.text for unit in page]])
    for head, values in logits.items():
        assert shipped[head] == pytest.approx(values, abs=0.1)
    deeds = [(place,) for place, unit in enumerate(page) if unit.initiative]
    assert [(one.units, one.sdgs) for one in scores.initiatives] == [(deed, (6,)) for deed in deeds]

    has_embeddings = any(
        "word_embeddings" in name for name in load_file(folder / "weights.safetensors")
    )
    assert has_embeddings == (rank == 0)
    if architecture == "bert":
        assert not (folder / "graph.onnx").exists()
    else:
        assert b"site-packages" not in (folder / "graph.onnx").read_bytes()


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    settings = {"epochs": 2, "token_dropout": 0.1, "splice_share": 0.2}
    unbroken = fit(write_recipe(tmp_path, "encoder", "unbroken", **settings))

    def stop(stage, done, total):
        if done == 15:
            raise KeyboardInterrupt

    recipe, steps = write_recipe(tmp_path, "encoder", "stopped", **settings), []
    with pytest.raises(KeyboardInterrupt):
        fit(recipe, stop)
    resumed = fit(recipe, lambda stage, done, total: steps.append(done))
    assert steps[0] == 16
    assert np.array_equal(weights_of(resumed), weights_of(unbroken))
    reseeded = fit(write_recipe(tmp_path, "encoder", "stopped", seed=1, **settings))
    assert not np.array_equal(weights_of(reseeded), weights_of(unbroken))


def test_a_batch_taken_in_parts_trains_as_a_whole_one(tmp_path, monkeypatch):
    settings = {"epochs": 1, "dropout": 0, "learning_rate": 1e-3, "head_learning_rate": 1e-3}
    whole = fit(write_recipe(tmp_path, "encoder", "whole", **settings))
    monkeypatch.setattr(page_task, "CPU_TOKENS", 10)
    parts = fit(write_recipe(tmp_path, "encoder", "parts", **settings))
    assert weights_of(parts) == pytest.approx(weights_of(whole), abs=2e-4)


def test_a_second_stage_starts_from_the_first(tmp_path):
    first = write_recipe(tmp_path, "encoder", "first", epochs=1)
    still = {"epochs": 1, "learning_rate": 1e-9, "head_learning_rate": 1e-9}
    second = write_recipe(tmp_path, "encoder", "second", start_from="first.toml", **still)
    assert weights_of(fit(second)) == pytest.approx(weights_of(fit(first)), abs=1e-6)
    other = write_recipe(tmp_path, "encoder", "other", start_from="first.toml", adapter_rank=2)
    with pytest.raises(esglean.InputError, match=r"frozen_layers and context_size of .*first.toml"):
        esglean.train(other, tmp_path / "model")
