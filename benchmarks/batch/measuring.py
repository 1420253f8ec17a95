"""Running the command to its end, and reading what it wrote."""

import re
import resource
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import TimeoutExpired
from typing import Any

import psutil
import pyarrow.parquet as pq

from benchmarks.batch.servers import process
from esglean.batch.places import Place
from esglean.batch.tables.schemas import TABLE_NAMES


@dataclass
class Measures:
    """Memory is in MB. A worker's is its peak plus its reader's, though they may not coincide."""

    seconds: float = 0
    cpu_seconds: float = 0
    driver_cpu_seconds: float = 0
    driver_memory: float = 0
    worker_memory: float = 0


def measured(source: Path, output: Path, *options: object, every: float = 0.1) -> Measures:
    """It looks at the processes `every` so many seconds, which takes CPU time itself."""
    log, found = output.with_suffix(".log"), Measures()
    others: dict[int, float] = {}
    began, before = time.perf_counter(), _own_children_cpu()
    with process(["esglean", "batch", source, "-o", output, *options], log) as started:
        driver = psutil.Process(started.pid)
        while started.poll() is None:
            with suppress(psutil.Error, OSError, IndexError):  # one of them has just ended
                found.driver_cpu_seconds = sum(driver.cpu_times()[:2])
                found.driver_memory = _peak(driver)
                for worker in driver.children():
                    readers = worker.children()
                    # Readers die with their workers, so no parent is told of their time.
                    others |= {reader.pid: sum(reader.cpu_times()[:2]) for reader in readers}
                    both = _peak(worker) + sum(map(_peak, readers))
                    found.worker_memory = max(found.worker_memory, both)
            with suppress(TimeoutExpired):
                started.wait(every)
        found.seconds = time.perf_counter() - began
        if started.returncode:
            raise SystemExit(log.read_text())
    found.cpu_seconds = _own_children_cpu() - before + sum(others.values())
    return found


def rows_of(destination: object) -> dict[str, list[dict[str, Any]]]:
    """Every table, as a reader of its folder sees it, in an order that its rows alone decide."""
    fs, root = Place.of(str(destination)).opened()
    fs.invalidate_cache()
    tables = {name: pq.read_table(f"{root}/{name}", filesystem=fs) for name in TABLE_NAMES}
    return {name: sorted(table.to_pylist(), key=repr) for name, table in tables.items()}


def _peak(one: psutil.Process) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{one.pid}/status").read_text())[0]) / 1024


def _own_children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
