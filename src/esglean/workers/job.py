"""One call in a worker, under limits of time and memory."""

import logging
import os
import pickle
import queue
import threading
from typing import Any

from esglean.progress import Progress, silent
from esglean.workers import pool
from esglean.workers.failures import WorkerError, WorkerTraceback, ended, never_started
from esglean.workers.messages import Message
from esglean.workers.process import Worker
from esglean.workers.task import Task

log = logging.getLogger(__name__)

_START_SECONDS = 300.0  # for Python and its imports, on a slow network drive
_TICK_SECONDS = 0.25


class Job:
    """One thread calls `run`, and another takes the `result`: see `schedule`."""

    def __init__(self, task: Task, *arguments: Any) -> None:
        self._task, self._arguments = task, arguments
        self._events: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._owner = os.getpid()
        self._lock = threading.RLock()  # the garbage collector may cancel, from any thread
        self._worker: Worker | None = None
        self._cancelled = False

    def result(self, progress: Progress = silent) -> Any:
        """Wait for it. Progress and log records are passed on here, in the caller's thread."""
        if os.getpid() != self._owner:
            raise RuntimeError("An analysis cannot go on across a fork. Start it after the fork.")
        while True:
            try:
                kind, content = self._events.get(timeout=_TICK_SECONDS)
            except queue.Empty:  # on Windows, Ctrl-C does not interrupt a wait
                continue
            if kind == "progress":
                progress(*content)
            elif kind == "log":
                logger = logging.getLogger(content["name"])
                if logger.isEnabledFor(content["levelno"]):
                    logger.handle(logging.makeLogRecord(content))
            elif kind == "returned":
                return pickle.loads(content)  # only now: packed, it waits in far less memory
            else:
                raise content

    def cancel(self) -> None:
        """Kill its worker, if it is running. Nothing is written by it after this returns."""
        if os.getpid() == self._owner:
            with self._lock:
                self._cancelled, worker = True, self._worker
            if worker:
                worker.kill()

    def run(self) -> None:
        try:
            outcome = None
            while outcome is None:
                if self._cancelled:
                    return
                worker, is_new = pool.borrow()
                with self._lock:
                    self._worker, cancelled = worker, self._cancelled
                if cancelled:
                    return worker.kill()
                outcome = self._supervise(worker, is_new)
            self._events.put(("returned", outcome))
        except Exception as error:
            self.cancel()
            self._events.put(("raised", error))

    def _supervise(self, worker: Worker, is_new: bool) -> bytes | None:
        """The packed result, or None if the worker had died while it was idle."""
        worker.ask((self._task, self._arguments))
        started, step = False, None
        while message := _next(worker, self._task.quiet_seconds if started else _START_SECONDS):
            kind, content = message
            if kind == "started":
                started = True
            elif kind in ("progress", "log"):
                step = content if kind == "progress" else step
                self._events.put(message)
            elif kind == "ended":
                if not started and not is_new:
                    return None
                printed, most = worker.printed(), self._task.most_bytes
                failure = ended(content, step, most) if started else never_started(printed)
                raise failure from WorkerTraceback(printed or "It printed nothing.")
            else:
                outcome, is_spent = content
                self._release(worker, is_spent)
                if kind == "returned":
                    return bytes(outcome)
                error, trace = outcome
                if isinstance(error, str):
                    bug = WorkerError(f"failed ({error})", step, "Report this as a bug.")
                    error = bug if started else never_started(error)
                raise error from WorkerTraceback(trace)
        if not started:
            raise never_started(f"no answer in {_START_SECONDS:g} seconds")
        trace = WorkerTraceback(worker.interrogate() or "It did not say where it stood.")
        raise WorkerError(f"was stuck for {self._task.quiet_seconds:g} seconds", step) from trace

    def _release(self, worker: Worker, is_spent: bool) -> None:
        if printed := worker.printed():
            log.debug("The worker printed: %s", printed)
        with self._lock:
            self._worker, is_wanted = None, not (self._cancelled or is_spent)
        if is_wanted:
            pool.hand_back(worker)
        else:
            worker.kill()


def _next(worker: Worker, seconds: float) -> Message | None:
    """Counts ticks and reads no clock, so that a night with the lid shut is one tick."""
    for _ in range(max(round(seconds / _TICK_SECONDS), 1)):
        try:
            return worker.messages.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            continue
    return None
