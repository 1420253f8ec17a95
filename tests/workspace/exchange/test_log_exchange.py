import csv
import json
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import esglean
from esglean.export.streams import stream_to
from esglean.report import Box
from esglean.workspace.database import timestamp
from esglean.workspace.exchange.log.cells import cell_of
from esglean.workspace.exchange.log.reading import read_decision
from esglean.workspace.exchange.log.records import ReportName, record_of
from esglean.workspace.exchange.log.writing import write_records
from esglean.workspace.exchange.recognising import recognised
from esglean.workspace.records import Anchor, Decision

AWKWARD = ["=1+1", "'", "'a", " a ", "\\n", "a\r\nb", "\x02\x0b", "007", "TRUE", '\\"', "\ufeff"]
TEXTS = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\0"))
NAMES = TEXTS.filter(lambda text: text.strip() and len(text) < 200)
NUMBERS = st.floats(0, 5000)
DECISIONS = st.builds(
    Decision,
    id=NAMES,
    anchor=st.builds(
        Anchor,
        document=st.binary(min_size=32, max_size=32).map(bytes.hex),
        page=st.none() | st.integers(1, 9999),
        text=TEXTS,
        occurrence=st.integers(0, 9),
        boxes=st.lists(st.builds(Box, st.integers(1, 9), st.tuples(*[NUMBERS] * 4))).map(tuple),
    ),
    question=st.just("initiative"),
    answer=st.just("accept"),
    value=st.lists(st.integers(1, 17), max_size=3).map(tuple),
    note=TEXTS,
    reviewer=NAMES,
    made_at=st.datetimes(datetime(1970, 1, 1), timezones=st.just(UTC)).map(timestamp),
    model=TEXTS,
    score=st.none() | st.floats(0, 1),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(DECISIONS, max_size=3), st.sampled_from(["csv", "json", "jsonl"]))
def test_any_decision_comes_back_exactly(tmp_path, decisions, format):
    path = tmp_path / "log"
    with stream_to(path, format) as stream:
        write_records((record_of(one, ReportName(), None) for one in decisions), stream, format)
    read = [read_decision(row) for row in recognised(path)[1]]
    assert [one.decision for one in read] == decisions
    assert not any(one.altered for one in read)


@given(TEXTS)
def test_no_cell_is_a_formula_or_holds_a_control_character(text):
    cell = cell_of(text)
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert all(character >= " " for character in cell)


@pytest.mark.parametrize("format", ["csv", "json", "jsonl"])
def test_there_and_back(reviewed, empty_workspace, unit_files, exported, tmp_path, format):
    reviewed.remove(3)
    first, second = tmp_path / f"first.{format}", tmp_path / f"second.{format}"
    assert reviewed.export(first, what="decisions").count == 13
    done = empty_workspace.import_decisions(first)
    assert (done.new, done.known) == (13, 0)
    assert [(one.name, one.company, one.year, one.decisions) for one in done.waiting] == [
        ("alder-2024.jsonl", "Alder Mills", 2024, 12),
        ("société-2025.jsonl", "Société Céleste", 2025, 1),
    ]
    assert list(empty_workspace.decisions()) == list(reviewed.decisions())
    assert empty_workspace.topics()["money"] == reviewed.topics()["money"]
    again = empty_workspace.import_decisions(first.rename(tmp_path / "misnamed.jsonl"))
    assert (again.new, again.known) == (0, 13)
    empty_workspace.export(second, what="decisions")
    assert second.read_bytes() == (tmp_path / "misnamed.jsonl").read_bytes()


def test_waiting_decisions_apply_when_their_file_comes(
    reviewed, empty_workspace, unit_files, exported, tmp_path
):
    reviewed.export(tmp_path / "log.json", what="decisions")
    empty_workspace.import_decisions(tmp_path / "log.json")
    (company, year, sector), file = next(iter(unit_files.items()))
    empty_workspace.add(file, company=company, year=year, sector=sector)
    assert exported(empty_workspace, states="all") == exported(reviewed, report=1, states="all")


def test_filters_keep_an_undo_with_its_decision(reviewed, exported):
    rows = exported(reviewed, "decisions", topics="water", years=2024)
    assert [row["answer"] for row in rows] == "accept accept reject skip accept undo note".split()


def test_a_save_by_a_spreadsheet(reviewed, empty_workspace, tmp_path):
    reviewed.export(tmp_path / "log.csv", what="decisions")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)

    def save(encoding):
        with (tmp_path / "saved.csv").open("w", encoding=encoding, errors="replace") as file:
            commas = ([c.replace("0.", "0,", c.startswith("0.")) for c in row] for row in rows)
            csv.writer(file, delimiter=";").writerows([header, *sorted(commas)])
        return tmp_path / "saved.csv"

    with pytest.raises(esglean.InputError, match=r"line \d+: .* changed since it was exported"):
        empty_workspace.import_decisions(save("cp1252"))  # which has no Chinese
    assert not list(empty_workspace.decisions())
    assert empty_workspace.import_decisions(save("utf-16")).new == 13
    book = Workbook()
    for row in (header, *rows):
        book.active.append([float(c) if c.replace(".", "").isdigit() else c for c in row])
    book.save(tmp_path / "log.xlsx")
    done = empty_workspace.import_decisions(tmp_path / "log.xlsx")
    assert done.known == 13
    assert not any("other content" in warning for warning in done.warnings)
    assert list(empty_workspace.decisions()) == list(reviewed.decisions())


def test_a_fault_is_named_and_nothing_is_added(reviewed, empty_workspace, exported, jsonl):
    faults = [
        ({"format": "esglean-decisions/3"}, "from a later esglean"),
        ({"answer": "maybe"}, "'maybe' is no answer"),
        ({"made_at": "01/02/2024"}, '"made_at" is'),
        ({"sha256": "1.2E+63"}, '"sha256" is'),
        ({"boxes": [[1, 2]]}, '"boxes" is'),
        ({"score": "high"}, '"score" is'),
        ({"reviewer": None}, '"reviewer" is empty'),
        ({"value": {"a": 1}}, '"value" is'),
        ({"text": "", "check": ""}, '"text" is empty'),
        ({"note": "edited"}, "changed since it was exported"),
    ]
    rows = exported(reviewed, "decisions")
    for change, problem in faults:
        with pytest.raises(esglean.InputError, match=f"line 5: .*{problem}"):
            empty_workspace.import_decisions(jsonl([*rows[:4], rows[4] | change, *rows[5:]]))
    assert not list(empty_workspace.decisions())
    assert "money" not in empty_workspace.topics()


def test_known_ids_and_other_time_zones(reviewed, exported, jsonl):
    first, second, *_ = exported(reviewed, "decisions")
    new = second | {"id": "new", "made_at": "2024-05-01 12:00+02:00", "check": None}
    done = reviewed.import_decisions(jsonl([first | {"answer": "reject"}, new, new]))
    assert (done.new, done.known) == (1, 1)
    assert "line 1: the workspace has other content" in done.warnings[0]
    assert next(reviewed.decisions()).made_at == "2024-05-01T10:00:00.000000+00:00"
    with pytest.raises(esglean.InputError, match="line 2: line 1 has the same id"):
        reviewed.import_decisions(jsonl([new, new | {"note": "other"}]))


@pytest.mark.parametrize(
    ("what", "name", "held"),
    [
        ("findings", "a.csv", "findings"),
        ("initiatives", "a.json", "findings or initiatives"),
        ("training", "a.jsonl", "labelled units"),
    ],
)
def test_another_file_gets_the_cure(reviewed, command, tmp_path, what, name, held):
    reviewed.export(tmp_path / name, what=what)
    outcome = command("import", tmp_path / name, "-w", tmp_path / "new")
    assert outcome.code == 1
    assert f"it holds {held}" in outcome.err
    assert "`esglean export decisions`" in outcome.err
    assert not (tmp_path / "new").exists()


def test_the_commands(reviewed, command, tmp_path):
    outcome = command("export", "-w", reviewed.folder, "decisions")
    assert json.loads(outcome.out.splitlines()[0])["reviewer"] == "analyst"
    (tmp_path / "log").write_text(outcome.out, encoding="utf-8")
    outcome = command("import", tmp_path / "log", "-w", tmp_path / "new")
    assert outcome.out.startswith(
        "13 new decisions, 0 known already.\n12 decisions waiting for alder-2024.jsonl (Alder Mills"
    )
