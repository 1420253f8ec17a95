"""The driver's steps, with a kill before each change that it makes to the destination."""

import io
import json
import uuid
from collections import Counter
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from esglean import OutputError
from esglean.batch import committing, draft, lease
from esglean.batch.committing import recover
from esglean.batch.items import Item
from esglean.batch.listing import items_of
from esglean.batch.outcomes import Outcome
from esglean.batch.parts import Entry, committed_files
from esglean.batch.places import Place
from esglean.batch.plan import Plan
from esglean.batch.saving import Saver
from esglean.batch.store import STAGED, Store
from esglean.batch.tables.schemas import schema_of
from tests.batch.stores import s3_in_use

TABLES = ("reports", "units")  # two show all that ten would
BEFORE, AFTER = {"a": "1", "b": "1", "c": "1"}, {"a": "1", "b": "2", "d": "1"}
SETTINGS = SimpleNamespace(recipe="r", vectors=False)


class Killed(BaseException):
    pass


class Mortal:
    """A file system that takes so many changes. A file that it then begins is left half written."""

    def __init__(self, fs, changes):
        self._fs, self._left = fs, changes

    def __getattr__(self, name):
        if name in ("pipe_file", "cp_file", "rm_file", "makedirs"):
            self._count()
        return getattr(self._fs, name)

    def open(self, path, mode, **options):
        if mode == "wb":
            if not self._left:
                self._fs.pipe_file(path, b"PAR1")
            self._count()
        return self._fs.open(path, mode, **options)

    def _count(self):
        self._left -= 1
        if self._left < 0:
            raise Killed


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_in_use(tmp_path_factory.mktemp("s3")):
        yield "s3://esg"


@pytest.fixture(params=["disk", "s3"])
def new_store(request, tmp_path, monkeypatch):
    for module in (committing, draft):
        monkeypatch.setattr(module, "TABLE_NAMES", TABLES)
    root = tmp_path if request.param == "disk" else request.getfixturevalue("s3")
    return lambda: Store(Place.of(f"{root}/odd [1]* {uuid.uuid4().hex}"))


def run(store, versions):
    """Returns the names that it had to do."""
    plan = Plan(io.BytesIO())
    for name, version in versions.items():
        plan.add(Item(Place(f"x3://{name}"), stamp=version))
    parts = recover(store)
    plan.compare(store, parts, SETTINGS, [])
    saver = Saver(store, parts, plan.stale, lambda: None)
    for item in plan:
        name = item.place.name
        facts = {"url": item.url, "stamp": item.stamp, "sha256": None, "details": item.row}
        entry = Entry(**facts, recipe="r", reports=[name], errors=[], again=False, vectors=True)
        row = {"report": name, "source": item.stamp}
        saver.add(
            Outcome.of([(entry, {t: pa.Table.from_pylist([row], schema_of(t)) for t in TABLES})])
        )
    saver.finish()
    return {item.place.name for item in plan}


def rows_in(store, paths):
    files = (pq.ParquetFile(io.BytesIO(store.fs.cat_file(path))).read() for path in paths)
    return sorted((row["report"], row["source"]) for file in files for row in file.to_pylist())


def published(store, table):
    return rows_in(store, [store.path(f"{table}/{name}") for name in store.sizes(table)])


def test_a_kill_at_any_step_loses_and_doubles_nothing(new_store):
    redone = []
    for changes in count():
        run(store := new_store(), BEFORE)
        dying = Store(store.place)
        dying.fs = Mortal(store.fs, changes)
        with suppress(Killed):
            run(dying, AFTER)
            break
        for table in TABLES:
            assert (
                max(Counter(name for name, _ in published(store, table)).values(), default=1) == 1
            )
        counted = rows_in(store, [files["units"] for files in committed_files(store)])
        assert counted in (sorted(BEFORE.items()), sorted(AFTER.items()))
        redone.append(run(store, AFTER))
        assert [published(store, table) for table in TABLES] == [sorted(AFTER.items())] * 2
        assert store.sizes(STAGED) == {}
    assert (redone[0], redone[-1]) == ({"b", "d"}, set())
    assert changes >= 8


def test_a_part_with_a_damaged_file_is_redone_and_other_files_stay(new_store, caplog):
    run(store := new_store(), BEFORE)
    (name,) = store.sizes("units")
    store.put(f"units/{name}", b"PAR1")
    store.put("reports/mine.txt", b"mine")
    assert run(store, BEFORE) == set(BEFORE)
    assert published(store, "units") == sorted(BEFORE.items())
    assert store.read("reports/mine.txt") == b"mine"
    assert "mine.txt: no part of the batch" in caplog.text


def test_a_second_run_is_refused_while_the_first_lives(new_store):
    with lease.leased(store := new_store()) as check:
        with pytest.raises(OutputError, match="another batch is writing"), lease.leased(store):
            pass
        check()
    with lease.leased(store):
        pass


def test_a_run_on_another_machine_counts_until_it_falls_silent(new_store, monkeypatch):
    store, beats = new_store(), count()

    def beat(_=None):
        facts = {"host": "elsewhere", "pid": 7, "beat": next(beats)}
        store.put("_esglean/runs/other", json.dumps(facts).encode())

    beat()
    monkeypatch.setattr(lease, "time", SimpleNamespace(sleep=beat))
    with pytest.raises(OutputError, match="process 7 on elsewhere"), lease.leased(store):
        pass
    monkeypatch.setattr(lease, "time", SimpleNamespace(sleep=lambda _: None))
    with lease.leased(store) as check:
        (own,) = store.sizes("_esglean/runs")
        store.remove(f"_esglean/runs/{own}")  # as a run does that takes this one for dead
        with pytest.raises(OutputError, match="took it over"):
            check()


def test_s3_is_listed_page_by_page(s3, monkeypatch):
    store = Store(Place.of(f"{s3}/in"))
    for name in ("a.pdf", "b/c.pdf", "b/d.txt", "e.png", "in2/f.pdf"):
        store.put(name, b"text")
    call = store.fs.call_s3
    monkeypatch.setattr(store.fs, "call_s3", lambda *what, **how: call(*what, **how, MaxKeys=2))
    found = list(items_of(store.place, store.place / "in2"))
    assert [item.url for item in found] == [
        f"{s3}/in/{name}" for name in ("a.pdf", "b/c.pdf", "b/d.txt")
    ]
    assert list(items_of(found[0].place, store.place)) == found[:1]
