"""A batch whose disk or whose settings for Dask refuse it."""

import errno
import os

import dask
import pytest

from esglean import EsgleanError
from esglean.batch.cluster.local import local_cluster
from esglean.batch.committing import commit
from esglean.batch.draft import Draft
from esglean.batch.places import Place
from esglean.batch.store import Store


def test_a_commit_that_finds_no_room_takes_up_none(tmp_path, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)
    draft = Draft()
    with pytest.raises(OSError, match="No space"):
        commit(Store(Place.of(tmp_path)), draft, [], [], lambda: None)
    draft.close()
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_setting_that_stops_the_cluster_is_named_and_nothing_is_left(tmp_path):
    settings = {"distributed.comm.require-encryption": True, "temporary-directory": str(tmp_path)}
    with dask.config.set(settings), pytest.raises(EsgleanError, match="encryption required"):
        local_cluster(1).__enter__()
    assert not list(tmp_path.iterdir())
