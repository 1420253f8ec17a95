"""A file is read in pieces, and where they are cut changes nothing."""

import errno
import json
import re
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import OutputError
from esglean.tables import read_table
from esglean.tables.json_values import json_values
from esglean.tables.spool import Spool
from esglean.tables.text import Text

VALUES = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    st.lists,
    max_leaves=4,
)


def cut(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@given(st.text("a\r\n"), st.integers(1, 4))
def test_lines(text, size):
    lines = Text(lambda: cut(text, size)).with_line_feeds().lines()
    assert list(lines) == re.split(r"\r\r?\n|\r|\n", text)


@given(st.lists(st.dictionaries(st.text(), VALUES, max_size=2), max_size=4), st.integers(1, 9))
def test_json(rows, size):
    text = "\n".join(map(json.dumps, rows))
    assert list(json_values("a.jsonl", cut(text, size))) == list(enumerate(rows, start=1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030", "cp950"])
def test_characters(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("esglean.tables.files._PIECE_BYTES", 7)
    texts = ["Plain words first", "公司減少\n溫室氣體排放", "董事會改選"]
    content = "id,text\r\n" + "".join(f'1,"{text}"\r\n' for text in texts)
    (tmp_path / "a.csv").write_bytes(content.encode(encoding))
    table = read_table(tmp_path / "a.csv")
    assert [(row.line, row.text("text")) for row in table] == [*zip((2, 3, 5), texts, strict=True)]
    assert not any("Damaged" in warning for warning in table.warnings)


def test_an_encoding_that_shows_late_is_still_found(tmp_path):
    content = "text\n" + ("plain words " * 50 + "\n") * 2000 + "公司減少排放\n"
    (tmp_path / "a.csv").write_bytes(content.encode("cp950"))
    assert read_table(tmp_path / "a.csv")[-1].text("text") == "公司減少排放"


def test_a_full_temporary_folder_is_named(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "write", refuse)
    with pytest.raises(OutputError, match=r"No space left.* set TMPDIR"):
        Spool(["a"])
