import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import InputError
from esglean.labelled import company_of, read_labelled
from esglean.tables import read_jsonl

ROWS = [
    {"text": "Café “solar” roof", "page": 1},
    {"text": "«\xa0Eau évitée à moitié\xa0»…", "page": 2},
]
CLEAN = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-32 with no mark": CLEAN.encode("utf-32-be"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "blank lines": f"\n  \n{CLEAN}\n\n".encode(),
    "array": json.dumps(ROWS, indent=2).encode(),
    "other capitals": CLEAN.replace('"text"', '"Text "').encode(),
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, form):
    path = tmp_path / "units.jsonl"
    path.write_bytes(SAVED[form])
    assert [row.fields for row in read_jsonl(path)] == ROWS


@given(st.lists(st.text(), min_size=1, max_size=4))
def test_any_text_survives(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("any") / "units.jsonl"
    lines = [json.dumps({"text": text}, ensure_ascii=False) for text in texts]
    path.write_bytes("\n".join(lines).encode())
    assert [row.text("text") for row in read_jsonl(path)] == texts


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut o', "not a whole JSON object"),
        ('"a bare string"', "not a whole JSON object"),
        ('{"topics": []}', '"text" is missing'),
        ('{"text": NaN, "topics": []}', '"text" is missing'),
        ('{"text": "a"}', '"topics" is missing'),
        ('{"text": "a", "topics": ["wter"]}', "\"topics\" has 'wter'. Use one of: ghg"),
        ('{"text": "a", "topics": [], "page": 0}', '"page" is 0'),
        ('{"text": "a", "topics": [], "sdgs": [18]}', '"sdgs" has 18'),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "units.jsonl"
    path.write_text(f'{{"text": "fine", "topics": []}}\n\n{line}\n')
    with pytest.raises(InputError, match=f"units.jsonl: line 3: {cause}"):
        read_labelled(path)


def test_a_guessed_encoding_is_named(tmp_path, caplog):
    path = tmp_path / "units.jsonl"
    path.write_bytes('{"text": "公司减少排放"}'.encode("gb18030"))
    assert [row.fields for row in read_jsonl(path)] == [{"text": "公司减少排放"}]
    assert "guessed to be gb18030" in caplog.text


def test_the_limit_counts_unpacked_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.tables.limits.MAX_TABLE_BYTES", 2**20)
    path = tmp_path / "units.jsonl.gz"
    path.write_bytes(gzip.compress(b" " * 2**21))
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        list(read_jsonl(path))


@pytest.mark.parametrize(
    ("report", "company"),
    [
        ("acme-2020-climate", "acme"),
        ("Acme_FY2021", "acme"),
        ("3m-co-1999", "3m-co"),
        ("a-b", "a-b"),
    ],
)
def test_the_company_is_what_stands_before_the_year(report, company):
    assert company_of(report) == company
