"""Whole runs, on a scheduler and a worker that are processes of their own."""

import os
import shutil
import socket
import threading
import uuid
from pathlib import Path

import duckdb
import fsspec
import pandas
import pytest
from distributed import Client
from reportlab.pdfgen.canvas import Canvas

import esglean
from benchmarks.batch import servers
from benchmarks.batch.corpus import write_small
from benchmarks.batch.measuring import rows_of
from esglean.batch import saving
from esglean.batch.parts import read_parts
from esglean.batch.places import Place
from esglean.batch.store import Store
from esglean.batch.tables.schemas import TABLE_NAMES
from tests.batch.sites import serving, write_manifest
from tests.batch.stores import s3_in_use
from tests.raw_pdfs import write_endless_pdf


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with (
        s3_in_use(folder),
        servers.scheduler(folder) as address,
        servers.worker(address, folder / "worker.log"),
        Client(address, set_as_default=False) as client,
    ):
        client.wait_for_workers(1)
        yield client


@pytest.fixture
def source(tmp_path):
    return write_small(tmp_path / "in", 3)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def batch(cluster, source, out):
    def run(sources=source, destination=out, model="lexical", **options):
        address = cluster.scheduler.address
        done = esglean.run_batch(sources, destination, model=model, scheduler=address, **options)
        return done.analysed, done.unchanged, done.failed, done.removed

    return run


def column(out, table, name):
    return sorted(
        row[0] for row in duckdb.sql(f"select {name} from '{out}/{table}/*.parquet'").fetchall()
    )


def state_of(out):
    return {path: path.stat().st_mtime_ns for path in out.rglob("*") if path.is_file()}


def test_the_tables_hold_what_analyse_finds(batch, source, fictional_pdf):
    pdf, out = Path(shutil.copy(fictional_pdf, source)), source / "out"
    assert batch(destination=out) == (4, 0, 0, 0)
    report = esglean.analyse(pdf, model="lexical")
    units = pandas.read_parquet(out / "units")
    units = units[units["source"] == str(pdf)]
    assert list(zip(units["text"], map(tuple, units["topics"]), strict=True)) == [
        (unit.text, unit.topics) for unit in report.units
    ]
    for table in TABLE_NAMES:
        assert len(pandas.read_parquet(out / table)) == len(column(out, table, "1"))
    before = state_of(out)
    assert batch(destination=out) == (0, 4, 0, 0)
    assert state_of(out) == before


def test_a_rerun_does_what_has_changed_and_leaves_nothing_stale(batch, source, out, tmp_path):
    batch()
    touched, edited, removed = sorted(source.iterdir())
    touched.touch()
    times = edited.stat()
    edited.write_text(edited.read_text().replace("e", "o"))
    os.utime(edited, ns=(times.st_atime_ns, times.st_mtime_ns))
    removed.rename(source / "new.txt")
    assert batch() == (2, 1, 0, 1)
    batch(destination=tmp_path / "fresh")
    assert rows_of(out) == rows_of(tmp_path / "fresh")
    assert len(list((out / "units").iterdir())) == 1
    assert batch(mode="recall") == (3, 0, 0, 0)
    assert column(out, "reports", "mode") == ["recall"] * 3


def test_vectors_may_be_deleted_and_made_again(batch, out):
    batch()
    shutil.rmtree(out / "vectors")
    assert batch(vectors=False) == (0, 3, 0, 0)
    assert batch() == (3, 0, 0, 0)


def test_a_second_source_does_not_wipe_the_first(batch, source, out, tmp_path):
    other = write_small(tmp_path / "other", 1)
    batch()
    with pytest.raises(esglean.UsageError, match=f"results of 3 files from {source}. Name"):
        batch(other)
    assert batch([source, other, source]) == (1, 3, 0, 0)
    assert batch(other, prune=True) == (0, 1, 0, 3)
    assert column(out, "reports", "url") == [str(other / "000000.txt")]


def test_a_refused_file_is_recorded_and_not_tried_again(command, cluster, source, out):
    (source / "bad.pdf").write_bytes(b"%PDF-1.7\ncut off")
    options = ["-o", out, "--model", "lexical", "--scheduler", cluster.scheduler.address]
    first, second = (command("batch", source, *options) for _ in range(2))
    assert (first.code, first.out, second.code) == (1, "", 1)
    assert f"Error: {source}/bad.pdf: " in first.err
    assert "4 were done already. 1 file could not be read" in second.err
    assert column(out, "errors", "source") == [str(source / "bad.pdf")]
    assert len(column(out, "reports", "source")) == 3


def test_a_rerun_may_bring_the_password(batch, source, out):
    canvas = Canvas(str(source / "locked.pdf"), encrypt="sesame")
    canvas.drawString(50, 600, "We cut freshwater withdrawal by a fifth.")
    canvas.save()
    assert batch() == (4, 0, 1, 0)
    before = set((out / "units").iterdir())
    assert batch() == (1, 3, 1, 0)
    assert set((out / "units").iterdir()) == before
    assert batch(password="sesame") == (1, 3, 0, 0)
    assert column(out, "errors", "source") == []
    assert not any(b"sesame" in path.read_bytes() for path in state_of(out))


def test_a_hang_fails_its_file_and_is_tried_again(batch, cluster, source, out):
    batch()
    write_endless_pdf(source / "endless.pdf")
    limit = "from esglean.reading import limits; limits.MAX_PAGE_SECONDS = {}"
    cluster.run(exec, limit.format(0.5))
    try:
        assert [batch(), batch()] == [(1, 3, 1, 0)] * 2
    finally:
        cluster.run(exec, limit.format(120))
    assert "the reader was stuck" in column(out, "errors", "message")[0]


def test_urls_in_a_manifest(batch, source, out, tmp_path):
    with serving(source) as site:
        rows = [f"{site.url}/00000{n}.txt?sig=hushhush,Firm {n},2023," for n in range(3)]
        manifest = write_manifest(tmp_path / "m.csv", *rows)
        site.status["000001.txt"] = 503
        assert batch(manifest) == (3, 0, 1, 0)
        assert "hushhush" not in repr(rows_of(out))
        assert not any(b"hushhush" in path.read_bytes() for path in state_of(out))
        site.status = {"000000.txt": 503}  # its results must outlast that
        write_manifest(manifest, *rows[:2], rows[2].replace("Firm 2", "Other"))
        assert batch(manifest) == (2, 1, 0, 0)
        write_manifest(manifest, *rows, rows[2].replace("2023", "2024"))
        with pytest.raises(esglean.InputError, match='"2023" for it, and another "2024"'):
            batch(manifest)
    assert column(out, "reports", "company") == ["Firm 0", "Firm 1", "Other"]
    assert column(out, "units", "distinct source") == [f"{site.url}/00000{n}.txt" for n in range(3)]


def test_files_that_the_workers_cannot_reach_are_sent(batch, source, out, tmp_path):
    root = f"memory://{uuid.uuid4().hex}"
    for file in write_small(source, 8).iterdir():
        fsspec.filesystem("memory").pipe_file(f"{root}/{file.name}", file.read_bytes())
    assert batch(root) == batch(destination=tmp_path / "seen") == (8, 0, 0, 0)
    assert column(out, "units", "text") == column(tmp_path / "seen", "units", "text")


def test_a_trained_model_is_sent_and_loaded_once(batch, cluster, out, tmp_path):
    model = shutil.copytree(esglean.describe_model("lexical").folder, tmp_path / "mine")
    (model / "notes.txt").write_text("Not the shipped one.")
    batch()
    hidden = f"""if True:
        from esglean.batch.cluster import work
        work.loads, describe, load = [], work.describe_model, work.load_model
        work.describe_model = lambda name: describe(str(name).replace({str(model)!r}, "/nowhere"))
        work.load_model = lambda folder, **how: work.loads.append(folder) or load(folder, **how)
    """
    cluster.run(exec, hidden, {})
    assert batch(model=model) == (3, 0, 0, 0)
    ((loaded,),) = cluster.run(eval, "__import__('esglean').batch.cluster.work.loads").values()
    assert loaded != model
    assert (loaded / "notes.txt").is_file()


def test_after_kills_of_a_worker_and_the_driver_a_rerun_completes_s3(
    batch, cluster, source, tmp_path, monkeypatch
):
    address, store = cluster.scheduler.address, Store(Place.of("s3://esg/in"))
    for file in sorted(write_small(source, 6).iterdir())[:2]:
        store.put(file.name, file.read_bytes())
    monkeypatch.setattr(saving, "FIRST_SECONDS", 60)  # in this process; moto is slow to save to
    held, go, log = [], threading.Event(), tmp_path / "worker.log"
    with serving(source) as site, servers.worker(address, log) as mortal:
        rows = [f"{site.url}/00000{n}.txt,Acme,202{n}," for n in range(6)]
        sources = ["s3://esg/in", write_manifest(tmp_path / "m.csv", *rows)]
        site.on_get = lambda name: (held.append(name), go.wait())
        cluster.wait_for_workers(2)
        options = ["-o", "s3://esg/killed", "--model", "lexical", "--scheduler", address]
        with servers.process(["esglean", "batch", *sources, *options], tmp_path / "driver.log"):
            servers.until(lambda: len(held) == 2)  # both workers are in mid-task
            servers.until(lambda: read_parts(Store(Place.of("s3://esg/killed")))[0])
            mortal.kill()
            with pytest.raises(esglean.OutputError, match="another batch is writing"):
                batch(sources, "s3://esg/killed")
        go.set()
        analysed, unchanged, *rest = batch(sources, "s3://esg/killed")
        assert (analysed + unchanged, rest) == (8, [0, 0])
        assert unchanged in (1, 2)
        batch(sources, tmp_path / "calm")
    assert rows_of("s3://esg/killed") == rows_of(tmp_path / "calm")


def test_a_worker_of_another_version_is_refused(batch, cluster, out):
    become = "import esglean.version; esglean.version.__version__ = {!r}"
    cluster.run(exec, become.format("0.0.1"))
    try:
        with pytest.raises(esglean.EsgleanError, match=r"worker .* has esglean 0\.0\.1, and this"):
            batch()
    finally:
        cluster.run(exec, become.format(esglean.__version__))
    assert not out.exists()


def test_a_missing_bucket_is_named(batch):
    with pytest.raises(esglean.OutputError, match="s3://missing/out: no such address"):
        batch(destination="s3://missing/out")
    with pytest.raises(esglean.InputError, match="s3://missing/in: no such address"):
        batch("s3://missing/in")


def test_a_scheduler_that_is_not_there(source, out):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(esglean.EsgleanError, match=f"{address}: no Dask scheduler answers"):
            esglean.run_batch(source, out, model="lexical", scheduler=address, wait=0)


def test_a_scheduler_without_workers(source, out, tmp_path):
    with (
        servers.scheduler(tmp_path) as address,
        pytest.raises(esglean.EsgleanError, match=r"has no workers\. Start some with `dask worker"),
    ):
        esglean.run_batch(source, out, model="lexical", scheduler=address, wait=0)
