"""The cache of encoders mends itself, or says what is wrong with it."""

import errno
import logging
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import filelock
import pytest

import esglean
from esglean.models import assembly, catalogue
from esglean.models.contents import checksum, first_fault
from esglean.workers.task import environment
from tests.tiny import SENTENCES, write_recipe

DAMAGES = {
    "cut": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "flipped": lambda data: data[:-5] + bytes([data[-5] ^ 1]) + data[-4:],
    "deleted": lambda data: None,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("tiny")
    return esglean.train(write_recipe(place, "encoder", int8=True, epochs=1), place / "model")


@pytest.fixture
def cache(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("ESGLEAN_CACHE", str(tmp_path))
    return esglean.fetch_model(folder)


def scores(folder):
    return next(esglean.load_model(folder).score([list(SENTENCES)])).topics.tobytes()


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("damage", DAMAGES)
def test_any_damage_to_any_file_is_mended(folder, cache, damage):
    right = scores(folder)
    for file in list(cache.iterdir()):
        whole, status = file.read_bytes(), file.stat()
        file.unlink()
        if (damaged := DAMAGES[damage](whole)) is not None:
            file.write_bytes(damaged)
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert scores(folder) == right
        assert file.read_bytes() == whole


def test_mending_names_the_file_and_replaces_no_other(folder, cache, caplog):
    """Windows cannot replace the word vectors while another process has them mapped."""
    mapped = (cache / "words.bin").stat().st_ino
    (cache / "page.onnx").write_bytes(b"")
    (left_by_a_kill := cache / ".0123.part.onnx").touch()
    esglean.fetch_model(folder)
    assert "page.onnx: missing or damaged" in caplog.text
    assert (cache / "words.bin").stat().st_ino == mapped
    assert not left_by_a_kill.exists()


def test_the_checksum_sees_blocks_that_changed_places():
    first, second = b"a" * 2**18, b"b" * 2**18
    assert checksum(first + second) != checksum(second + first)


def test_a_read_only_cache_serves_until_it_is_damaged(folder, cache, monkeypatch):
    right = scores(folder)
    monkeypatch.setattr(Path, "mkdir", failing(errno.EROFS))
    assert scores(folder) == right
    (cache / "page.onnx").write_bytes(b"")
    with pytest.raises(esglean.ModelError, match=r"page.onnx: .*\(Read-only.*ESGLEAN_CACHE"):
        scores(folder)


def test_a_full_disk_is_named_and_not_left_full(folder, cache, monkeypatch):
    (cache / "contents.json").unlink()
    monkeypatch.setattr(Path, "write_bytes", failing(errno.ENOSPC))
    with pytest.raises(esglean.ModelError, match=r"\(No space.*Make room"):
        scores(folder)
    assert not cache.exists()


def test_a_run_that_waits_says_so_and_the_work_is_done_once(folder, cache, monkeypatch, caplog):
    shutil.rmtree(cache)
    caplog.set_level(logging.INFO, "esglean")
    waiting, tell = threading.Event(), assembly.log.info
    monkeypatch.setattr(assembly.log, "info", lambda *words: (tell(*words), waiting.set()))
    with ThreadPoolExecutor(3) as pool, filelock.FileLock(cache.with_suffix(".lock")):
        results = pool.map(scores, [folder] * 3)
        assert waiting.wait(30)
    assert len(set(results)) == 1
    assert "Waiting for another run" in caplog.text
    assert caplog.text.count("Preparing") == 1


def test_a_file_system_without_locks_will_do(folder, cache, monkeypatch):
    shutil.rmtree(cache)
    monkeypatch.setattr(filelock.FileLock, "acquire", failing(errno.ENOLCK))
    assert first_fault(esglean.fetch_model(folder)) is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_path_that_onnx_runtime_cannot_open_is_named(folder, tmp_path):
    with pytest.raises(esglean.ModelError, match="only UTF-8 paths"):
        esglean.fetch_model(folder, to=tmp_path / os.fsdecode(b"\xe9"))


def test_a_library_that_does_not_load_is_named(folder, monkeypatch):
    def import_module(name):
        raise ImportError("DLL load failed")

    monkeypatch.setattr(catalogue, "import_module", import_module)
    with pytest.raises(esglean.ModelError, match=r"DLL load failed.*Visual C\+\+"):
        esglean.load_model(folder)


def test_onnx_runtime_reports_to_no_one(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    assert environment()["ORT_DISABLE_TELEMETRY"] == "1"
    script = "import os, esglean.models; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"1"
