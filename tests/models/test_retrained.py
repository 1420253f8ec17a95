import shutil

import numpy as np
import pytest
from scipy.special import expit, logit

import esglean
from esglean import ModelError
from esglean.models.correction import Correction, Head
from esglean.models.retrained import write_retrained

PAGE = ["We installed solar panels at three plants to cut our emissions.", "Sales rose.", ""]


def retrained(folder, base, width):
    """A model whose head lowers the first topic by 2 where it was found, and favours targets."""
    head = Head(*(Correction.none(width, labels) for labels in (31, 31, 4)))
    head.found.bias[0], head.kind.bias[1] = -2, 30
    base = esglean.describe_model(base).folder
    write_retrained(folder, base, head, decisions=["a"], data={"decisions": 1}, scores={})
    return folder


def test_it_corrects_the_encoder_and_shares_its_cache(default_model, tmp_path):
    folder = retrained(tmp_path / "model", "default", 640)
    assert esglean.fetch_model(folder) == esglean.describe_model().cache
    (old,), (new,) = default_model.score([PAGE]), esglean.load_model(folder).score([PAGE])
    first = old.topics[:, 0]
    assert old.vectors.shape == (3, 640)
    assert new.topics[:, 0] == pytest.approx(expit(logit(first) - 2 * first), abs=1e-4)
    assert new.topics[:, 1:] == pytest.approx(old.topics[:, 1:])
    assert new.kinds.argmax(axis=1).tolist() == [1, 1, 1]
    assert new.initiatives == old.initiatives != ()


def test_the_commands_take_it(tmp_path, command, jsonl):
    folder = retrained(tmp_path / "model", "lexical", 512)
    assert "base_model: lexical" in command("models", "show", folder).out
    assert "needs no download" in command("models", "fetch", folder).err
    labelled = jsonl([{"text": PAGE[0], "topics": ["energy"], "kind": "target"}])
    assert esglean.evaluate(labelled, model=folder).kind_accuracy == 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: shutil.rmtree(folder / "base"), "lacks its base folder"),
        (lambda folder: (folder / "weights.safetensors").write_bytes(b"x"), "is damaged"),
        (lambda folder: (folder / "base/weights.safetensors").write_bytes(b"x"), "not the model"),
    ],
)
def test_a_damaged_folder_is_refused(tmp_path, damage, message):
    damage(retrained(tmp_path / "model", "lexical", 512))
    with pytest.raises(ModelError, match=message):
        esglean.load_model(tmp_path / "model")


def test_the_lexical_sketch_never_changes():
    """Each retrained lexical model depends on the column and sign of every term."""
    (page,) = esglean.load_model("lexical").score([["water", "emissions", ""]])
    rows, columns = np.nonzero(page.vectors)
    assert (rows.tolist(), columns.tolist()) == ([0, 1], [218, 338])
    assert page.vectors[rows, columns].tolist() == [-1, -1]
