"""Functions for workers to call, and ways for tests to watch those workers."""

import ctypes
import logging
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from esglean.workers.job import Job
from esglean.workers.schedule import result_of
from esglean.workers.task import Task


def job(name, *arguments, seconds=60, most_bytes=2**32):
    return Job(Task(f"tests.workers.calls:{name}", seconds, most_bytes), *arguments)


def next_worker():
    """The process id of the worker that the next job will get."""
    return result_of(job("process_id"))


def state_of(process):
    """Empty once it is gone, and Z for a zombie."""
    asked = ["ps", "-o", "stat=", "-p", str(process)]
    return subprocess.run(asked, capture_output=True, text=True, check=False).stdout.strip()[:1]


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def process_id(progress):
    return os.getpid()


def has_imported(module, progress):
    return module in sys.modules


def echo(value, progress):
    return value


def surroundings(progress):
    return os.getcwd(), os.environ.get("ESGLEAN_CACHE")


def chatter(progress):
    print("from Python")
    os.write(1, b"\0\0\0from C" * 100_000)
    logging.getLogger("esglean.reading").warning("%d odd pages", 3)
    progress("Reading", 1, 2)
    return sys.stdin.read()


def plod(steps, progress):
    for step in range(steps):
        time.sleep(0.05)
        progress("Reading", step, steps)
    return steps


def touch(path, progress):
    Path(path).touch()


def crash(progress):
    progress("Reading", 6, 9)
    ctypes.string_at(0)


def hang(progress):
    progress("Reading", os.getpid(), 0)
    re.match(r"(a+)+b", "a" * 99)  # it holds the GIL, so no thread of the worker can help


def fail(progress):
    return {}["key"]
