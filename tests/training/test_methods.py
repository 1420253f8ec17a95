"""The switches of an [encoder] recipe."""

import json
import math

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

import esglean
from esglean.models.graphs import quantising
from esglean.progress import silent
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import load_corpus
from esglean.training.encoder.backbone import Backbone
from esglean.training.encoder.fitting import fit_network
from esglean.training.encoder.losses import distillation_loss, focal_loss
from esglean.training.encoder.unpadded import Unpadded
from esglean.training.recipe import read_recipe
from esglean.training.settings import Tuning
from tests.tiny import SENTENCES, write_base, write_recipe


def fit(path, progress=silent):
    recipe = read_recipe(path)
    return fit_network(recipe, load_corpus(recipe), progress)


def test_focal_loss_discounts_the_easy_and_keeps_the_hard():
    logits, targets = torch.logit(torch.tensor([0.9, 0.9])), torch.tensor([1.0, 0.0])
    plain = [-math.log(0.9), -math.log(0.1)]
    assert focal_loss(logits, targets, 0).tolist() == pytest.approx(plain)
    expected = [0.01 * plain[0], 0.81 * plain[1]]
    assert focal_loss(logits, targets, 2).tolist() == pytest.approx(expected, rel=1e-4)


def test_a_certain_answer_has_a_finite_slope():
    logits = torch.tensor([200.0, -200.0], requires_grad=True)
    focal_loss(logits, torch.tensor([1.0, 0.0]), 0.5).sum().backward()
    assert logits.grad.tolist() == [0, 0]


def test_a_pupil_is_pulled_towards_its_teacher():
    logits = torch.tensor([-6.0, -3.0, 0.0], requires_grad=True)
    distillation_loss(logits, torch.full((3,), -3.0), 2).sum().backward()
    assert logits.grad.round(decimals=5).sign().tolist() == [-1, 0, 1]


@pytest.mark.parametrize("architecture", ["bert", "mpnet"])
def test_without_padding_the_vectors_and_gradients_are_the_librarys(tmp_path, architecture):
    write_base(tmp_path, architecture)
    network = Backbone(tmp_path, Tuning(base="", adapter_rank=4, window_tokens=64, dropout=0.0))
    for weight in network.parameters():
        weight.data += 0.2 * torch.randn_like(weight)
    ids, aim = torch.randint(4, 20, (4, 40)), torch.randn(4, 40, 16)
    attended = torch.arange(40) < torch.tensor([[40], [3], [16], [17]])
    results = []
    for way in (None, Unpadded(network.encoder)):
        network.unpadded = way
        network.zero_grad()
        vectors = network.token_vectors(ids, attended)[attended]
        (vectors * aim[attended]).sum().backward()
        slopes = [one.grad.flatten() for one in network.trained_weights().values()]
        results.append((vectors.detach().flatten(), torch.cat(slopes)))
    for plain, quick in zip(*results, strict=True):
        assert (plain - quick).norm() < 0.05 * plain.norm()


@pytest.mark.parametrize(
    "settings",
    [
        {"pooling": "dmd", "focal_gamma": 2.0},
        {"pooling": "wavelet", "described_topics": True, "empty_share": 0.5},
    ],
)
def test_a_switch_learns_and_ships_as_it_was_trained(tmp_path, settings):
    recipe = write_recipe(tmp_path, "encoder", **settings)
    folder = esglean.train(recipe, tmp_path / "model")
    model = esglean.load_model(folder)
    assert esglean.evaluate(tmp_path / "labelled.jsonl", model=model).micro.f1.value > 0.95
    assert np.abs(load_file(folder / "weights.safetensors")["pooling.weight"]).max() > 0.01
    page = max(load_corpus(read_recipe(recipe)).validation, key=len)
    (shipped,) = model.logits([[unit.text for unit in page]])
    assert shipped["topics"] == pytest.approx(fit(recipe).predict([page])["topics"], abs=0.15)


def test_focal_gamma_changes_what_is_learnt(tmp_path):
    plain, focal = (
        fit(write_recipe(tmp_path, "encoder", epochs=1, focal_gamma=gamma)).network.heads["topics"]
        for gamma in (0.0, 2.0)
    )
    assert not torch.allclose(plain.weight, focal.weight, atol=1e-3)


@pytest.mark.parametrize(
    ("architecture", "product"), [("bert", b"DynamicQuantizeMatMul"), ("mpnet", b"MatMulNBits")]
)
def test_eight_bits_give_nearly_the_same_scores(tmp_path, monkeypatch, architecture, product):
    write_base(tmp_path / "base", architecture)
    exact = esglean.train(write_recipe(tmp_path, "encoder"), tmp_path / "exact")
    (before,) = esglean.load_model(exact).logits([list(SENTENCES)])
    monkeypatch.setattr(quantising, "_BLOCK", 16)
    folder = esglean.train(write_recipe(tmp_path, "encoder", int8=True), tmp_path / "small")
    (after,) = esglean.load_model(folder).logits([list(SENTENCES)])
    assert 0 < np.abs(after["topics"] - before["topics"]).max() < 0.5
    cache = esglean.describe_model(folder).cache
    assert product in (cache / "encoder-int8.onnx").read_bytes()
    assert (cache / "words.bin").stat().st_size == 20 * 16 * 4


def test_a_pupil_learns_from_its_teacher_alone_and_asks_it_once(tmp_path, jsonl):
    teacher = write_recipe(tmp_path, "encoder", "teacher")
    rows = [
        {"report": f"firm{firm}-2020", "page": 9, "text": text}
        for firm in range(5)
        for text in [*SENTENCES] + ["sales fell"] * firm
    ]
    jsonl(rows, "unlabelled.jsonl")
    settings = {"data": 'unlabelled = "unlabelled.jsonl"', "teacher": "teacher.toml"}
    stages = []
    pupil = write_recipe(tmp_path, "encoder", "pupil", teacher_share=1.0, **settings)
    assert fit(pupil, lambda stage, *_: stages.append(stage)).validate() > 0.95
    assert "Asking the teacher" in stages

    (file,) = checkpoint_folder(read_recipe(teacher)).glob("taught-*")
    sizes = [len(rows) for name, rows in load_file(file).items() if name.endswith("topics")]
    assert sizes.count(8) <= 1
    stages.clear()
    second = write_recipe(tmp_path, "encoder", "second", epochs=1, **settings)
    task = fit(second, lambda stage, *_: stages.append(stage))
    assert set(stages) == {"Training"}
    (held_out,) = {page[0].company for page in load_corpus(read_recipe(second)).validation}
    unlabelled = {page[0].company for page in task._pages if not page[0].has_topics}
    assert unlabelled == {f"firm{firm}" for firm in range(5)} - {held_out}


def test_a_teacher_that_learnt_from_a_held_out_company_is_refused(tmp_path):
    write_recipe(tmp_path, "encoder", "teacher")
    pupil = write_recipe(
        tmp_path, "encoder", "pupil", data="validation_share = 0.5", teacher="teacher.toml"
    )
    with pytest.raises(esglean.InputError, match=r"the teacher learnt from firm\d"):
        fit(pupil)


def test_freezing_every_layer_is_refused(tmp_path):
    with pytest.raises(esglean.ModelError, match="leaves no layer"):
        fit(write_recipe(tmp_path, "encoder", frozen_layers=1))


def test_a_hidden_topic_leaves_no_trace(tmp_path):
    recipe = write_recipe(tmp_path, "lexical", data='without_topics = ["water"]')
    units = [unit for page in load_corpus(read_recipe(recipe)).training for unit in page]
    hidden = {(one.topics, one.kind, one.sdgs) for one in units if "water" in one.text}
    assert hidden == {((), None, ())}
    card = json.loads((esglean.train(recipe, tmp_path / "model") / "card.json").read_text())
    assert card["topics"] == ["safety"]


@pytest.mark.parametrize("key", ["without_topics", "also_validate_on"])
def test_a_misspelt_name_is_refused(tmp_path, key):
    with pytest.raises(esglean.InputError, match=f"`{key}` names 'watter'. Choose among"):
        load_corpus(read_recipe(write_recipe(tmp_path, "lexical", data=f'{key} = ["watter"]')))


def test_labels_find_their_sentences_by_row(tmp_path):
    (tmp_path / "texts.csv").write_text(
        "sentences,label\nwe saved water,x\nsales rose,y\nother,z\n"
    )
    labels = tmp_path / "labels.tsv"
    labels.write_text("row\ttopics\tkind\tsdgs\n2\twater,energy\taction\t6\n3\t\t\t\n")
    data = 'sentences = "texts.csv"\nsentence_labels = "labels.tsv"\nalso_validate_on = ["firm1"]'
    recipe = read_recipe(write_recipe(tmp_path, "lexical", data=data))
    corpus = load_corpus(recipe)
    assert {(one.text, one.topics, one.sdgs) for one in corpus.training[-1]} == {
        ("we saved water", ("water", "energy"), (6,)),
        ("sales rose", (), ()),
    }
    assert "firm1" in {page[0].company for page in corpus.validation}
    labels.write_text("row\ttopics\tkind\tsdgs\n9\twater\taction\t6\n")
    with pytest.raises(esglean.InputError, match=r"line 2: .* has no sentence in that row"):
        load_corpus(recipe)
