"""What nobody labelled is unknown: in training, calibration, evaluation and agreement."""

import json
from itertools import product

import numpy as np
import pytest
import torch

import esglean
from esglean.evaluation.spans import judged_spans
from esglean.labelled import LabelledUnit, read_labelled
from esglean.models.spans import TAG_COUNT
from esglean.training.calibration import fit_platt
from esglean.training.encoder.batches import Batch
from esglean.training.encoder.examples import Example, alone, targets_of
from esglean.training.encoder.network import HEAD_SIZES
from esglean.training.encoder.objective import loss_of
from esglean.training.settings import Encoder
from tests.tiny import write_recipe

UNKNOWN = {"topics": [], "not_topics": [], "initiative": None, "initiative_known": False}


def partly_labelled(folder, method, every=3, **settings):
    """One unit in three is labelled: on water either way, and on safety only where it is so."""
    recipe = write_recipe(folder, method, "partial", **settings)
    rows = [json.loads(line) for line in (folder / "labelled.jsonl").read_text().splitlines()]
    for number, row in enumerate(rows):
        row["not_topics"] = [] if "water" in row["topics"] else ["water"]
        if number % every:
            row |= UNKNOWN | {"kind": None, "sdgs": []}
    (folder / "labelled.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return recipe


def unit(**labels):
    return LabelledUnit(text="", report="r", company="c", **labels)


@pytest.mark.parametrize(("method", "settings"), [("lexical", {}), ("encoder", {"epochs": 4})])
def test_unlabelled_units_do_not_teach_no(tmp_path, jsonl, caplog, method, settings):
    folder = esglean.train(partly_labelled(tmp_path, method, **settings), tmp_path / "model")
    model = esglean.load_model(folder)
    assert model.card.topics == ["water"]
    assert "lacks the topics" in caplog.text
    (page,) = model.score([["sales rose sharply", "we saved water", "revenue rose again"]])
    # Were the unlabelled two thirds taken for "no", the middle score would be about a third.
    assert page.topics[:, 0] == pytest.approx([0, 1, 0], abs=0.25)
    assert [one.units for one in page.initiatives] == [(1,)] * (method == "encoder")

    result = esglean.evaluate(tmp_path / "labelled.jsonl", model=model)
    assert result.micro.precision.value == 1
    assert method == "lexical" or result.initiatives.min_match.precision.value == 1
    assert "pairs are labelled, and only those are scored" in caplog.text

    report = esglean.analyse(jsonl([{"text": "we saved water"}]), model=model)
    esglean.write(report, tmp_path / "out.csv", topics="water,safety")
    assert "the partial model lacks safety." in caplog.text


def test_labels_that_cannot_teach_are_refused(tmp_path):
    recipe, path = partly_labelled(tmp_path, "lexical"), tmp_path / "labelled.jsonl"
    labels = path.read_text()
    path.write_text(labels.replace('"not_topics": ["water"]', '"not_topics": []'))
    with pytest.raises(esglean.InputError, match="need units with a topic and without"):
        esglean.train(recipe, tmp_path / "model")
    path.write_text(labels.replace('"not_topics": ["water"]', '"not_topics": ["energy"]'))
    with pytest.raises(esglean.InputError, match="no topic is in both"):
        esglean.train(recipe, tmp_path / "model")
    with pytest.raises(esglean.InputError, match=r"Train an \[encoder\]"):
        esglean.train(partly_labelled(tmp_path, "tagger"), tmp_path / "model")


def tag_loss(page, logits):
    targets = {name: torch.from_numpy(one)[None] for name, one in targets_of(page).items()}
    batch = Batch(*[None] * 7, targets)
    return loss_of(logits, torch.zeros(TAG_COUNT, TAG_COUNT), batch, Encoder(base="", tag_weight=1))


def test_the_loss_sums_over_every_way_to_fill_in_the_unknown_units():
    torch.manual_seed(0)
    logits = {
        name: torch.randn(1, 3, size, requires_grad=True) for name, size in HEAD_SIZES.items()
    }
    first, open_unit = (
        unit(not_topics=(), initiative="a"),
        unit(not_topics=(), has_initiatives=False),
    )
    loss = tag_loss([first, open_unit, open_unit], logits)
    fillings = [*product([None, "b"], [None, "c"]), ("b", "b")]
    pages = [[first, *(unit(not_topics=(), initiative=one) for one in ids)] for ids in fillings]
    chance = sum(torch.exp(-tag_loss(page, logits)) for page in pages)
    assert loss.item() == pytest.approx(-chance.log().item(), abs=1e-4)

    tag_loss(
        [unit(topics=("water",), not_topics=("energy",)), open_unit, open_unit], logits
    ).backward()
    moved = logits["topics"].grad[0].nonzero().tolist()
    assert moved == sorted([0, list(esglean.TOPICS).index(one)] for one in ("water", "energy"))
    assert logits["relevant"].grad[0].nonzero().tolist() == [[0, 0]]


def test_alone_a_unit_of_unknown_kind_may_be_the_action_of_its_initiative():
    page = [unit(not_topics=(), initiative="a", kind=kind) for kind in ("figure", None)]
    example = Example([[1], [2]], targets_of(page))
    assert [alone(example, place).targets["known"][0, 1] for place in (0, 1)] == [1, 0]


def test_calibration_ignores_unknown_pairs():
    random = np.random.default_rng(0)
    logits = random.normal(size=(400, 1))
    truth, known = logits + random.normal(size=(400, 1)) > 0, random.random((400, 1)) < 0.3
    expected = fit_platt(logits[known][:, None], truth[known][:, None])
    assert fit_platt(logits, truth & known, known) == pytest.approx(expected, abs=1e-3)


def test_a_span_is_judged_only_where_the_labels_can_tell():
    known = [True, False, True, True, True, False, False]
    assert judged_spans([(0, 2), (2, 4), (4, 6), (6, 7)], [(0, 1)], known) == [(0, 2), (2, 4)]


def test_agreement_compares_what_both_sides_labelled(jsonl):
    def side(name, *labels):
        rows = [UNKNOWN | {"report": "r", "text": f"{n}"} | one for n, one in enumerate(labels)]
        return jsonl(rows, name)

    yes, no = {"topics": ["water"]}, {"not_topics": ["water"]}
    result = esglean.agreement(side("a.jsonl", yes, no, yes, {}), side("b.jsonl", yes, no, {}, yes))
    assert (result.pooled_topics.a, result.pooled_topics.kappa) == (1, 1)
    assert result.topics["energy"].kappa is None


@pytest.mark.parametrize(
    ("labels", "problem"),
    [
        ({"topics": ["water"], "not_topics": ["water"]}, "in both"),
        ({"not_topics": ["wasser"]}, "Use one of"),
        ({"initiative": "a"}, "but the unit has an initiative"),
        ({"initiative_known": "perhaps"}, "Use true or false"),
    ],
)
def test_contradictions_are_refused(jsonl, labels, problem):
    with pytest.raises(esglean.InputError, match=f"line 1: .*{problem}"):
        read_labelled(jsonl([UNKNOWN | {"text": "a"} | labels]))
