"""The branches for Windows and macOS, with those systems' calls stood in for."""

import ctypes
import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from esglean.reading import folders
from esglean.workers import failures, guard, launch, priority


@pytest.fixture
def kernel(monkeypatch):
    calls = SimpleNamespace()
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=calls), raising=False)
    return calls


def resident_bytes_on(platform):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        return runpy.run_path(guard.__file__)["resident_bytes"]()


def on_windows(monkeypatch, module):
    monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))


def test_windows_is_asked_for_the_working_set(kernel):
    def answer(process, counters, size):
        assert size == 8 + 8 * ctypes.sizeof(ctypes.c_size_t)  # PROCESS_MEMORY_COUNTERS
        ctypes.cast(counters, ctypes.POINTER(ctypes.c_size_t))[2] = 12345

    kernel.K32GetProcessMemoryInfo = answer
    assert resident_bytes_on("win32") == 12345


def test_macos_counts_memory_in_bytes(monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(resource, "getrusage", lambda _: SimpleNamespace(ru_maxrss=12345))
    assert resident_bytes_on("darwin") == 12345


def test_on_windows_a_worker_has_a_hidden_console_and_no_process_group(monkeypatch):
    on_windows(monkeypatch, launch)
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x8000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: options)
    options = launch.launch()
    assert (options["process_group"], options["creationflags"]) == (None, 0x8000000)


def test_on_windows_long_work_gives_way_too(kernel, monkeypatch):
    on_windows(monkeypatch, priority)
    classes = []
    kernel.SetPriorityClass = lambda process, chosen: classes.append(chosen)
    priority.give_way()
    assert classes == [0x4000]


@pytest.mark.parametrize(
    ("code", "words"), [(3221225477, "access violation"), (3221226505, "status 0xC0000409")]
)
def test_a_crash_on_windows_is_named(code, words):
    assert failures.ended(code, None, 1).what == f"crashed ({words})"


def test_the_folders_and_links_of_windows_are_not_searched(tmp_path, monkeypatch, caplog):
    for name in ("$RECYCLE.BIN/old.pdf", "My Music/notes.pdf", "2025/report.pdf", "Thumbs.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"content")

    def lstat(path):
        return SimpleNamespace(st_reparse_tag=0xA0000003 if Path(path).name == "My Music" else 0)

    on_windows(monkeypatch, folders)
    monkeypatch.setattr(folders, "os", SimpleNamespace(**vars(os) | {"lstat": lstat}))
    assert list(folders.find_files([tmp_path])) == [tmp_path / "2025/report.pdf"]
    assert not caplog.records


def test_an_input_is_known_under_another_spelling(tmp_path):
    """A second link stands in for a file system that ignores the case of letters."""
    (tmp_path / "Report.html").write_bytes(b"<html>")
    os.link(tmp_path / "Report.html", tmp_path / "other.html")
    assert folders.is_among(tmp_path / "other.html", [tmp_path / "Report.html"])
    assert not folders.is_among(tmp_path / "new.html", [tmp_path / "Report.html"])
