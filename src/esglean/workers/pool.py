"""Workers that wait for the next file, since starting one costs more than a short report."""

import atexit
import os
import threading
import weakref

from esglean.workers.process import Worker

IDLE_SECONDS = 60.0

_lock = threading.Lock()
_idle: dict[Worker, threading.Timer] = {}
_living: weakref.WeakSet[Worker] = weakref.WeakSet()


def borrow() -> tuple[Worker, bool]:
    """A worker, and whether it is new. The one used last comes first, so that spare ones expire."""
    with _lock:
        if _idle:
            worker, expiry = _idle.popitem()
            expiry.cancel()
            return worker, False
        _living.add(worker := Worker())
        return worker, True


def prepare(module: str) -> None:
    """Start a worker for the next job, which imports `module` while the caller gets ready."""
    worker, _ = borrow()
    worker.ask(module)
    hand_back(worker)


def hand_back(worker: Worker) -> None:
    expiry = threading.Timer(IDLE_SECONDS, _expire, [worker])
    expiry.daemon = True
    with _lock:
        _idle[worker] = expiry
        expiry.start()


def _expire(worker: Worker) -> None:
    with _lock:
        if _idle.get(worker) is not threading.current_thread():  # borrowed just in time
            return
        del _idle[worker]
    worker.kill()


@atexit.register
def _end_all() -> None:
    with _lock:
        workers = list(_living)
    for worker in workers:
        worker.kill()


def _start_afresh() -> None:
    global _lock
    _lock = threading.Lock()
    for worker in list(_living):
        worker.disown()
    _living.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
