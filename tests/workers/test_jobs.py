import logging
import os
import signal
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from esglean.report import Box, Cell, Unit
from esglean.workers import pool
from esglean.workers.failures import WorkerError
from esglean.workers.schedule import in_order, result_of
from tests.workers.calls import job, next_worker, state_of, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and ps")


def failure_of(one):
    with pytest.raises(WorkerError) as caught:
        result_of(one)
    return caught.value, "".join(traceback.format_exception(caught.value))


def test_units_come_back_as_they_went():
    boxes = (Box(1, (1.0, 2.0, 3.0, 4.5)),)
    cell = Cell(text="水", column=1, headers=("2025",), boxes=boxes)
    unit = Unit(id=3, text="\udce9", page=1, boxes=boxes, cells=(cell,), scores={"water": 0.5})
    assert result_of(job("echo", [unit] * 2)) == [unit] * 2


def test_a_worker_is_used_again_and_follows_its_caller(tmp_path, monkeypatch):
    first = next_worker()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ESGLEAN_CACHE", "elsewhere")
    assert result_of(job("surroundings")) == (os.getcwd(), "elsewhere")
    assert next_worker() == first != os.getpid()


def test_a_prepared_worker_takes_the_next_job_with_its_module_loaded():
    assert not result_of(job("has_imported", "tabnanny"))
    pool.prepare("no_such_module")
    pool.prepare("tabnanny")
    assert result_of(job("has_imported", "tabnanny"))


def test_progress_and_logs_arrive_and_prints_do_no_harm(caplog, capfd):
    steps = []
    assert result_of(job("chatter"), lambda *step: steps.append(step)) == ""
    assert steps == [("Reading", 1, 2)]
    assert caplog.record_tuples == [("esglean.reading", logging.WARNING, "3 odd pages")]
    assert capfd.readouterr() == ("", "")


def test_a_crash_tells_its_cause_and_place():
    error, trace = failure_of(job("crash"))
    assert error.what.startswith("crashed (Segmentation fault")
    assert (error.step, "in crash" in trace) == (("Reading", 6, 9), True)


def test_a_hang_is_ended_and_tells_where():
    error, trace = failure_of(job("hang", seconds=1))
    assert (error.what, "in hang" in trace) == ("was stuck for 1 seconds", True)
    assert state_of(error.step[1]) == ""


def test_a_bug_brings_the_workers_traceback():
    error, trace = failure_of(job("fail"))
    assert (error.what, "in fail" in trace) == ("failed (KeyError('key'))", True)


def test_neither_long_work_nor_a_slow_caller_is_taken_for_a_hang(tmp_path):
    jobs = [job("plod", 50, seconds=2), job("touch", tmp_path / "done", seconds=2)]
    with closing(in_order(jobs, workers=1)) as running:
        first = next(running)
        wait_until((tmp_path / "done").exists)
        assert first.result() == 50


def test_a_worker_that_died_idle_fails_no_job():
    os.kill(next_worker(), signal.SIGKILL)
    assert result_of(job("echo", 1)) == 1


def test_an_idle_worker_leaves_and_is_reaped(monkeypatch):
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.1)
    worker = next_worker()
    wait_until(lambda: state_of(worker) == "")


def test_ctrl_c_kills_the_worker():
    def interrupt(stage, worker, total):
        raise KeyboardInterrupt(worker)

    with pytest.raises(KeyboardInterrupt) as caught:
        result_of(job("hang"), interrupt)
    assert state_of(caught.value.args[0]) == ""


def test_results_keep_their_order_and_only_a_few_are_made_ahead():
    made = []
    jobs = (made.append(steps) or job("plod", steps) for steps in (6, 0, 1, 0, 2, 0, 0, 1))
    seen = [(one.result(), len(made)) for one in in_order(jobs, workers=2)]
    assert [result for result, _ in seen] == made
    assert seen[0][1] == 4


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda n: result_of(job("echo", n)), range(30))) == list(range(30))
