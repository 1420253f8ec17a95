import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from esglean.reading.identifier import load_identifier

TEXTS = ["мы сократили потребление воды", "su tüketimini azalttık", "scope water total", "7"]

load_afresh = load_identifier.__wrapped__


@pytest.fixture(scope="module")
def original():
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@pytest.fixture
def unpackings(original, monkeypatch, tmp_path):
    calls = []
    monkeypatch.setenv("ESGLEAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(
        LanguageIdentifier, "from_model_file", lambda *_, **__: calls.append(1) or original
    )
    return calls


def test_the_copy_is_made_once_and_ranks_languages_as_the_original_does(original, unpackings):
    load_afresh()
    copy = load_afresh()
    assert copy is not original
    assert list(map(copy.rank, TEXTS)) == list(map(original.rank, TEXTS))
    assert len(unpackings) == 1


@pytest.mark.parametrize("size", [0, 5000, None])
def test_a_copy_that_is_cut_off_or_overwritten_is_made_again(unpackings, tmp_path, size):
    load_afresh()
    with next(tmp_path.glob("cache/*/tk_nextmove.npy")).open("r+b") as file:
        file.seek(5000)
        if size is None:
            file.write(bytes(5000))
        else:
            file.truncate(size)
    assert [load_afresh().classify(TEXTS[0])[0] for _ in range(2)] == ["ru", "ru"]
    assert len(unpackings) == 2


@pytest.mark.usefixtures("unpackings")
def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert load_afresh().classify(TEXTS[0])[0] == "ru"
