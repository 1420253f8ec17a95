"""A workspace in a folder that is read-only, full, oddly named, or being made twice."""

import errno
import os
import shutil
import sqlite3
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from esglean import Workspace, WorkspaceError
from esglean.workspace import connections, history, upkeep
from esglean.workspace.database import Store


@contextmanager
def read_only(folder):
    """Modes do not bind root, so it is told that they do."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
            yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def test_a_read_only_workspace_is_read_and_left_as_it_is(built_workspace, tmp_path):
    folder = shutil.copytree(built_workspace, tmp_path / "50% of #1")
    before = set(folder.rglob("*"))
    with read_only(folder), Workspace(folder) as workspace:
        assert all(entry.scored for entry in workspace.reports())
        hit = workspace.search("freshwater").hits[0]
        with pytest.raises(WorkspaceError, match="work on a copy"):
            workspace.decide(hit.passage.id, "water", "accept")
        assert set(folder.rglob("*")) == before


def test_a_reader_who_may_not_write_sees_what_is_still_in_the_log(workspace, find):
    workspace.decide(find(workspace, "Freshwater").id, "water", "accept")
    with read_only(workspace.folder), Workspace(workspace.folder) as reader:
        assert len(list(reader.decisions())) == 1


def test_a_workspace_on_a_full_disk_is_read_but_not_changed(built_workspace, tmp_path, monkeypatch):
    def without_room(uri, connected=connections._connected):
        if "immutable" in uri:
            return connected(uri)
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
        raise error

    folder = shutil.copytree(built_workspace, tmp_path / "workspace")
    monkeypatch.setattr(connections, "_connected", without_room)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with Workspace(folder) as workspace:
        assert len(workspace.reports()) == 3
        with pytest.raises(WorkspaceError, match="The disk is full"):
            workspace.edit(1, year=2020)


def test_no_room_for_the_first_model_is_explained(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(history, "copy_model", refuse)
    with pytest.raises(WorkspaceError, match="Make room"):
        Workspace(tmp_path, create=True, model="lexical")
    assert not list((tmp_path / "models").iterdir())


def test_a_model_that_another_first_command_chose_meanwhile_stays(tmp_path, monkeypatch):
    store = Store(tmp_path, create=True)

    def after_the_other(busy=store.busy):
        Workspace(tmp_path, model="lexical").close()
        return busy()

    monkeypatch.setattr(store, "busy", after_the_other)
    upkeep.start_with(store, None)
    store.close()
    with Workspace(tmp_path) as workspace:
        assert [one.name for one in workspace.models()] == ["lexical"]


@pytest.mark.parametrize(
    ("given", "opened"),
    [("file:///C:/a%20b/w.db",) * 2, ("file://server/share/w.db", "file:////server/share/w.db")],
)
def test_a_windows_path_names_no_host(given, opened):
    assert connections.uri_of(SimpleNamespace(as_uri=lambda: given)) == f"{opened}?mode=rw"


def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    connections.check_sqlite.cache_clear()
    with pytest.raises(WorkspaceError, match=r"SQLite 3\.35 or later"):
        Workspace(tmp_path / "new", create=True, model="lexical")
    assert not list(tmp_path.iterdir())
