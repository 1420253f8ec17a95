import json

import numpy as np
import pytest
from safetensors.numpy import load_file

import esglean
from esglean.errors import InputError
from esglean.models.catalogue import load_classifier
from esglean.training.goals.corpus import load_goals_corpus, without
from esglean.training.goals.sources import Sample
from esglean.training.goals.validation import balanced_weights
from esglean.training.recipe import read_recipe
from tests.tiny import write_base, write_labelled

HEADER = "split\tgoals\tnear\tunsure\t"
WRITTEN = [
    "training\t6\t\t\twater saved",
    "training\t6\t\t\twater again",
    "training\t3\t\t8\tinjuries fell",
    "training\t3\t\t8\tinjuries rose",
    "training\t3\t\t8\tinjuries again",
    "training\t\t8\t\trevenue fell",
    "validation\t6\t\t\twe saved water again",
    "validation\t3\t\t\tinjuries fell again",
    "validation\t\t6\t\tsales rose again",
]


def write_goals_recipe(folder, written=WRITTEN, relabelled=(), **settings):
    write_labelled(folder / "labelled.jsonl")
    (folder / "written.tsv").write_text("\n".join([f"{HEADER}text", *written]))
    (folder / "relabelled.tsv").write_text("\n".join([f"{HEADER}id", *relabelled]))
    files = {"base": "./base", "written": "written.tsv", "relabelled": "relabelled.tsv"}
    lines = "\n".join(f"{key} = {json.dumps(value)}" for key, value in (files | settings).items())
    path = folder / "tiny.toml"
    path.write_text(f'[data]\nlabelled = "labelled.jsonl"\n[goals]\n{lines}\n')
    return path


def corpus_of(path):
    recipe = read_recipe(path)
    return load_goals_corpus(recipe, recipe.method)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("goals")
    write_base(folder / "base")
    recipe = write_goals_recipe(folder, window_tokens=16, vector_scale=5, term_scale=5)
    return esglean.train(recipe, folder / "model")


def test_it_learns_and_ships_in_half_precision(trained):
    model = load_classifier(trained)
    texts = ["water saved", "injuries fell", "sales rose sharply"]  # seen: the base is random
    water, injuries, sales = model.probabilities(texts)
    assert (water.argmax() + 1, injuries.argmax() + 1) == (6, 3)
    assert sales.max() < 0.5 < min(water.max(), injuries.max())
    assert model.card.labels == [str(goal) for goal in range(1, 18)]
    weights = load_file(trained / "weights.safetensors")
    assert {values.dtype for values in weights.values()} == {np.dtype(np.float16)}


def test_training_again_from_cached_vectors_gives_the_same_weights(trained):
    again = esglean.train(trained.parent / "tiny.toml", trained.parent / "again")
    name = "weights.safetensors"
    assert (again / name).read_bytes() == (trained / name).read_bytes()


def test_published_sets_are_read_merged_and_relabelled(tmp_path):
    (tmp_path / "original_data.csv").write_text('SDG,Text,,\n1,"Fair, pay",,\n8,fair pay.,,\n,,,\n')
    (tmp_path / "papers.txt").write_text("title\tabstract\tlabels\nReefs\tThey die\t['SDG14']\n")
    (tmp_path / "label_desc/SDG02").mkdir(parents=True)
    (tmp_path / "label_desc/SDG02/goal.txt").write_text("label\tdescription\n2\tEnd hunger\n")
    relabelled = [f"validation\t13 14\t15\t\t{Sample('reefs they die', '').id}"]
    corpus = corpus_of(
        write_goals_recipe(tmp_path, relabelled=relabelled, sentences=".", abstracts=".")
    )
    goals = {sample.text: sample.goals for sample in corpus.training}
    assert (goals["Fair, pay"], goals["End hunger"], goals["we saved water"]) == ({1, 8}, {2}, {6})
    assert "Reefs. They die" not in goals
    assert "injuries fell sharply" not in goals  # it has a topic, so it is no sure negative
    assert corpus.validation[-1] == Sample("Reefs. They die", "relabelled", {13, 14}, {15})


def test_texts_of_an_outside_test_are_dropped(tmp_path):
    (tmp_path / "test.csv").write_text("text\nWater saved!\n")
    corpus = corpus_of(write_goals_recipe(tmp_path, exclude=["test.csv"]))
    assert corpus.excluded == 1
    assert "water saved" not in {sample.text for sample in corpus.training}


def test_a_quotation_counts_as_the_same_text():
    quoting, other = (Sample(f"So {text} z", "") for text in ("a b c d e f g h i j", "a b c d"))
    assert without([quoting, other], ["Then: A b c d e, f g h i j k"]) == [other]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"written": [*WRITTEN, "training\t18\t\t\twater"]}, "'18' is not a list of goals"),
        ({"written": [*WRITTEN, "training\tsix\t\t\twater"]}, "'six' is not a list of goals"),
        ({"written": [*WRITTEN, "test\t6\t\t\twater"]}, "the split is 'test'"),
        ({"written": WRITTEN[:6]}, "no validation text has a goal"),
        ({"written": WRITTEN[6:]}, "no training text has a goal"),
        ({"relabelled": ["training\t6\t\t\tabc"]}, "no other text has the id abc"),
        ({"exclude": ["relabelled.tsv"]}, "no column `text`"),
        ({"abstracts": "."}, r"holds no \*.txt"),
    ],
)
def test_bad_data_is_refused(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        corpus_of(write_goals_recipe(tmp_path, **change))


def test_near_misses_weigh_as_much_as_all_other_negatives():
    judged = [Sample("", "", {1}), Sample("", "", near={1}), Sample("", "", unsure={1})]
    weights = balanced_weights([*judged, Sample("", ""), Sample("", "")])[:, 0]
    assert weights / weights.sum() == pytest.approx([0.5, 0.25, 0, 0.125, 0.125])
