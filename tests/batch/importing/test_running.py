import shutil
import threading

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from esglean import EsgleanError, InputError, UsageError, Workspace, import_batch
from esglean.batch.tables.records import Origin
from esglean.batch.tables.writing import tables_of
from esglean.report import Failure
from esglean.workspace import arrivals, readings
from tests.batch.outputs import maker_of, rows_of, write_output, write_part
from tests.workspace.dumps import rows_of as stored_rows

FIRST = "part-000001-00000000"


def companies(work):
    with Workspace(work) as workspace:
        return [one.company for one in workspace.reports()]


def test_a_second_import_changes_nothing(batch, work):
    import_batch(batch, work)
    before = stored_rows(work)
    done = import_batch(batch, work)
    assert (done.new, done.known, done.warnings) == (0, 3, ())
    assert stored_rows(work) == before


@pytest.mark.parametrize("step", ["store_reading", "carrying_over", "keep_found"])
def test_an_interrupted_import_resumes(step, batch, work, monkeypatch, forbid_analysis):
    forbid_analysis()
    real, calls = getattr(arrivals, step), []

    def interrupted(*arguments):
        calls.append(result := real(*arguments))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(arrivals, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        import_batch(batch, work)
    assert companies(work) == ["Alder"]
    done = import_batch(batch, work)
    assert (done.new, done.known) == (2, 1)
    with Workspace(work) as workspace:
        assert workspace.is_up_to_date()
        assert workspace.search("revenue").total == 12


def test_a_decision_is_saved_between_any_two_steps(batch, work, monkeypatch):
    import_batch(batch, work, companies="Alder")
    real, saved = readings._row, []
    with Workspace(work) as other:
        passage = other.report(1).passages[0].id

        def row(reading, unit):
            if unit.id % 10 == 0:  # a write lock held across the steps would block this
                thread = threading.Thread(
                    target=lambda: saved.append(other.decide(passage, "water", "accept"))
                )
                thread.start()
                thread.join(10)
                assert not thread.is_alive()
            return real(reading, unit)

        monkeypatch.setattr(readings, "_UNITS_A_STEP", 10)
        monkeypatch.setattr(readings, "_row", row)
        assert import_batch(batch, work).new == 2
        assert len(saved) == len(list(other.decisions())) == 6


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ({"companies": "societe celeste"}, ["Société Céleste"]),
        ({"companies": ["Alder", "Birch"], "years": "FY25"}, ["Birch"]),
        ({"sectors": "paper", "years": [2024, 2025]}, ["Alder", "Birch"]),
    ],
)
def test_a_part_can_be_chosen(only, expected, batch, work):
    assert import_batch(batch, work, **only).new == len(expected)
    assert companies(work) == expected


@pytest.mark.parametrize(
    ("only", "message"),
    [
        ({"companies": "Aldr"}, "No report has the company 'Aldr'. Did you mean 'Alder'?"),
        ({"companies": "Alder", "years": 2025}, "no report fits all"),
        ({"sectors": ""}, "blank"),
    ],
)
def test_a_choice_of_nothing_is_refused(only, message, batch, work):
    with pytest.raises(UsageError, match=message):
        import_batch(batch, work, **only)
    assert not work.exists()


def test_an_unfinished_batch_and_its_failures_are_named(rows, tmp_path, work):
    bad = tables_of(Origin("/bad.pdf"), [Failure(source="bad", message="bad")], maker_of())
    batch = write_output(tmp_path / "results", [bad], finished=False)
    with pytest.raises(InputError, match=r"holds no report.*still running.*failed on 1 file"):
        import_batch(batch, work)
    write_part(batch, 2, rows[:1])
    done = import_batch(batch, work)
    assert (done.new, len(done.warnings), done.failures) == (1, 2, ())


def test_parts_that_a_running_batch_merges_meanwhile_are_followed(batch, rows, work):
    def merge(stage, done, total):
        if (stage, done) == ("Importing", 1):
            old = list(batch.glob("*/*.parquet"))
            write_part(batch, 3, rows, replaces={path.stem for path in old})
            for path in old:
                path.unlink()

    done = import_batch(batch, work, progress=merge)
    assert (done.new, done.known, done.failures, done.warnings) == (3, 0, (), ())


def test_a_batch_at_a_url(rows, work):
    try:
        assert import_batch(write_output("memory://imports/results", rows), work).new == 3
    finally:
        fsspec.filesystem("memory").rm("/imports", recursive=True)


def test_a_batch_without_vectors_needs_rescoring(batch, work):
    shutil.rmtree(batch / "vectors")
    with pytest.raises(UsageError, match=r"no vectors.*--rescore"):
        import_batch(batch, work)
    assert not work.exists()
    assert import_batch(batch, work, rescore=True).new == 3
    assert import_batch(batch, work).known == 3
    with Workspace(work) as workspace:
        assert "water" in workspace.queue("water")[0].passage.unit.text.lower()


def test_vectors_that_were_deleted_from_one_part_spoil_no_other(batch, work):
    (batch / "vectors" / f"{FIRST}.parquet").unlink()
    (failure,) = import_batch(batch, work).failures
    assert "left out 2 reports: the batch has no vectors" in failure.message
    assert companies(work) == ["Société Céleste"]


def test_reports_of_another_model_or_without_vectors_are_left_out(rows, reports, tmp_path, work):
    _, second, third = reports
    other, bare = rows_of(second, model="lexical-fr-zh"), rows_of(third, vectors=False)
    batch = write_output(tmp_path / "results", [bare, rows[0], other])
    done = import_batch(batch, work, model="lexical")
    assert done.new == 1
    assert "left out 1 report: the batch has no vectors" in done.failures[0].message
    assert "`esglean retrain --model lexical-fr-zh`" in done.failures[1].message
    with pytest.raises(UsageError, match="the workspace uses lexical"):
        import_batch(write_output(tmp_path / "other", [other]), work)
    assert import_batch(batch, work, rescore=True).new == 2


def test_a_model_that_does_not_ship_must_be_named(rows, tmp_path, work):
    reports = changed(rows[0]["reports"], "encoder", ["0123"])
    with pytest.raises(UsageError, match=r"does not ship.*--model the folder"):
        import_batch(write_output(tmp_path / "results", [rows[0] | {"reports": reports}]), work)
    assert not work.exists()


def changed(table, column, values):
    return table.set_column(table.column_names.index(column), column, pa.array(values))


def rewritten(change):
    return lambda path: pq.write_table(change(pq.read_table(path)), path)


def flip_a_bit(path):
    column = pq.read_metadata(path).row_group(0).column(2)
    content = bytearray(path.read_bytes())
    content[column.data_page_offset + column.total_compressed_size - 50] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("table", "damage", "message"),
    [
        ("units", lambda path: path.unlink(), "it is missing"),
        ("reports", lambda path: path.write_bytes(b""), "cannot be read"),
        ("figures", lambda path: path.write_bytes(path.read_bytes()[:-20]), "cannot be read"),
        ("vectors", flip_a_bit, "cannot be read"),
        ("readings", rewritten(lambda _: pa.table({"a": [1]})), "did not write it"),
        ("units", rewritten(lambda one: one.drop_columns("boxes")), "column boxes is missing"),
        ("units", rewritten(lambda one: one[1:]), "24 of the 25 rows"),
        (
            "units",
            rewritten(lambda one: one.sort_by([("report", "ascending"), ("text", "ascending")])),
            "units were changed",
        ),
        ("reports", rewritten(lambda one: changed(one, "sha256", ["../a", "b"])), "was changed"),
    ],
)
def test_a_damaged_part_is_named_and_stops_no_other(table, damage, message, batch, work):
    damage(path := batch / table / f"{FIRST}.parquet")
    (failure,) = import_batch(batch, work).failures
    assert failure.source == str(path)
    assert message in failure.message
    assert companies(work) == ["Société Céleste"]


def test_a_later_format_and_a_folder_of_something_else_are_refused(batch, work, tmp_path):
    later = rewritten(lambda one: one.replace_schema_metadata({"esglean.batch": "2"}))
    later(batch / "reports" / f"{FIRST}.parquet")
    with pytest.raises(EsgleanError, match="format 2 is from a later esglean"):
        import_batch(batch, work)
    for wrong in (tmp_path, tmp_path / "missing", batch / "units" / f"{FIRST}.parquet"):
        with pytest.raises(InputError, match="no output of `esglean batch`"):
            import_batch(wrong, work)
    assert not work.exists()


def test_the_command(command, batch, work, tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.cli.import_.give_way", lambda: None)
    (batch / "units" / "notes.parquet").write_text("not the batch's")
    done = command("import", batch, "-w", work, "--company", "Alder", "--company", "Oak")
    assert (done.code, done.out) == (0, "1 new report, 0 known already.\n")
    assert "No report has the company 'Oak'" in done.err
    (batch / "units" / f"{FIRST}.parquet").unlink()
    done = command("import", batch, "-w", work)
    assert (done.code, done.out) == (1, "1 new report, 1 known already.\n")
    assert f"{FIRST}.parquet: it is missing" in done.err
    assert command("import", batch, "-w", work, "--reviewer", "A").code == 2
    (tmp_path / "log.jsonl").write_text("{}")
    assert command("import", tmp_path / "log.jsonl", "-w", work, "--year", 2024).code == 2
