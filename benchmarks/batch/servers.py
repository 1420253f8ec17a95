"""Servers for the tests and the benchmarks, each a process of its own on 127.0.0.1."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

HOST = "127.0.0.1"
_PATIENCE = 180  # seconds, on a busy machine
_NO_PAGES = {f"DASK_DISTRIBUTED__{who}__HTTP__ROUTES": "[]" for who in ("SCHEDULER", "WORKER")}
_Found = TypeVar("_Found")


def until(look: Callable[[], _Found | None]) -> _Found:
    end = time.monotonic() + _PATIENCE
    while not (found := look()):
        if time.monotonic() > end:
            raise TimeoutError(f"{look} found nothing in {_PATIENCE} seconds")
        time.sleep(0.05)
    return found


@contextmanager
def process(
    arguments: list[object], log: Path, settings: Mapping[str, str] = {}
) -> Iterator[subprocess.Popen[bytes]]:
    """`python -m ARGUMENTS`, which prints into `log` and is killed after the block."""
    command = [sys.executable, "-m", *map(str, arguments)]
    with log.open("wb") as file:
        started = subprocess.Popen(
            command,
            stdout=file,
            stderr=file,
            env=os.environ | settings,
            process_group=0,
            # A shell's background job passes on that Ctrl-C is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield started
    finally:
        started.kill()
        started.wait()


@contextmanager
def scheduler(folder: Path) -> Iterator[str]:
    """Its address."""
    file = folder / "scheduler.json"
    options = ["--host", HOST, "--port", 0, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]
    arguments = ["distributed.cli.dask_scheduler", *options, "--scheduler-file", file]
    with process(arguments, folder / "scheduler.log", _NO_PAGES):
        until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"]


@contextmanager
def worker(
    address: str, log: Path, *options: object, settings: Mapping[str, str] = {}
) -> Iterator[subprocess.Popen[bytes]]:
    """One thread, and no nanny to bring it back."""
    own = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0", "--no-nanny"]
    own += ["--nthreads", "1", "--memory-limit", "0", "--local-directory", str(log.parent)]
    arguments = ["distributed.cli.dask_worker", address, *own, *options]
    with process(arguments, log, _NO_PAGES | settings) as started:
        yield started


def has_joined(log: Path) -> bool:
    return "Registered to" in log.read_text()


@contextmanager
def s3_store(folder: Path, bucket: str) -> Iterator[dict[str, str]]:
    """moto's server, with `bucket`. Yields the variables that send clients there alone."""
    log = folder / "store.log"
    with process(["moto.server", "-H", HOST, "-p", 0], log, {"AWS_EC2_METADATA_DISABLED": "true"}):
        endpoint = until(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()))[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.open(urllib.request.Request(f"{endpoint}/{bucket}", method="PUT")).close()
        yield s3_settings(endpoint)


def s3_settings(endpoint: str) -> dict[str, str]:
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ENDPOINT_URL_S3": endpoint,
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": HOST,
        "no_proxy": HOST,
    }
