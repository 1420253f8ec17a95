"""Each kind of program that may call esglean, as a real process."""

import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from tests.raw_pdfs import WATER, deflated, write_raw_pdf
from tests.workers.calls import state_of, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals, fork and ps")

STRICT = [sys.executable, "-W", "error::ResourceWarning"]
JOBS = f"""
import os, sys
sys.path.append({str(Path(__file__).parents[2])!r})
from tests.workers.calls import *
"""


def output_of(folder, *arguments):
    done = subprocess.run([*STRICT, *arguments], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_a_script_with_no_main_guard_runs_once_and_never_loads_pdfium(tmp_path):
    write_raw_pdf(tmp_path / "a.pdf", [deflated(WATER)])
    script = """
        import sys, esglean
        print("ran")
        report = esglean.analyse("a.pdf", model="lexical")
        esglean.write(report, "b.pdf")
        print(report.source, [name for name in sys.modules if "pdfium" in name])
        unfinished = esglean.analyse_many(["a.pdf", "b.pdf"], model="lexical")
        next(unfinished)
    """
    # Named like a library that only the worker imports.
    (tmp_path / "pypdfium2.py").write_text(dedent(script))
    assert output_of(tmp_path, "pypdfium2.py") == ["ran", "a.pdf", "[]"]


def test_files_in_the_current_folder_hide_no_library(tmp_path):
    (tmp_path / "work").mkdir()
    for name in ("random", "pickle", "queue", "esglean"):
        (tmp_path / "work" / f"{name}.py").write_text("raise SystemExit('imported')")
    script = JOBS + "os.chdir('work'); print(result_of(job('echo', 'fine')))"
    assert output_of(tmp_path, "-c", script) == ["fine"]


def test_what_python_prints_as_it_starts_does_no_harm(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', end=' ', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    script = JOBS + "print(result_of(job('echo', 'fine')))"
    assert output_of(tmp_path, "-c", script) == ["Welcome", "fine"]


def test_a_forked_daemon_gets_its_own_worker_and_leaves_the_parents_alone(tmp_path):
    script = JOBS + dedent("""
        import multiprocessing, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        first = next_worker()
        fork = multiprocessing.get_context("fork")
        daemon = fork.Process(target=lambda: print(next_worker() != first), daemon=True)
        daemon.start()
        daemon.join()
        print(next_worker() == first)
    """)
    assert output_of(tmp_path, "-c", script) == ["True", "True"]


@pytest.mark.parametrize("busy", [False, True] if sys.platform == "linux" else [False])
def test_a_worker_does_not_outlive_a_killed_caller(busy):
    script = JOBS + (
        "result_of(job('hang'), lambda _, worker, __: print(worker, flush=True))"
        if busy
        else "print(next_worker(), flush=True); time.sleep(600)"
    )
    with subprocess.Popen([*STRICT, "-c", script], stdout=subprocess.PIPE) as caller:
        worker = int(caller.stdout.readline())
        caller.send_signal(signal.SIGKILL)
    wait_until(lambda: state_of(worker) in ("", "Z"))  # reaping it is now up to the system


def test_a_worker_that_cannot_start_says_why(tmp_path):
    script = JOBS + dedent("""
        sys.executable = "/no/such/python"
        try:
            next_worker()
        except Exception as error:
            print(error)
    """)
    assert "could not start ([Errno 2] No such file" in " ".join(output_of(tmp_path, "-c", script))
