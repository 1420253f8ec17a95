"""Writing a highlighted copy of each report. One that fails leaves the others to be done."""

import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from esglean.errors import InputError, OutputError
from esglean.export.outputs import Output, refuse_inputs
from esglean.export.pdf.highlights import Highlight, highlights_of
from esglean.export.pdf.places import Places
from esglean.export.selection import Selection
from esglean.progress import Progress, titled
from esglean.reading import limits
from esglean.report import Failure, Report
from esglean.storage import refusal, replacing
from esglean.wording import counted
from esglean.workers.failures import WorkerError
from esglean.workers.job import Job
from esglean.workers.schedule import result_of
from esglean.workers.task import Task

log = logging.getLogger(__name__)


class _Copy(NamedTuple):
    source: str
    sha256: str
    highlights: list[Highlight] | None  # None: the report is not a PDF
    target: Path | None


def write_copies(
    results: Iterable[Report | Failure],
    output: Output,
    selection: Selection,
    password: str | None,
    progress: Progress,
) -> None:
    places = Places(output)
    errors: list[InputError | OutputError] = []
    for copy in _copies(results, places, selection):
        try:
            _write(copy, password, titled(progress, Path(copy.source).name))
        except (InputError, OutputError) as error:
            log.debug("Could not highlight %s", copy.source, exc_info=True)
            errors.append(error)
    if errors:
        raise OutputError("\n".join(map(str, errors))) from errors[0]


def _copies(
    results: Iterable[Report | Failure], places: Places, selection: Selection
) -> Iterator[_Copy]:
    """Each as soon as it is safe. A file that is there already may yet prove to be an input."""
    sources, waiting = [], []
    for result in results:
        sources.append(result.source)
        if isinstance(result, Failure):
            if places.is_folder:
                places.take(result.source)  # so that no name depends on which files failed
            continue
        if result.units and not any(unit.boxes for unit in result.units):
            target = places.take(result.source) if places.is_folder else None
            yield _Copy(result.source, result.sha256, None, target)
            continue
        target = places.take(result.source)
        copy = _Copy(result.source, result.sha256, list(highlights_of(result, selection)), target)
        if target and places.is_folder and not os.path.exists(target):
            yield copy
        else:
            waiting.append(copy)
    refuse_inputs((copy.target for copy in waiting), sources)
    yield from waiting


def _write(copy: _Copy, password: str | None, progress: Progress) -> None:
    source = Path(copy.source)
    if copy.highlights is None:
        raise InputError(copy.source, "not a PDF, so it cannot be highlighted. Use --format html.")
    if not os.path.exists(source):
        problem = "it has gone since it was analysed. Put it back, or analyse it where it is now."
        raise InputError(source, problem)
    function = "esglean.export.pdf.annotations:write_copy"
    task = Task(function, limits.MAX_PAGE_SECONDS, limits.MAX_WORKER_BYTES)
    try:
        with _scratch_for(copy.target) as scratch:
            job = Job(task, source, copy.sha256, password, copy.highlights, scratch)
            result_of(job, progress)
    except WorkerError as error:
        cure = error.cure or "Print it to a new PDF and analyse that, or use --format html."
        raise InputError(
            source, f"highlighting {error.what}{_place(error, copy)}. {cure}"
        ) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(refusal(copy.target or "Standard output", error)) from error
    except OutputError as error:
        raise OutputError(
            f"{copy.target or 'The PDF'}: cannot be written ({error}). "
            "Close it if it is open elsewhere, make room, or name another place."
        ) from error
    if not copy.highlights:
        log.warning("%s: nothing was flagged, so its copy has no highlights.", source)
    if copy.target:
        underlines = sum(one.is_underline for one in copy.highlights)
        count = counted(len(copy.highlights) - underlines, "highlight")
        count += f" and {counted(underlines, 'underline')}" if underlines else ""
        log.info("Wrote %s: %s with %s", copy.target, source, count)


def _place(error: WorkerError, copy: _Copy) -> str:
    if error.step is None or error.step[0] != "Highlighting":
        return ""
    pages = sorted({highlight.page for highlight in copy.highlights or ()})
    return f" on page {pages[error.step[1] - 1]}"


@contextmanager
def _scratch_for(target: Path | None) -> Iterator[Path]:
    if target and (target.is_file() or not target.exists()):
        with replacing(target) as scratch:
            yield scratch
        return
    # Standard output, a pipe or a device gets nothing until the copy is whole.
    with tempfile.TemporaryDirectory() as folder:
        yield (scratch := Path(folder, "copy.pdf"))
        with scratch.open("rb") as whole:
            if target:
                with target.open("wb") as special:
                    shutil.copyfileobj(whole, special)
            else:
                sys.stdout.flush()
                shutil.copyfileobj(whole, sys.stdout.buffer)
                sys.stdout.buffer.flush()
