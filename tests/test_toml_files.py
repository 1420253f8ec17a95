"""Topics, metrics and recipes, which share one reader of TOML."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import InputError, UsageError
from esglean.figures.lexicon import lexicon_of
from esglean.taxonomy.definitions import parse_definitions
from esglean.taxonomy.metrics import load_metrics
from esglean.training.recipe import read_recipe

METRIC = '[metrics.a]\nname = "A"\nunit = "h"\n'
RECIPE = '[data]\nlabelled = "a.jsonl"\n[lexical]\n'
READERS = {
    "topics": lambda path: parse_definitions(path.read_text(encoding="utf-8")),
    "metrics": lambda path: lexicon_of(load_metrics(path)),
    "recipe": read_recipe,
}
PLACES = [
    ("topics", "format = "),
    ("topics", 'name = "A"\ndescription = "B"\nkeywords = '),
    ("metrics", f"{METRIC}names = "),
    ("metrics", f'{METRIC}names = "a"\nrange = '),
    ("metrics", "[units.t]\nstone = "),
    ("recipe", f"{RECIPE}page_weight = "),
    ("recipe", f"{RECIPE}[search]\nmax_terms = "),
]
SCALARS = [
    "true",
    "-1",
    "inf",
    "nan",
    "1979-05-27",
    '""',
    '"´"',
    '"$"',
    "9" * 400,
    f'"{"x" * 5000}"',
]
VALUES = st.recursive(
    st.sampled_from(SCALARS), lambda inner: inner.map("[{}]".format) | inner.map("{{a={}}}".format)
)


def read(folder, kind, text):
    (path := folder / "mine.toml").write_text(text, encoding="utf-8")
    return READERS[kind](path)


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = " + "9" * 5000, "over 18 digits"),
        ("format = [0x" + "f" * 5000 + "]", "over 18 digits"),
        ("format = " + "[" * 5000, "nested over 20 deep"),
        ("format = " + "[" * 50 + "]" * 50, "nested over 20 deep"),
        ("a . 'b'." * 100_000 + "c = 1", "nested over 20 deep"),
    ],
    ids=["digits", "hexadecimal", "open", "lists", "key"],
)
def test_past_a_limit_it_is_refused(tmp_path, kind, text, cause):
    with pytest.raises((InputError, UsageError), match=cause):
        read(tmp_path, kind, text)


@given(st.sampled_from(PLACES), VALUES)
def test_any_value_gives_a_result_or_a_short_message(tmp_path_factory, place, value):
    message = ""
    try:
        read(tmp_path_factory.mktemp("toml"), place[0], place[1] + value)
    except (InputError, UsageError) as error:
        message = str(error)
    assert len(message) < 1000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'{METRIC}names = "\'"', "has no word"),
        (f'{METRIC}names = "{"a_" * 200}"', "over 200 characters"),
        (
            f'[words]\nw = "{"|".join(map(str, range(4000)))}"\n{METRIC}names = "{"$w " * 9000}"',
            "over 200,000 words",
        ),
    ],
    ids=["sign", "phrase", "lists"],
)
def test_the_words_of_a_metric_are_limited(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"mine\.toml: metrics\.a\.names.*{cause}"):
        read(tmp_path, "metrics", text)


def test_a_word_that_folds_to_nothing_spoils_no_other(tmp_path):
    assert read(tmp_path, "metrics", f'{METRIC}names = "´|tuition"').may_name("tuition")


def test_a_recipe_may_be_pasted_from_a_web_page(tmp_path):
    assert read(tmp_path, "recipe", f"{RECIPE}max_terms\xa0=\xa05").method.max_terms == 5


def test_a_recipes_numbers_are_finite_and_its_paths_checked(tmp_path):
    with pytest.raises(InputError, match=r"`page_weight`.* is inf"):
        read(tmp_path, "recipe", f"{RECIPE}page_weight = inf")
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path, "recipe", RECIPE).locate(f"$ESGLEAN_DATA/{'x' * 300}")
