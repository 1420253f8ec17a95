"""Inside a worker: answering the caller's requests, one at a time."""

import faulthandler
import logging
import os
import pkgutil
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, NoReturn

from esglean.collector import collect_rarely
from esglean.errors import EsgleanError
from esglean.workers.guard import bind_to_caller, memory_limit, resident_bytes
from esglean.workers.messages import (
    GREETING,
    OUT_OF_MEMORY,
    Kind,
    Message,
    Request,
    pack,
    receive,
    send,
)
from esglean.workers.task import Task

_Tell = Callable[[Kind, Any], None]

_MOST_KEPT_BYTES = 2**30  # the next task may have a lower limit, and macOS tells only the peak


def serve() -> NoReturn:
    incoming, outgoing = _take_pipes()
    bind_to_caller()
    collect_rarely()
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, chain=True)
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    speaking = threading.Lock()

    def tell(kind: Kind, content: Any) -> None:
        with speaking:
            send(outgoing, (kind, content))

    log = logging.getLogger("esglean")
    log.addHandler(_Forwarder(tell))
    log.propagate = False
    outgoing.write(GREETING)
    while True:
        while isinstance(request := requests.get(), str):
            with suppress(Exception):  # the job that needs it will report why
                import_module(request)
        task, arguments = request
        with memory_limit(task.most_bytes):
            kind, outcome = _answer(task, arguments, tell)
        with suppress(OSError):  # on Windows the top is a share's, which may be closed to users
            os.chdir(os.path.abspath(os.sep))  # Windows cannot delete a folder that is in use
        # What one file leaves behind must not count against the next.
        is_spent = resident_bytes() > min(task.most_bytes / 4, _MOST_KEPT_BYTES)
        tell(kind, (outcome, is_spent))
        del request, arguments, outcome


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes out of reach of libraries that print, or read standard input."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing


def _listen(incoming: IO[bytes], requests: queue.SimpleQueue[Request]) -> None:
    try:
        while True:
            requests.put(receive(incoming))
    except (EOFError, OSError):  # the caller is gone
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _answer(task: Task, arguments: tuple[Any, ...], tell: _Tell) -> Message:
    try:
        _adopt_surroundings(task)
        function = pkgutil.resolve_name(task.function)
        tell("started", None)
        result = function(*arguments, lambda *step: tell("progress", step))
        return "returned", pack(result)
    except Exception as error:
        if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
            os._exit(OUT_OF_MEMORY)
        # Another library's exception would import that library into the caller.
        known = error if isinstance(error, EsgleanError) else repr(error)
        return "raised", (known, traceback.format_exc())


def _adopt_surroundings(task: Task) -> None:
    """The caller may have changed any of them since this worker started."""
    sys.path[:] = task.import_path
    if dict(os.environ) != task.environment:
        os.environ.clear()
        os.environ.update(task.environment)
    logging.getLogger("esglean").setLevel(task.log_level or 1)
    with suppress(OSError):  # absolute paths work from anywhere
        os.chdir(task.folder or os.sep)


class _Forwarder(logging.Handler):
    def __init__(self, tell: _Tell) -> None:
        super().__init__()
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self.format(record)  # fills in exc_text, since a traceback cannot be pickled
        flat = {"msg": record.getMessage(), "args": None, "exc_info": None}
        self._tell("log", vars(record) | flat)
