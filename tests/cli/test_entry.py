"""The process around a command: its streams, its signals and its last message."""

import errno
import os
import subprocess
import sys

import pytest

from esglean.cli.entry import _expanded


def run(body, **options):
    """`main` in a process of its own, with `body` in place of the commands."""
    script = (
        "import signal, sys, types\n"
        "from esglean.cli.entry import main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "module = sys.modules['esglean.cli.app'] = types.ModuleType('app')\n"
        f"{body}\nmain()"
    )
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    done = subprocess.run([sys.executable, "-c", script], check=False, **options)
    return done.returncode, done.stdout, done.stderr


PRINTING = (
    "module.app = lambda *_, **__: "
    "(print('note', file=sys.stderr, flush=True), print('\\u6e29', end=''))"
)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def test_a_closed_standard_output_ends_the_command_in_silence(closed_pipe):
    code, _, err = run(PRINTING, stdout=closed_pipe)
    assert (code, err.split()) == (141, [b"note"])


def test_a_closed_standard_error_and_a_narrow_encoding_stop_nothing(closed_pipe):
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert run(PRINTING, stderr=closed_pipe, env=narrow) == (0, b"?", None)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_standard_output_is_named():
    with open("/dev/full", "wb") as full:
        code, _, err = run(PRINTING, stdout=full)
    assert code == 1
    assert err.splitlines()[-1].startswith(b"Error: Standard output: cannot be written (No space")


def test_ctrl_c_while_the_commands_load_prints_nothing():
    loading = "module.__getattr__ = lambda _: signal.raise_signal(signal.SIGINT)"
    assert run(loading) == (130, b"", b"")


def test_a_refusal_that_nothing_explained_is_not_called_a_bug(command, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device", "notes.txt")

    monkeypatch.setattr("esglean.cli.app.app", refuse)
    result = command("models")
    assert result.code == 1
    assert result.err.startswith("Error: notes.txt: cannot be used (No space left on device).")


def test_patterns_are_expanded_on_windows(tmp_path, monkeypatch):
    for name in ("b [1].pdf", "a [1].pdf", "water.txt"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        files = _expanded(["analyse", "*[1].pdf", "*.docx", "--password", "w*"])
        words = _expanded(["search", "wat*"])
    assert files == ["analyse", "a [1].pdf", "b [1].pdf", "*.docx", "--password", "w*"]
    assert words == ["search", "wat*"]
