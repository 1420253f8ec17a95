"""What a batch's tables cost for each page (target: 1.5 ms of CPU), and what their import costs.

python -m benchmarks.batch.tables [REPORTS] [COPIES]

It analyses REPORTS (10) whole English reports with the default model, writes them as one part and
imports that. Then it imports one part with COPIES (5) of each, while decisions are being saved.
"""

import hashlib
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pyarrow as pa

from benchmarks.batch.corpus import real_reports
from benchmarks.batch.servers import process
from esglean import Workspace, describe_model, load_metrics, load_model
from esglean.analysis import analysed
from esglean.batch.parts import Part, State, write_record, write_state
from esglean.batch.places import Place
from esglean.batch.store import Store
from esglean.batch.tables.records import Analysed, Maker, Origin
from esglean.batch.tables.schemas import TABLE_NAMES
from esglean.batch.tables.writing import open_writer, tables_of
from esglean.collector import collect_rarely
from esglean.reading.files import read_file


def main(count: int = 10, copies: int = 5) -> None:
    collect_rarely()  # as a worker does
    model, results = load_model(), []
    for path in real_reports()[:count]:
        (read,) = read_file(path)
        given = read.report, read.languages
        results.append(Analysed(*given, *analysed(*given, model, "balanced", load_metrics())))
    pages = sum(one.report.page_count for one in results)
    units = sum(len(one.report.units) for one in results)
    print(f"{count} reports, {pages:,} pages, {units:,} units")
    with tempfile.TemporaryDirectory() as name:
        once, many, work = (Path(name, one) for one in ("once", "many", "work"))
        written(many, [one for number in range(copies) for one in copied(results, number)])
        began = time.process_time()
        sizes = written(once, results)
        print(f"Writing: {(time.process_time() - began) / pages * 1000:.2f} ms of CPU a page")
        for table, size in (*sizes.items(), ("all", sum(sizes.values()))):
            print(f"{table:12}{size / pages:8,.0f} bytes a page")
        imported(once, work, pages, lambda: None)
        kept = sum(file.stat().st_size for file in work.rglob("*") if "models" not in file.parts)
        print(f"The workspace, without the files: {kept / pages:,.0f} bytes a page")
        with Workspace(work) as workspace:
            passage, waits = workspace.queue()[0].passage.id, []

            def decide() -> None:
                began = time.perf_counter()
                workspace.decide(passage, "water", "accept")
                waits.append(time.perf_counter() - began)

            imported(many, work, copies * pages, decide)
        print(f"The slowest of {len(waits)} decisions meanwhile: {max(waits) * 1000:.0f} ms")


def copied(results: Sequence[Analysed], number: int) -> Iterator[Analysed]:
    """Each differs in its hash and in a word, so that a workspace takes it for another report."""
    for one in results:
        first, *others = one.report.units
        report = replace(
            one.report,
            source=f"{one.report.source}.{number}.pdf",
            sha256=hashlib.sha256(f"{one.report.sha256}{number}".encode()).hexdigest(),
            units=(replace(first, text=f"{first.text} {number}"), *others),
        )
        yield replace(one, report=report)


def written(folder: Path, results: Sequence[Analysed]) -> dict[str, int]:
    maker, store = Maker.of(describe_model().folder, load_metrics()), Store(Place.of(folder))
    files = [tables_of(Origin(one.report.source), [one], maker) for one in results]
    part = Part("part-000001-00000000", len(files), {}, [])
    for table in TABLE_NAMES:
        (folder / table).mkdir(parents=True)
        with (folder / part.published(table)).open("wb") as file:
            with open_writer(file, table) as writer:
                writer.write_table(pa.concat_tables(one[table] for one in files))
            part.sizes[table] = file.tell()
    write_record(store, part, [])
    write_state(store, State([], finished=True))
    return part.sizes


def imported(folder: Path, work: Path, pages: int, meanwhile: Callable[[], None]) -> None:
    log, began, cpu, memory = folder.with_suffix(".log"), time.perf_counter(), 0.0, 0.0
    with process(["esglean", "import", folder, "-w", work, "--no-files"], log) as started:
        watched = psutil.Process(started.pid)
        while started.poll() is None:
            with suppress(psutil.Error):  # it has just ended
                cpu = sum(watched.cpu_times()[:2])
                memory = max(memory, watched.memory_info().rss / 2**20)
            meanwhile()
            time.sleep(0.1)
        if started.returncode:
            raise SystemExit(log.read_text())
    print(
        f"Importing {pages:,} pages: {pages / (time.perf_counter() - began):.0f} a second, "
        f"{cpu / pages * 1000:.1f} ms of CPU each, {memory:.0f} MB"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
