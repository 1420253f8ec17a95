import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from esglean.models import tokenising
from esglean.models.tokenising import SMALL_FILE, Tokeniser, smaller
from tests.tiny import write_tokenizer

PIECES = [
    "<s>",
    "</s>",
    "<unk>",
    "▁вода",
    "▁eau",
    "μμ",
    "μg",
    "물은",
    "水",
    *"▁eauводаμg물은",
    "да",
]
LETTERS = "eau вода μµg 물은 水 x\N{COMBINING ACUTE ACCENT}"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    tokenizer = Tokenizer(models.Unigram([(one, -1.0 - n) for n, one in enumerate(PIECES)], 2))
    tokenizer.add_special_tokens(PIECES[:3])
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 1), ("<s>", 0))
    full, both = (tmp_path_factory.mktemp("tokenizer") / "tokenizer.json" for _ in range(2))
    for path in (full, both):
        tokenizer.save(str(path))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokenising, "_LARGE_BYTES", 0)
        both.with_name(SMALL_FILE).write_bytes(smaller(both.read_bytes()))
    return full, both


@given(st.text(LETTERS) | st.sampled_from(["<s>eau", "µµ", "вода"]))
def test_the_small_vocabulary_changes_no_id(files, text):
    full, both = map(Tokeniser, files)
    assert (both.ids(text), both.markers) == (full.ids(text), full.markers)


def test_the_full_vocabulary_is_loaded_only_for_its_scripts(files):
    tokeniser = Tokeniser(files[1])
    assert [PIECES[id] for id in tokeniser.ids("eau µg水")] == ["▁eau", "▁", "μg", "水"]
    assert "full" not in vars(tokeniser)
    assert [PIECES[id] for id in tokeniser.ids("вода")] == ["▁вода"]


def test_other_kinds_of_tokenizer_stay_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(tokenising, "_LARGE_BYTES", 0)
    assert smaller(write_tokenizer(tmp_path / "tokenizer.json").read_bytes()) is None
