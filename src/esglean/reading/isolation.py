"""Reading files in workers, so that one which crashes or hangs its reader fails alone."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.progress import Progress
from esglean.reading import limits
from esglean.report import Report
from esglean.storage import open_input
from esglean.workers import pool
from esglean.workers.failures import WorkerError
from esglean.workers.job import Job
from esglean.workers.schedule import default_workers, in_order
from esglean.workers.task import Task

Languages = list[tuple[int | None, str]]  # the page and language of each passage of prose
_Readings = list[tuple[Report, Languages]]


def start_reader() -> None:
    """A command calls this before its own slow imports, so that the two processes load at once."""
    pool.prepare("esglean.reading.pdf.reader")


def read_ahead(
    files: Sequence[Path], password: str | None, workers: int | None
) -> Generator[Callable[[Progress], _Readings], None, None]:
    """For each file, a function that waits for its reports or raises its `InputError`."""
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise UsageError(f"{workers!r} workers cannot be used. Give a whole number, 1 or more.")
    reader = Task(f"{__name__}:_read_here", limits.MAX_PAGE_SECONDS, limits.MAX_WORKER_BYTES)
    jobs = (Job(reader, _as_others_see_it(path), password) for path in files)
    with closing(in_order(jobs, workers or default_workers())) as running:
        for path, job in zip(files, running, strict=True):
            yield partial(_await, path, job)


def _read_here(path: Path, password: str | None, progress: Progress) -> _Readings:
    from esglean.reading.files import read_file  # only a worker may load PDFium

    return [(one.report, one.languages) for one in read_file(path, password, progress)]


def _as_others_see_it(path: Path) -> Path:
    """/dev/stdin and /dev/fd/3 mean something else in each process."""
    return Path(os.path.realpath(path)) if _is_descriptor(path) else path


def _is_descriptor(path: Path) -> bool:
    return str(path).startswith(("/dev/stdin", "/dev/fd/", "/proc/self/"))


def _await(path: Path, job: Job, progress: Progress) -> _Readings:
    if _is_descriptor(path):
        open_input(path).close()  # a pipe has no name that a worker could refuse it by
    try:
        readings: _Readings = job.result(progress)
    except WorkerError as error:
        raise InputError(path, f"the reader {error.what}{_place_and_cure(path, error)}") from error
    return readings


def _place_and_cure(path: Path, error: WorkerError) -> str:
    if error.step is None and error.cure:
        return f". {error.cure}"
    stage, done, total = error.step or ("Reading", 0, 1)
    with open_input(path) as file:
        is_pdf = b"%PDF-" in file.read(1024)
    if not is_pdf:  # other files have no pages until they have been read
        place = f" at {done / max(total, 1):.0%} of the file" if done else ""
        return f"{place}. {error.cure or 'Save it again, split it, or print it to a PDF.'}"
    if stage != "Reading":
        place = f"at the stage '{stage}', with {done} of {total} done"
    elif done >= total:
        place = f"after the last page, {total}"
    else:
        place = f"on page {done + 1}" if done else "on opening it or on page 1"
    cure = "Download it again, or print it to a new PDF, without that page if need be."
    return f" {place}. {error.cure or cure}"
