"""A cluster on this machine: a scheduler in this process, and one-core workers on loopback.

The workers are started as the readers are, and not by Dask's nannies. So they end with the driver
even if it is killed, Ctrl-C does not reach them, and the user's script needs no `__main__` guard.
"""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dask
import psutil
from distributed import Client, LocalCluster
from distributed import Worker as DaskWorker
from distributed.system import MEMORY_LIMIT

from esglean import cores
from esglean.batch.cluster.joining import Cluster
from esglean.collector import collect_rarely
from esglean.errors import EsgleanError, OutputError
from esglean.progress import Progress
from esglean.storage import refusal, scratch_folder
from esglean.workers.process import Worker
from esglean.workers.task import Task

log = logging.getLogger(__name__)

WORKER_BYTES, _DRIVER_BYTES = 700 * 2**20, 300 * 2**20
_HOST = "127.0.0.1"
_FALSE_STARTS = 3
_ONE_CORE = dict.fromkeys([cores.SETTING, "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
_LEAN = {"ARROW_DEFAULT_MEMORY_POOL": "system"}  # its own allocator hoards freed memory
_CONFIG: dict[str, object] = {
    "distributed.scheduler.allowed-failures": 0,  # the driver finds the file that is to blame
    "distributed.scheduler.worker-ttl": None,  # a laptop may sleep
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    # Nobody reads the histories that would otherwise grow with every task.
    "distributed.admin.log-length": 10,
    "distributed.admin.low-level-log-length": 10,
    "distributed.admin.system-monitor.log-length": 10,
    "distributed.diagnostics.computations.max-history": 1,
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
}


def default_workers() -> int:
    """One a core, as far as the free memory and a container's limit allow."""
    free = min(psutil.virtual_memory().available, MEMORY_LIMIT - _DRIVER_BYTES)
    return max(min(cores.available_cores(), int(free) // WORKER_BYTES), 1)


@contextmanager
def local_cluster(workers: int) -> Iterator[Cluster]:
    with ExitStack() as stack:
        config = _CONFIG | {"temporary-directory": str(_scratch(stack))}
        stack.enter_context(dask.config.set(config))
        local = stack.enter_context(_scheduler())
        keepers = [
            stack.enter_context(_Keeper(local.scheduler_address, config)) for _ in range(workers)
        ]
        client = stack.enter_context(Client(local.scheduler_address, set_as_default=False))

        def check() -> None:
            if problem := next((one.problem for one in keepers if one.problem), None):
                raise EsgleanError(
                    f"A worker could not start ({problem}). Check that esglean is fully "
                    "installed, and that it may start processes and connect to 127.0.0.1."
                )

        yield Cluster(client, lambda: workers, check)


def _scratch(stack: ExitStack) -> Path:
    """A folder of our own, since workers are killed and never clear theirs away."""
    if not (named := dask.config.get("temporary-directory", None)):
        return stack.enter_context(scratch_folder())
    try:
        os.makedirs(named, exist_ok=True)
        return stack.enter_context(scratch_folder(Path(named).absolute()))
    except OSError as error:
        raise OutputError(refusal(f"{named} (Dask's temporary-directory)", error)) from error


def _scheduler() -> LocalCluster:
    try:
        return LocalCluster(
            n_workers=0,
            host=_HOST,
            protocol="tcp://",
            silence_logs=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{_HOST}:0"},
        )
    except (RuntimeError, OSError) as error:
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        raise EsgleanError(
            f"Dask could not start on this machine ({cause}). Check its settings, in "
            "~/.config/dask and in DASK_ variables, or start a cluster and give --scheduler."
        ) from error


class _Keeper:
    """Keeps one worker alive."""

    def __init__(self, scheduler: str, config: dict[str, object]) -> None:
        self.problem: str | None = None
        self._task = Task(f"{__name__}:_serve", quiet_seconds=0, most_bytes=2**62)
        self._task.environment |= _ONE_CORE | _LEAN
        self._arguments, self._lock = (scheduler, config), threading.Lock()
        self._worker: Worker | None = None
        self._is_wanted = True

    def __enter__(self) -> "_Keeper":
        threading.Thread(target=self._keep, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_wanted = False
        if self._worker:
            self._worker.kill()

    def _keep(self) -> None:
        false_starts = 0
        while not self.problem:
            with self._lock:
                if not self._is_wanted:
                    return
                worker = self._worker = Worker()
            worker.ask((self._task, self._arguments))
            has_joined, reason = _followed(worker)
            false_starts = 0 if has_joined else false_starts + 1
            if false_starts == _FALSE_STARTS:
                self.problem = reason


def _followed(worker: Worker) -> tuple[bool, str]:
    """Wait for its end. Returns whether it joined the cluster, and its last words."""
    has_joined = False
    while True:
        kind, content = worker.messages.get()
        if kind == "progress":
            has_joined = True
        elif kind == "log":
            logging.getLogger(content["name"]).handle(logging.makeLogRecord(content))
        elif kind != "started":
            worker.kill()
            printed = str(content[0][0]) if kind == "raised" else worker.printed()
            log.debug("A worker ended: %s", printed)
            return has_joined, printed.rpartition("\n")[2] or "no reason was given"


class _NoPandas:
    """Dask and Arrow load it wherever it is installed, at 40 MB and to no purpose here."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("No module named 'pandas'", name=name)


def _serve(scheduler: str, config: dict[str, object], progress: Progress) -> None:
    async def serve() -> None:
        # Without a limit, since Dask would pause a worker for memory that it cannot free.
        async with DaskWorker(
            scheduler, nthreads=1, host=_HOST, dashboard_address=f"{_HOST}:0", memory_limit=0
        ) as worker:
            progress("Working", 0, 0)
            await worker.finished()

    collect_rarely()
    sys.meta_path.insert(0, _NoPandas())
    with dask.config.set(config):
        asyncio.run(serve())
