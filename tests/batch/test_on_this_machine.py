"""The command, with the cluster that it starts itself."""

import os
import signal
import sys
import threading
from types import SimpleNamespace

import psutil
import pytest

import esglean
from benchmarks.batch import servers
from benchmarks.batch.corpus import write_small
from benchmarks.batch.measuring import rows_of
from esglean.batch import entry
from esglean.batch.cluster import local
from esglean.cli.terminal import ProgressLines
from tests.batch.sites import serving, write_manifest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks into other processes")


def manifest_of(site, folder, names):
    return write_manifest(folder / "m.csv", *(f"{site.url}/{name},Acme,2023," for name in names))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_ctrl_c_keeps_what_is_done_and_the_workers_never_change_the_rows(tmp_path):
    names = sorted(os.listdir(write_small(tmp_path / "in", 5)))
    asked, held, go, log = [], threading.Event(), threading.Event(), tmp_path / "log"
    with serving(tmp_path / "in") as site:
        site.on_get = lambda name: (asked.append(name), asked[3:] and (held.set(), go.wait()))
        manifest, out = manifest_of(site, tmp_path, names), tmp_path / "out"
        options = ["-o", out, "--model", "lexical", "--workers", 1]
        with servers.process(["esglean", "batch", manifest, *options], log) as driver:
            servers.until(lambda: held.is_set() and " left" in log.read_text())
            family = psutil.Process(driver.pid).children(recursive=True)
            sockets = [
                one
                for kin in (psutil.Process(driver.pid), *family)
                for one in kin.net_connections()
            ]
            os.killpg(driver.pid, signal.SIGINT)
            assert driver.wait(120) == 130
        go.set()
        assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
        assert "Traceback" not in log.read_text()
        servers.until(lambda: all(map(is_gone, family)))
        kept = rows_of(out)["units"]
        assert esglean.run_batch(manifest, out, model="lexical", workers=2).unchanged >= 1
    units = rows_of(out)["units"]
    assert (len(units), [unit for unit in kept if unit not in units]) == (5 * 4, [])


def test_a_file_that_kills_every_worker_fails_alone(tmp_path):
    write_small(tmp_path / "in", 3)
    before = set(psutil.Process().children())

    def kill_for(name):
        if name == "000001.txt":
            for worker in set(psutil.Process().children()) - before:
                worker.kill()

    with serving(tmp_path / "in") as site:
        site.on_get = kill_for
        manifest = manifest_of(site, tmp_path, sorted(os.listdir(tmp_path / "in")))
        done = esglean.run_batch(manifest, tmp_path / "out", model="lexical", workers=1)
    rows = rows_of(tmp_path / "out")
    assert (done.failed, len(rows["reports"])) == (1, 2)
    assert "000001.txt: every worker that was given it died" in rows["errors"][0]["message"]


@pytest.mark.parametrize(("cores", "free", "workers"), [(8, 64, 8), (8, 2, 2), (8, 0.1, 1)])
def test_workers_fit_the_cores_and_the_memory(monkeypatch, cores, free, workers):
    monkeypatch.setattr(local.cores, "available_cores", lambda: cores)
    monkeypatch.setattr(local, "MEMORY_LIMIT", 2**40)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free * 2**30))
    assert local.default_workers() == workers
    monkeypatch.setattr(local, "MEMORY_LIMIT", 2**30)
    assert local.default_workers() == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-o", "in"], "it holds other files (000000.txt)"),
        (["-o", "in/000000.txt"], "a file, but a batch writes a folder"),
        (["-o", "s4://bucket"], "no known kind of URL"),
        (["-o", "out", "--workers", "2", "--scheduler", "tcp://127.0.0.1:1"], "Leave it or"),
        (["-o", "out", "--mode", "keen"], "keen"),
        (["-o", "out", "--model", "goals"], "cannot analyse reports"),
        (["-o", "out", "--device", "abacus"], "abacus"),
    ],
)
def test_wrong_usage_writes_nothing(command, tmp_path, monkeypatch, options, words):
    write_small(tmp_path / "in", 1)
    monkeypatch.chdir(tmp_path)
    outcome = command("batch", "in", *options)
    assert (outcome.code, words in outcome.err) == (2, True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["000000.txt", "in"]


def test_the_missing_extra_is_named(command, monkeypatch, tmp_path):
    monkeypatch.setattr(entry, "find_spec", lambda name: name != "distributed")
    outcome = command("batch", tmp_path, "-o", tmp_path / "out")
    assert (outcome.code, "[cluster] with: pip install" in outcome.err) == (2, True)


def test_a_log_gets_the_time_left_now_and_then():
    lines, times = [], iter([0, 0, 10, 11, 3600])
    progress = ProgressLines(lines.append, 0, lambda: next(times))
    for done in (0, 500, 501, 600):
        progress("Analysing", done, 1500)
    assert lines == [
        "Analysing: 500 of 1,500, about 20 s left",
        "Analysing: 600 of 1,500, about 1 h 30 min left",
    ]
