"""Timing a whole process with its workers."""

import os
import resource
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("esglean"))


@dataclass
class Run:
    seconds: float = 0.0
    first: float = 0.0  # until it printed a report's result
    cpu_seconds: float = 0.0
    megabytes: float = 0.0  # the peak of all its processes together, sampled 20 times a second
    output: bytes = b""


def resident_megabytes(process: str) -> float:
    """Of a process and all its workers."""
    folder = Path("/proc", process)
    try:
        pages = int((folder / "statm").read_text().split()[1])
        children = " ".join(task.read_text() for task in folder.glob("task/*/children"))
    except OSError:  # it has just ended
        return 0.0
    return pages * resource.getpagesize() / 2**20 + sum(map(resident_megabytes, children.split()))


def measure(*command: str | Path, **settings: str) -> Run:
    environment = os.environ | {"HF_HUB_OFFLINE": "1"} | settings  # nobody waits for the network
    run, ended, parts = Run(), threading.Event(), []
    before, start = os.times(), time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "bufsize": 0}
    with subprocess.Popen(command, env=environment, **pipes) as child:

        def watch() -> None:
            while not ended.wait(0.05):
                run.megabytes = max(run.megabytes, resident_megabytes(str(child.pid)))

        threading.Thread(target=watch, daemon=True).start()
        while part := child.stdout.read(2**20):
            parts.append(part)
            if not run.first and b'"source"' in part:
                run.first = time.perf_counter() - start
    ended.set()
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    run.seconds, run.output = time.perf_counter() - start, b"".join(parts)
    run.cpu_seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return run
