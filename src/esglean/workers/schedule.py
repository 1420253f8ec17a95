"""Running jobs ahead of their caller, who takes them in order."""

import queue
import threading
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice
from typing import Any

from esglean.cores import available_cores
from esglean.progress import Progress, silent
from esglean.workers.job import Job

_MOST_BY_DEFAULT = 4  # as many readers as that outrun any model
_AHEAD = 2  # jobs for each worker, so that one long file leaves the others something to do


def default_workers() -> int:
    return min(available_cores(), _MOST_BY_DEFAULT)


def in_order(jobs: Iterable[Job], workers: int) -> Generator[Job, None, None]:
    """Each job, for its `result`, while later ones run. Closing this kills those that still do."""
    waiting: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
    window: deque[Job] = deque()
    source, runners = iter(jobs), 0
    try:
        while True:
            for job in islice(source, _AHEAD * workers - len(window)):
                window.append(job)
                waiting.put(job)
                if runners < workers:
                    # Not an executor: at exit, that would wait for the files to be read.
                    threading.Thread(target=_run_each, args=(waiting,), daemon=True).start()
                    runners += 1
            if not window:
                return
            yield window[0]
            window.popleft().cancel()
    finally:
        for job in reversed(window):  # those that wait first, or a freed runner would start them
            job.cancel()
        for _ in range(runners):
            waiting.put(None)


def result_of(job: Job, progress: Progress = silent) -> Any:
    with closing(in_order([job], workers=1)) as running:
        return next(running).result(progress)


def _run_each(waiting: queue.SimpleQueue[Job | None]) -> None:
    while job := waiting.get():
        job.run()
