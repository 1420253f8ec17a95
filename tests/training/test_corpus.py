import pytest

import esglean
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import load_corpus
from esglean.training.recipe import read_recipe
from tests.tiny import write_recipe

MORE = 'unlabelled = "texts.jsonl"\nmore_labels = "labels.jsonl"'


def corpus(folder, data=""):
    return load_corpus(read_recipe(write_recipe(folder, "lexical", data=data)))


def test_a_smaller_share_of_the_pages_is_part_of_a_larger_one(tmp_path):
    whole = corpus(tmp_path)
    half, quarter = (corpus(tmp_path, f"training_share = {share}") for share in (0.5, 0.25))
    assert [len(one.training) for one in (whole, half, quarter)] == [32, 16, 8]
    assert all(page in half.training for page in quarter.training)
    assert quarter.validation == whole.validation


def test_more_labels_join_their_text_and_keep_out_of_validation(tmp_path, jsonl):
    plain = corpus(tmp_path)
    reports = ["other-2020", plain.validation[0][0].report]
    rows = [{"report": one, "page": page} for one in reports for page in (8, 9)]
    jsonl([row | {"text": text} for row in rows for text in ("a", "b")], "texts.jsonl")
    deed = {"topics": ["water"], "kind": "action", "initiative": "x", "sdgs": [6]}
    jsonl([{"report": one, "page": 9, "units": {"1": deed}} for one in reports], "labels.jsonl")
    more = corpus(tmp_path, MORE)
    (added,) = more.training[len(plain.training) :]
    assert [(unit.text, unit.topics, unit.sdgs) for unit in added] == [
        ("a", (), ()),
        ("b", ("water",), (6,)),
    ]
    assert more.validation == plain.validation


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"page": 2, "units": {}}, "has no such page"),
        ({"page": 1, "units": {"1": {}}}, "places from 0 to 0"),
        ({"page": 1, "units": {"0": {"topics": ["wasser"]}}}, "wasser"),
    ],
)
def test_bad_labels_are_refused_with_their_line(tmp_path, jsonl, line, message):
    jsonl([{"report": "r", "page": 1, "text": "a"}], "texts.jsonl")
    jsonl([{"report": "r"} | line], "labels.jsonl")
    with pytest.raises(esglean.InputError, match=f"labels.jsonl: line 1: .*{message}"):
        corpus(tmp_path, MORE)


def test_checkpoints_follow_each_file_even_if_two_share_a_name(tmp_path, jsonl):
    (tmp_path / "more").mkdir()
    jsonl([{}], "texts.jsonl"), jsonl([{}], "more/labelled.jsonl")
    data = MORE.replace("labels.jsonl", "more/labelled.jsonl")
    recipe = read_recipe(write_recipe(tmp_path, "lexical", data=data))
    before = checkpoint_folder(recipe)
    jsonl([{}], "labelled.jsonl")
    assert checkpoint_folder(recipe) != before
    assert len(recipe.data_hashes()) == 3
