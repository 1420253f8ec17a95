import csv
import json
import random
import subprocess
import sys

import pytest

import esglean
from esglean.labelled.known import known_topics
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import load_corpus, validation_companies
from esglean.training.recipe import read_recipe

ENGLISH = {
    "Freshwater withdrawal at our mills fell": ["water"],
    "Our lost-time injury rate improved": ["safety"],
    "Revenue rose again": [],
    "The dividend of our mills fell": [],
}
CHINESE = {"工厂的用水量下降了": ["water"], "营业收入再次增长了": []}
WRONG = {"text": "=Revenue rose again", "topics": ["water"]}
MISSING = {"text": "Our lost-time injury rate improved", "topics": []}


def rows_of(sentences=ENGLISH, **fields):
    choose = random.Random(0)
    return [
        {"report": f"firm{firm}-2024", "page": page, "text": f"{text}{ending}"}
        | {"topics": sentences[text], **fields}
        for firm in range(6)
        for page in range(1, 7)
        for text in choose.choices(list(sentences), k=5)
        for ending in [chr(0x4E00 + choose.randrange(9999)) if sentences is CHINESE else "."]
    ]


def spoilt(rows):
    """On lines 3 and 8."""
    rows[2] |= WRONG
    rows[7] |= MISSING
    return rows


def found(audit):
    return {(one.line, one.topic, one.suggestion) for one in audit.doubts}


@pytest.mark.parametrize(("fields", "by"), [({}, "company"), ({"company": "Alder"}, "report")])
def test_both_kinds_of_mistake_are_found(jsonl, fields, by):
    audit = esglean.audit(jsonl(spoilt(rows_of(**fields))))
    assert found(audit) == {(3, "water", False), (8, "safety", True)}
    assert f"by {by}" in audit.method
    assert (audit.noise["water"].wrongly_given, audit.noise["water"].missing) == (1, 0)
    assert (audit.noise["ghg"].yes, audit.noise["ghg"].unchecked) == (0, 180)


def test_clean_labels_raise_no_doubt(jsonl, command):
    assert command("audit", jsonl(rows_of())).out.startswith("Doubted 0 of 360 yes-or-no labels.")


def test_an_unknown_label_is_not_missing(jsonl):
    rows = spoilt(rows_of())
    rows[7]["not_topics"] = ["water"]
    assert found(esglean.audit(jsonl(rows))) == {(3, "water", False)}


def test_each_language_is_learnt_apart_and_chinese_by_its_characters(jsonl):
    chinese = rows_of(CHINESE, language="zh", report="lotus-2024")[:30]
    chinese += rows_of(CHINESE, language="zh", report="willow-2024")[:30]
    chinese[0] |= {"text": "营业收入再次增长了很多", "topics": ["water"]}
    audit = esglean.audit(jsonl(chinese + rows_of(language="en")))
    assert found(audit) == {(1, "water", False)}


def test_a_topic_that_cannot_be_learnt_is_not_doubted(jsonl):
    rows = rows_of()
    for row in random.Random(1).sample(rows, 40):
        row["topics"] = [*row["topics"], "tax"]
    audit = esglean.audit(jsonl(rows))
    assert (audit.doubts, audit.noise["tax"].unchecked) == ((), len(rows))


def test_a_small_file_needs_a_model(jsonl, command):
    path = jsonl(spoilt(rows_of())[:12])
    refused = command("audit", path)
    assert (refused.code, "--model" in refused.err) == (1, True)
    assert (3, "water", False) in found(esglean.audit(path, model="lexical"))


def test_formats(jsonl, command, tmp_path):
    path = jsonl(spoilt(rows_of()))
    assert "remove water" in command("audit", path).out
    document = json.loads(command("audit", path, "--format", "json", "--topic", "Safety").out)
    (doubt,) = document["doubts"]
    assert (doubt["given"], doubt["suggestion"], doubt["page"]) == ("no", "yes", 2)
    assert (document["format"], list(document["noise"])) == (1, ["safety"])
    assert "Doubted 2" in command("audit", path, "-o", tmp_path / "doubts.csv").err
    with (tmp_path / "doubts.csv").open(encoding="utf-8-sig") as file:
        assert "'=Revenue rose again" in [row["text"] for row in csv.DictReader(file)]


def test_wrong_usage(jsonl, command, monkeypatch):
    monkeypatch.delenv("ESGLEAN_WORKSPACE", raising=False)
    path = jsonl(rows_of())
    for arguments in ([], [path, "-o", path], [path, "--topic", "wasser"], [path, "--format", "x"]):
        assert command("audit", *arguments).code == 2
    assert 'no unit has "topics"' in command("audit", jsonl([{"text": "a", "topics": []}])).err


@pytest.fixture
def recipe(jsonl, tmp_path):
    """Two companies have the same mistakes: one that is trained on, and the one held out."""
    rows = rows_of()
    (held_out,) = validation_companies({f"firm{firm}" for firm in range(6)}, 0.15)
    spoilt(rows[30 * int(held_out[-1]) :])
    jsonl(spoilt(rows))

    def write(data="", method="[lexical]"):
        path = tmp_path / "recipe.toml"
        path.write_text(f'[data]\nlabelled = "units.jsonl"\n{data}\n{method}\n')
        return path

    return write


def test_pruning_makes_doubted_pairs_unknown_on_the_training_side_only(recipe):
    plain, pruned = (load_corpus(read_recipe(recipe(data))) for data in ("", "prune = true"))
    assert pruned.validation == plain.validation
    assert (plain.validation[0][2].text, plain.validation[0][2].topics) == (
        WRONG["text"],
        ("water",),
    )
    before, after = ([unit for page in one.training for unit in page] for one in (plain, pruned))
    topics = list(esglean.TOPICS)
    rows, columns = (~known_topics(after, topics)).nonzero()
    unknown = [(after[row].line, topics[one]) for row, one in zip(rows, columns, strict=True)]
    assert unknown == [(3, "water"), (8, "safety")]
    assert sum(one != other for one, other in zip(before, after, strict=True)) == 2


def test_only_a_recipe_that_prunes_gets_new_checkpoints(recipe):
    plain, off, on = (
        checkpoint_folder(read_recipe(recipe(data))) for data in ("", "prune=false", "prune=true")
    )
    assert plain == off != on
    with pytest.raises(esglean.InputError, match="Take it out"):
        read_recipe(recipe("prune = true", '[tagger]\nbase = "x"'))


def test_pruned_training_needs_no_pytorch_and_its_model_is_unfit_to_audit_that_file(
    recipe, tmp_path, caplog
):
    script = "import esglean, sys; esglean.train(*sys.argv[1:]); assert 'torch' not in sys.modules"
    model = tmp_path / "model"
    subprocess.run([sys.executable, "-c", script, recipe("prune = true"), model], check=True)
    assert esglean.describe_model(model).card.data["pruned"]
    esglean.audit(tmp_path / "units.jsonl", model=model)
    assert "was trained on this file" in caplog.text
