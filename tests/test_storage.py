"""Disks that refuse, and Windows as far as it can be imitated."""

import errno
import gc
import io
import os
import sys
import tempfile

import pytest

import esglean
from esglean import storage
from esglean.training.run import _put_in_place
from tests.export.test_formats import report_of


def refusing(number):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    return refuse


class Small(io.BytesIO):
    """A file on a disk with room for 1,000 bytes."""

    def write(self, content):
        if self.tell() + len(content) > 1000:
            refusing(errno.ENOSPC)()
        return super().write(content)


@pytest.mark.parametrize(
    ("number", "cure"),
    [(errno.ENOSPC, "Make room"), (errno.EDQUOT, "Make room"), (errno.EROFS, "Choose a disk")],
)
def test_a_write_that_fails_at_the_sync_leaves_the_old_file(tmp_path, monkeypatch, number, cure):
    (path := tmp_path / "findings.csv").write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", refusing(number))
    with pytest.raises(esglean.OutputError, match=rf"findings\.csv: cannot be written.*{cure}"):
        esglean.write([report_of("Less water")], path)
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"earlier"]


def test_a_disk_without_sync_or_permissions_is_still_written_to(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", refusing(errno.EINVAL))
    monkeypatch.setattr(os, "chmod", refusing(errno.EPERM))
    with storage.replacing(path) as scratch:
        scratch.write_bytes(b"later")
    assert path.read_bytes() == b"later"


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_a_full_temporary_folder_is_not_blamed_on_the_output(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(tempfile, "TemporaryFile", Small)
    with pytest.raises(esglean.OutputError, match=r"temporary files cannot be written.*TMPDIR"):
        esglean.write([report_of("Less water")], tmp_path / f"findings.{suffix}")
    gc.collect()
    assert not list(tmp_path.iterdir())


def test_windows_is_given_time_to_let_go_of_a_file(tmp_path, monkeypatch):
    attempts = [os.replace, refusing(errno.EACCES)]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "replace", lambda *names: attempts.pop()(*names))
        with storage.replacing(tmp_path / "file") as scratch:
            scratch.write_bytes(b"later")
        assert "Excel" in storage.cure_for(PermissionError(errno.EACCES, "Access is denied"))
    assert (tmp_path / "file").read_bytes() == b"later"


def test_the_old_model_comes_back_if_the_new_one_cannot_take_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.training.run.sync_tree", lambda _: None)
    (tmp_path / "model").mkdir()
    with pytest.raises(FileNotFoundError):
        _put_in_place(tmp_path / "no draft", tmp_path / "model", tmp_path / "aside")
    assert [one.name for one in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize(("format", "shown"), [("csv", "温室".encode()), ("table", b"??")])
def test_a_callers_standard_output_is_left_as_it_was(monkeypatch, format, shown):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", stream)
    esglean.write([report_of("Less water 温室")], None, format=format)
    gc.collect()
    print("é", flush=True)
    written = stream.buffer.getvalue()
    assert shown in written
    assert b"\r\r" not in written
    assert (written[-3:], stream.errors) == (b"\xe9\r\n", "strict")
