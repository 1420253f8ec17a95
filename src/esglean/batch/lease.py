"""One run at a time in a destination, without the locks that object stores lack.

A run writes a file of its own, and goes on only if it then sees no other. It rewrites that file
every few seconds. A file whose process is gone, or which stops changing, is a killed run's.
"""

import io
import json
import logging
import os
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import psutil

from esglean.batch.store import OWN, Store
from esglean.errors import OutputError

log = logging.getLogger(__name__)

BEAT_SECONDS, SILENT_BEATS = 5.0, 8
_RUNS = f"{OWN}/runs"


@contextmanager
def leased(store: Store) -> Iterator[Callable[[], None]]:
    """Yields a check, which raises if this run fell silent and another one took over."""
    own, done = f"{_RUNS}/{uuid.uuid4().hex}", threading.Event()
    facts = {"host": socket.gethostname(), "space": _pid_space(), "pid": os.getpid()}
    facts["started"] = _started(os.getpid())

    def write(beat: int) -> None:
        store.fill(own, io.BytesIO(json.dumps(facts | {"beat": beat}).encode()))

    def keep_beating() -> None:
        for beat in count(1):
            if done.wait(BEAT_SECONDS):
                return
            with suppress(Exception):  # the next commit will say what is wrong with the store
                if store.read(own) is not None:
                    write(beat)

    def check() -> None:
        if store.read(own) is None:
            raise OutputError(
                f"{store.place}: another batch took it over while this one was silent. "
                "Let that one finish."
            )

    for other in _runs(store):
        _outlast(store, other)
    heart = threading.Thread(target=keep_beating, daemon=True)
    heart.start()
    try:
        write(0)
        if _runs(store) != [own]:
            raise _taken(store, {})
        yield check
    finally:
        done.set()
        heart.join()
        with suppress(Exception):
            store.remove(own)


def _runs(store: Store) -> list[str]:
    return [f"{_RUNS}/{name}" for name in store.sizes(_RUNS) if not name.startswith(".")]


def _outlast(store: Store, other: str) -> None:
    """Clear a killed run's file away, or raise. No two machines' clocks are compared."""
    seen, facts = store.read(other), dict[str, Any]()
    with suppress(ValueError):  # it is being written
        facts = json.loads(seen or b"")
    if (facts.get("host"), facts.get("space")) == (socket.gethostname(), _pid_space()):
        if _started(facts["pid"]) == facts["started"]:
            raise _taken(store, facts)
    elif seen is not None:
        seconds = BEAT_SECONDS * SILENT_BEATS
        log.info(
            "Another batch has used %s. Watching %g s to see if it runs.", store.place, seconds
        )
        for _ in range(4 * SILENT_BEATS):
            time.sleep(BEAT_SECONDS / 4)
            if (now := store.read(other)) is None:
                break
            if now != seen:
                raise _taken(store, facts)
    store.remove(other)


def _taken(store: Store, facts: dict[str, Any]) -> OutputError:
    who = f" (process {facts['pid']} on {facts['host']})" if facts else ""
    return OutputError(
        f"{store.place}: another batch is writing to it{who}. Wait, or name another output."
    )


def _pid_space() -> str:
    """Two containers may share a host's name, and each have a process 7."""
    try:
        return os.readlink("/proc/self/ns/pid") + Path("/proc/sys/kernel/random/boot_id").read_text(
            "ascii"
        )
    except OSError:
        return str(uuid.getnode())


def _started(pid: int) -> int | None:
    """When a living process began, which tells it from a later one with its number."""
    try:
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        if psutil.LINUX:  # there, psutil's time moves whenever the clock is set
            return int(Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[19])
        return int(process.create_time())
    except (psutil.Error, OSError):
        return None
