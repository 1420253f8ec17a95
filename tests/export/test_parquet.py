import json
import re
import sys
from pathlib import Path

import pytest
from pyarrow.parquet import read_metadata, read_table

import esglean
from esglean.export import arrow
from esglean.export.parquet import with_boxes
from esglean.export.schemas import TABLES
from esglean.profiles.comparison.output.parquet import COMPARISON
from esglean.workspace.exchange.findings.schemas import ADDED
from tests.export.samples import sample, with_figures, written

DOC = (Path(__file__).parents[2] / "docs" / "parquet.md").read_text(encoding="utf-8")
FAILURE = esglean.Failure(source="cut\udc80.pdf", message="damaged")


@pytest.mark.parametrize("only", ["findings", "initiatives", "figures", "targets"])
def test_a_file_has_the_rows_of_json_lines(only, tmp_path, monkeypatch):
    monkeypatch.setattr(arrow, "_ROWS_IN_A_GROUP", 2)
    options = {} if only == "findings" else {only: True}
    esglean.write([with_figures(), FAILURE], tmp_path / "a.parquet", **options)
    lines = written(with_figures(), tmp_path / "a.jsonl", **options).splitlines()
    assert lines
    assert read_table(tmp_path / "a.parquet").to_pylist() == list(map(json.loads, lines))
    notes = read_metadata(tmp_path / "a.parquet").metadata
    assert (notes[b"esglean.format"], notes[b"esglean.table"]) == (b"1", only.encode())
    assert [one["level"] for one in json.loads(notes[b"esglean.warnings"])] == ["error"]


def test_a_folder_gets_every_table_with_its_schema_even_if_empty(tmp_path):
    esglean.write([FAILURE, sample()], f"{tmp_path}/tables/", format="parquet")
    tables = {path.stem: read_table(path) for path in (tmp_path / "tables").iterdir()}
    assert {name: len(table) for name, table in tables.items()} == {
        **{"findings": 5, "initiatives": 3, "figures": 0, "targets": 0},
        **{"warnings": 1, "reports": 1},
    }
    assert str(tables["figures"].schema.field("value").type) == "double"
    assert tables["warnings"]["source"].to_pylist() == ["cut?.pdf"]


def test_without_pyarrow_the_cure_comes_before_any_report(command, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    done = command("analyse", tmp_path / "absent.pdf", "-o", tmp_path / "a.parquet")
    assert (done.code, "absent" in done.err) == (2, False)
    assert "[data] with: pip install" in done.err


def documented(heading):
    section = DOC.split(f"\n### {heading}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| (`.+?`) \| (\w+) \|", section, re.MULTILINE)
    return [(name, type) for names, type in rows for name in re.findall("`(.+?)`", names)]


def test_the_manual_gives_every_column_and_its_type():
    schemas = {name: with_boxes(name, columns) for name, columns in TABLES.items()}
    schemas |= {"comparison": COMPARISON}
    schemas |= {"Added to findings and initiatives": ADDED["findings"]}
    schemas |= {"Added to figures": ADDED["figures"]}
    for heading, columns in schemas.items():
        assert documented(heading) == [(column.name, column.type) for column in columns]
    assert (ADDED["initiatives"], ADDED["warnings"]) == (ADDED["findings"], ())
    assert (ADDED["targets"], ADDED["reports"]) == (ADDED["figures"][:4], ADDED["findings"][:4])
    assert f"schema version {arrow.PARQUET_FORMAT}" in DOC
