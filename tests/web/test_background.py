import shutil
import time

import pytest

from esglean.errors import UsageError
from esglean.web import background as module
from esglean.web.background import Background
from esglean.workspace.facade import Workspace


@pytest.fixture
def background(workspace, monkeypatch):
    monkeypatch.setattr(module, "LOOK_SECONDS", 0.01)
    work = Background(workspace)
    yield work
    work.stop()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_deleted_cache_is_rebuilt_in_another_process(workspace, background, monkeypatch):
    findings = [entry.finding_count for entry in workspace.reports()]
    monkeypatch.delattr(Workspace, "update")  # a worker has its own
    shutil.rmtree(workspace.folder / "cache")
    background.start()
    until(lambda: background.status().last)
    assert background.status().last.message == "The library is up to date."
    assert [entry.finding_count for entry in workspace.reports()] == findings


def test_a_lasting_error_is_shown_and_waits_for_another_try(workspace, background):
    weights = workspace.models()[0].folder / "weights.safetensors"
    hidden = weights.rename(workspace.folder / "hidden")
    shutil.rmtree(workspace.folder / "cache")
    background.start()
    until(lambda: background.status().problem)
    time.sleep(0.2)  # twenty looks
    status = background.status()
    assert "weights.safetensors" in status.problem
    assert (status.last.number, status.running, status.waiting) == (1, None, ())
    hidden.rename(weights)
    background.update()
    until(lambda: not background.status().problem)
    assert workspace.entry(1).scored


def test_updates_that_achieve_nothing_come_to_an_end(background, monkeypatch):
    monkeypatch.setattr(Workspace, "is_up_to_date", lambda _: False)
    background.start()
    until(lambda: background.status().problem)
    assert background.status().last.number == 4


def test_requests_do_not_pile_up(background):
    background.update()
    background.retrain("analyst")
    background.update()
    with pytest.raises(UsageError, match="being changed already"):
        background.rollback(None, "analyst")
    assert background.status().waiting == ("update", "retrain")
