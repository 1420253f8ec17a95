import shutil

import pytest

from esglean import InputError, OutputError, Workspace, import_batch
from tests.batch.outputs import rows_of, write_output
from tests.batch.sites import serving


@pytest.fixture
def lost(fictional_pdf, tmp_path):
    """A batch, and the place where its PDF no longer is."""
    path = tmp_path / "annual.pdf"
    return write_output(tmp_path / "results", [rows_of(fictional_pdf, url=str(path))]), path


def lacks_its_file(entry):
    return any("lacks the report's file" in one.message for one in entry.warnings)


def test_a_report_works_without_its_file_and_gets_it_later(
    lost, fictional_pdf, work, tmp_path, caplog
):
    caplog.set_level("INFO", "esglean")
    done = import_batch(lost[0], work)
    assert (done.new, done.without_file, done.failures) == (1, 1, ())
    assert f"The first: {lost[1]}: no such file" in done.warnings[0]
    with Workspace(work) as workspace:
        assert lacks_its_file(workspace.entry("annual.pdf"))
        workspace.decide(workspace.search("water").hits[0].passage.id, "water", "accept")
        with pytest.raises(InputError, match=r"annual\.pdf: its copy is missing"):
            workspace.page_picture(1, 1)
        with pytest.raises(OutputError, match=r"annual\.pdf: its copy is missing"):
            workspace.export(tmp_path / "marked.pdf")
        workspace.reread(1)
        workspace.update()
        assert (workspace.entry(1).state, workspace.entry(1).error[:19]) == (
            "ready",
            "its copy is missing",
        )

        (added,) = workspace.add(fictional_pdf)
        assert (added.is_new, added.entry.error, lacks_its_file(added.entry)) == (
            False,
            None,
            False,
        )
        assert "now has its file" in caplog.text
        assert added.entry.file.read_bytes() == fictional_pdf.read_bytes()
        assert workspace.tally("water")["water"].accepted == 1


def test_only_the_very_file_is_copied(lost, fictional_pdf, work):
    batch, path = lost
    path.write_bytes(b"%PDF- another")
    assert "no longer the file that the batch read" in import_batch(batch, work).warnings[0]
    assert not list(work.glob("files/*/*"))
    shutil.copy(fictional_pdf, path)
    done = import_batch(batch, work, files=False)
    assert (done.without_file, done.warnings) == (1, ())
    done = import_batch(batch, work)
    assert (done.new, done.known, done.without_file) == (0, 1, 0)


def test_a_repeated_file_is_added_once_from_wherever_it_is(reports, tmp_path, work):
    path = next(iter(reports))
    first, second = rows_of(path, "Alder", url="/gone/a.jsonl"), rows_of(path, "Elm", 2024)
    done = import_batch(write_output(tmp_path / "results", [first, second]), work)
    assert (done.new, done.known, done.without_file) == (1, 0, 0)
    assert "1 repeat of a file" in done.warnings[0]
    assert "keeps another company" in done.warnings[1]
    with Workspace(work) as workspace:
        assert [(one.company, one.year) for one in workspace.reports()] == [("Alder", 2024)]


@pytest.mark.parametrize(("status", "without_file"), [(404, 4), (503, 5)])
def test_a_host_that_is_down_is_left_alone(status, without_file, jsonl, tmp_path, work):
    paths = [jsonl([{"text": f"Water fell {n}%."}], f"{n}.jsonl") for n in range(5)]
    with serving(tmp_path) as site:
        rows = [rows_of(path, url=f"{site.url}/{path.name}") for path in paths]
        site.status = {path.name: status for path in paths[:4]}
        done = import_batch(write_output(tmp_path / "results", rows), work)
    assert (done.new, done.without_file) == (5, without_file)
