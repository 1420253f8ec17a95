import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

import esglean
from esglean.models import vote
from esglean.models.voting import along
from tests.tiny import SENTENCES, write_recipe

ENGLISH = "We saved water in all of our plants, and this is the third year that we have done it."
FRENCH = "Nous avons réduit la consommation d'eau de nos usines pour la troisième année de suite."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vote")
    esglean.train(write_recipe(folder, "encoder", "first"), folder / "first")
    esglean.train(write_recipe(folder, "lexical", "words"), folder / "words")
    others = write_recipe(
        folder, "encoder", "others", 'languages = ["en", "fr"]', 1, context_size=2
    )
    esglean.train(others, folder / "others")
    recipe = write_recipe(folder, "vote", "team", voters=["first", "words"], fallback=["others"])
    esglean.train(recipe, folder / "team")
    return folder


def report_in(jsonl, *texts):
    rows = [{"text": text, "page": page} for page, text in enumerate(texts, 1) for _ in range(8)]
    return jsonl(rows, f"{len(texts)}.jsonl")


def test_a_vote_is_as_right_as_its_voters_and_needs_only_its_own_folder(folder, tmp_path):
    moved = shutil.copytree(folder / "team", tmp_path / "moved")
    assert esglean.evaluate(folder / "labelled.jsonl", model=moved).micro.f1.value > 0.95
    assert esglean.describe_model(moved).card.languages == ["en", "fr"]
    shutil.copy(folder / "others/weights.safetensors", moved / "members/first")
    with pytest.raises(esglean.ModelError, match="its member first is missing, or is not the one"):
        esglean.load_model(moved)


def test_each_page_goes_to_the_encoder_of_its_language(folder):
    page = list(SENTENCES)
    french, english, again = esglean.load_model(folder / "team").score(
        [page] * 3, ["fr", "en", "fr"]
    )
    (first,), (others,) = (
        esglean.load_model(folder / name).score([page]) for name in ("first", "others")
    )
    assert np.array_equal(english.kinds, first.kinds)
    assert np.array_equal(french.kinds, others.kinds)
    assert np.array_equal(french.topics, again.topics)
    assert not np.array_equal(first.kinds, others.kinds)
    nearest = np.linalg.norm(french.vectors[:, None] - english.vectors, axis=2).argmin(axis=1)
    assert nearest[:2].tolist() == [0, 1]


def test_a_second_fallback_joins_in_only_in_its_own_languages(folder, tmp_path):
    french = write_recipe(folder, "lexical", "mots", 'languages = ["en", "fr"]')
    esglean.train(french, folder / "mots")
    recipe = write_recipe(folder, "vote", "wide", voters=["first"], fallback=["others", "mots"])
    esglean.train(recipe, tmp_path / "wide")
    weights = load_file(file := tmp_path / "wide/weights.safetensors")
    save_file(weights | {"fallback.shares": np.array([0.0, 1.0])}, file)
    page = list(SENTENCES)
    french, german = esglean.load_model(tmp_path / "wide").score([page] * 2, ["fr", "de"])
    (words,), (others,) = (
        esglean.load_model(folder / name).score([page]) for name in ("mots", "others")
    )
    by_words = along(weights["fallback.curve"], along(weights["curves.mots"], words.topics))
    assert french.topics == pytest.approx(by_words, abs=1e-4)
    assert german.topics == pytest.approx(along(weights["curves.others"], others.topics), abs=1e-4)
    assert french.topics != pytest.approx(german.topics, abs=1e-3)


def test_without_the_other_encoder_nothing_is_lost_in_silence(folder, jsonl, monkeypatch):
    model, tries = esglean.load_model(folder / "team"), []

    def offline(member, device):
        tries.append(member)
        raise esglean.ModelError("No network.")

    monkeypatch.setattr(vote, "load_model", offline)
    assert not esglean.analyse(report_in(jsonl, ENGLISH), model=model).warnings
    assert not tries
    files = report_in(jsonl, FRENCH, FRENCH), report_in(jsonl, ENGLISH, FRENCH, ENGLISH)
    french, mixed = esglean.analyse_many(files, model=model, workers=1)
    assert "`esglean models fetch others`" in french.message
    assert [(one.pages, "No network." in one.message) for one in mixed.warnings] == [((2,), True)]
    assert len(tries) == 1


@pytest.mark.parametrize(
    ("voters", "cause"), [(["first"], "two models or more"), (["first", "team"], "cannot vote")]
)
def test_an_unfit_member_is_refused(folder, voters, cause):
    with pytest.raises(esglean.InputError, match=cause):
        esglean.train(write_recipe(folder, "vote", "bad", voters=voters), folder / "bad")
