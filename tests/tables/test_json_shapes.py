import json

import pytest

from esglean import InputError
from esglean.tables import read_table

ROWS = [{"id": 1, "text": "Water"}, {"id": 2, "text": None}]
SHAPES = {
    "lines": "\n".join(map(json.dumps, ROWS)),
    "list": json.dumps(ROWS, indent=1),
    "envelope": json.dumps({"notes": [{"a": 1}] * 3, "data": ROWS}),
    "lists by column": json.dumps({"id": [1, 2], "text": ["Water", None]}),
    "objects by column": json.dumps({"id": {"0": 1, "1": 2}, "text": {"0": "Water", "1": None}}),
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, name="texts.json"):
        (tmp_path / name).write_text(content)
        return read_table(tmp_path / name)

    return save_and_read


@pytest.mark.parametrize("name", ["texts.json", "texts.txt"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_rows(read, shape, name):
    assert [row.fields for row in read(SHAPES[shape], name)] == ROWS


def test_a_list_of_texts(read):
    assert [row.fields["text"] for row in read('["Water", null, ""]')] == ["Water", None, ""]


def test_one_row_with_a_list_in_it_is_no_envelope(read):
    row = {"text": "Water", "spans": [{"text": "W"}]}
    assert [one.fields for one in read(json.dumps(row), "texts.jsonl")] == [row]


def test_rows_in_an_envelope_know_their_lines(read):
    assert [row.line for row in read(json.dumps({"data": ROWS}, indent=1))] == [3, 7]


def test_keys_that_differ_only_in_case_are_both_kept(read):
    table = read('{"ID": 1, "id": 2}\n{"Id": 3, "new": 4}')
    assert table.columns == {"id": "ID", "id_2": "id_2", "new": "new"}
    assert [row.fields for row in table] == [{"id": 1, "id_2": 2}, {"id": 3, "new": 4}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[\n{"text": "a"},\n', "line 2: the list is cut off"),
        ('{"text": "a"}\n{"text": "b', "line 2: not a whole JSON object"),
        ('[["id", "text"], ["1", "a"]]', "line 1: not a whole JSON object"),
        ('{"text": "a"}\n3', "line 2: not a whole JSON object"),
    ],
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
