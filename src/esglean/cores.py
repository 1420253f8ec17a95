"""How many cores this process can really use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

from esglean.errors import UsageError

SETTING = "ESGLEAN_CORES"


def available_cores() -> int:
    """Those it may run on, within its container's quota and the user's own limit."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, *_chosen(), *quotas(Path("/")), 2**16)


def _chosen() -> Iterator[int]:
    if text := os.environ.get(SETTING, "").strip():
        if not text.isdecimal() or int(text) < 1:
            raise UsageError(f"{SETTING} is '{text}'. Set it to a whole number, 1 or more.")
        yield int(text)


def quotas(root: Path) -> Iterator[int]:
    """In cores, for this process's control groups and all above them. Only Linux has any."""
    try:
        lines = os.fsdecode((root / "proc/self/cgroup").read_bytes()).splitlines()
    except OSError:
        return
    for line in lines:
        controllers, _, group = line.partition(":")[2].partition(":")
        if controllers and "cpu" not in controllers.split(","):
            continue
        # A container may mount its own group as the top one, so every level is tried.
        place = Path(group.lstrip("/"))
        for level in (place, *place.parents):
            yield from _quota(root / "sys/fs/cgroup" / controllers / level)


def _quota(group: Path) -> Iterator[int]:
    """Version 2 has both numbers in one file. "max" and -1 mean no limit."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        try:
            quota, period = map(int, b" ".join((group / one).read_bytes() for one in names).split())
        except (OSError, ValueError):
            continue
        if quota > 0 and period > 0:
            yield math.ceil(quota / period)
