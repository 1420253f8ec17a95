import os
import signal
import sys

import pytest

import esglean
from esglean.reading import limits
from tests.raw_pdfs import WATER, deflated, write_endless_pdf, write_raw_pdf, write_swelling_pdf
from tests.workers.calls import next_worker, state_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and ps")


@pytest.fixture(scope="module")
def model():
    return esglean.load_model("lexical")


@pytest.fixture
def good(tmp_path):
    return write_raw_pdf(tmp_path / "good.pdf", [deflated(WATER)])


def message_for(bad, good, model, **options):
    failure, report = esglean.analyse_many([bad, good], model=model, workers=1, **options)
    assert (failure.source, report.findings()[0].topic) == (str(bad), "water")
    return failure.message


def test_a_crash_fails_its_file_alone(tmp_path, good, model):
    worker = next_worker()

    def crash_it(stage, done, total):
        if "bad.pdf" in stage and done == 1:
            os.kill(worker, signal.SIGSEGV)

    message = message_for(write_endless_pdf(tmp_path / "bad.pdf"), good, model, progress=crash_it)
    assert "bad.pdf: the reader crashed (Segmentation fault" in message
    assert "on page 2. Download it again" in message


def test_a_hang_fails_its_file_alone(tmp_path, good, model, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGE_SECONDS", 4)
    message = message_for(write_endless_pdf(tmp_path / "bad.pdf"), good, model)
    assert "bad.pdf: the reader was stuck for 4 seconds on page 2. Download" in message


def test_a_small_file_that_fills_memory_is_refused(tmp_path, good, model, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKER_BYTES", 2**28)
    message = message_for(write_swelling_pdf(tmp_path / "bad.pdf", 500), good, model)
    assert "bad.pdf: the reader ran out of memory (the limit is 0.25 GB) on page 2" in message


def test_an_abandoned_iterator_kills_the_worker(tmp_path, good, model):
    worker = next_worker()
    files = [good, write_endless_pdf(tmp_path / "bad.pdf")]
    for _ in esglean.analyse_many(files, model=model, workers=1):
        break
    assert state_of(worker) == ""


def test_results_are_the_same_for_any_number_of_workers(tmp_path, good, model, fictional_pdf):
    files = [fictional_pdf, tmp_path / "missing.pdf", good]
    one, three = (list(esglean.analyse_many(files, model=model, workers=n)) for n in (1, 3))
    assert one == three
    assert [result.source for result in one] == list(map(str, files))
    with pytest.raises(esglean.UsageError, match="1 or more"):
        next(esglean.analyse_many(files, workers=0))


def test_relative_names_hold_when_the_caller_moves_half_way(tmp_path, model, monkeypatch):
    names = [write_raw_pdf(tmp_path / f"{n}.pdf", [deflated(WATER)]).name for n in range(4)]
    monkeypatch.chdir(tmp_path)
    for name, report in zip(
        names, esglean.analyse_many(names, model=model, workers=1), strict=True
    ):
        monkeypatch.chdir(tmp_path.parent)
        assert (report.source, report.page_count) == (name, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux links a descriptor to its file")
def test_a_descriptor_is_the_callers_own(good, model):
    with good.open("rb") as file:
        assert esglean.analyse(f"/dev/fd/{file.fileno()}", model=model).page_count == 1
    reader, writer = os.pipe()
    with open(reader), open(writer, "w"), pytest.raises(esglean.InputError, match="a pipe"):
        esglean.analyse(f"/dev/fd/{reader}", model=model)


def test_debug_shows_the_workers_traceback(command, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(b"%PDF-1.7\nrubbish\nstartxref\n9\n%%EOF")
    assert "document.py" in command("analyse", path, "--workers", "1", "--debug").err
