"""What only saves time must never change a result."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esglean.figures import tokens
from esglean.figures.clues import clues_of
from esglean.figures.lexicon import _FOLDING, fold, lexicon_of
from esglean.figures.naming import naming_in, roles_in
from esglean.taxonomy.metrics import load_metrics

PARTS = (
    "scope Scopes périmètre 類別 范围 1 2 3 ii and & à a to co CO₂ coe coeq eq q e t tco m m3 "
    "x f fy cy 23 2023 '000 1,000 march may en g4 direct in indirect emissions energy used total "
    "water withdrawn head count work force women 员工 女性 用水量 fatal accidents green power"
).split()
JOINTS = [" ", " ", " ", " ", "", "-", ". ", ", ", " (", " ) ", "\xa0", "/", "_"]
texts = st.lists(st.tuples(st.sampled_from(PARTS), st.sampled_from(JOINTS)), max_size=7).map(
    lambda pairs: "".join(map("".join, pairs))
)
many = settings(max_examples=400)


def is_named(text, lexicon):
    roles = roles_in(tokens.tokens_of(text, lexicon))
    return any(naming_in(roles, metric) for metric in lexicon.metrics)


@many
@given(texts)
def test_a_text_that_names_a_metric_has_its_clues(text):
    lexicon = lexicon_of(load_metrics())
    assert clues_of(lexicon).could_name(fold(text)) or not is_named(text, lexicon)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("health_and_safety", "Health & safety"),
        ("and", "&"),
        ("co2", "t CO eq"),
        ("m3", "5 m 3"),
        ("000s", "x 1,000"),
        ("to_landfill", "à landfill"),
        ("sco*", "périmètres 1 et 3"),
    ],
)
def test_a_users_name_is_found_in_words_that_the_tokeniser_respells(tmp_path, name, text):
    file = tmp_path / "own.toml"
    file.write_text(f'[metrics.own]\nname = "Own"\nunit = "t"\nnames = ["{name}"]', "utf-8")
    metrics = load_metrics(file)
    own_only = lexicon_of(type(metrics)({"own": metrics.by_id["own"]}, {}, metrics.units, ""))
    assert is_named(text, own_only)
    assert clues_of(own_only).could_name(fold(text))


@pytest.mark.parametrize(
    "text", ["In 2023 the company opened 12 offices in 3 countries.", "Energy prices rose by 5%."]
)
def test_most_sentences_have_no_clue(text):
    assert not clues_of(lexicon_of(load_metrics())).could_name(fold(text))


@many
@given(texts)
def test_a_plain_word_is_what_the_other_kinds_would_make_of_it(text):
    kinds = (f"(?P<{kind}>{one})" for kind, one in tokens._KINDS.items() if kind != "plain")
    slow, quick = re.compile("|".join(kinds)), tokens._pattern(True)
    assert [
        (one.lastgroup.replace("plain", "word"), one.span()) for one in quick.finditer(fold(text))
    ] == [(one.lastgroup, one.span()) for one in slow.finditer(fold(text))]


@given(st.text(st.characters(exclude_characters="二") | st.sampled_from("Aa\t\x1f\ud800")))
def test_folding_is_the_same_for_each_character_alone(text):
    assert fold(f"É{text}") == f"É{text}".translate(_FOLDING)
