import openpyxl
import pytest

import esglean
from esglean.export.outputs import WORKSPACE_NAMES, chosen_format
from tests.export.samples import sample
from tests.peers import LIBRARY, build_peers

LISTS = ("table", "json", "jsonl", "csv")


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = build_peers(tmp_path_factory.mktemp("outputs") / "study", LIBRARY[:2])
    with esglean.Workspace(folder) as opened:
        yield opened


@pytest.mark.parametrize(
    ("output", "named", "format"),
    [
        (None, None, "table"),
        ("-", "CSV", "csv"),
        ("a.NDJSON", None, "jsonl"),
        ("a.csv", "json", "json"),
    ],
)
def test_the_format_is_the_named_one_or_the_suffixs(output, named, format):
    assert chosen_format(output, named, LISTS) == format


def test_a_folder_gets_only_advice_that_the_command_can_take(tmp_path):
    with pytest.raises(esglean.UsageError, match=r"a folder.*results\.txt\.$"):
        chosen_format(tmp_path, None, LISTS)
    with pytest.raises(esglean.UsageError, match="--format parquet for every table"):
        chosen_format(tmp_path, None, (*LISTS, "parquet"))


def test_no_write_replaces_its_own_input(jsonl):
    rows = [
        {"report": f"firm{n}", "text": "We saved water.", "topics": ["water"]} for n in range(3)
    ]
    before = (
        path := jsonl([*rows, {"report": "x", "text": "Sales rose.", "topics": []}])
    ).read_bytes()
    writes = [
        lambda: esglean.write(esglean.analyse_many(path, model="lexical"), path),
        lambda: esglean.audit(path, model="lexical").write(path),
        lambda: esglean.tradeoff(path, model="lexical").write(path, format="csv"),
    ]
    for write in writes:
        with pytest.raises(esglean.UsageError, match="also an input"):
            write()
    assert path.read_bytes() == before


def test_no_write_replaces_a_workspaces_own_files(workspace):
    assert {one.name for one in workspace.folder.iterdir()} <= WORKSPACE_NAMES
    for name in ("workspace.db", "files/a.csv"):
        for write in (workspace.tradeoff().write, workspace.search("water").write):
            with pytest.raises(esglean.UsageError, match="its own files"):
                write(workspace.folder / name, format="csv")
        with pytest.raises(esglean.UsageError, match="its own files"):
            esglean.write(sample(), workspace.folder / name, format="csv")


def test_a_list_can_be_a_workbook(workspace, tmp_path):
    (found := workspace.search("closed loop")).write(tmp_path / "hits.xlsx")
    heading, *rows = openpyxl.load_workbook(tmp_path / "hits.xlsx")["hits"].values
    assert len(rows) == found.total == 2
    assert {row[[one.lower() for one in heading].index("year")] for row in rows} == {2023, 2024}


def test_a_table_reaches_its_file_from_a_notebook(tmp_path, monkeypatch):
    monkeypatch.setattr("rich.console._is_jupyter", lambda: True)
    esglean.write(sample(), tmp_path / "findings.txt")
    assert "We fitted rain tanks." in (tmp_path / "findings.txt").read_text(encoding="utf-8")
