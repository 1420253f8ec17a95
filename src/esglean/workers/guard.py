"""Inside a worker: ending it when it outgrows its memory or outlives its caller."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from esglean.workers.messages import OUT_OF_MEMORY

_LOOK_SECONDS = 0.05  # inflating fills about 50 MB in that time
_SET_PARENT_DEATH_SIGNAL = 1


def bind_to_caller() -> None:
    """A closed pipe ends a worker on any system. Linux ends even one that holds the GIL."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_ulong(signal.SIGKILL))
        with suppress(OSError):  # on a machine short of memory, the worker is the one to go
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")


@contextmanager
def memory_limit(most_bytes: int) -> Iterator[None]:
    """Watches, since an rlimit counts address space that ONNX Runtime's threads never touch,
    does nothing on macOS, and makes PDFium abort with no word of the cause."""
    done = threading.Event()

    def watch() -> None:
        while not done.is_set():
            if resident_bytes() > most_bytes:
                os._exit(OUT_OF_MEMORY)
            time.sleep(_LOOK_SECONDS)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


if sys.platform == "linux":

    def resident_bytes() -> int:
        try:
            _, resident, of_files, *_ = Path("/proc/self/statm").read_bytes().split()
        except OSError:
            return 0
        return (int(resident) - int(of_files)) * os.sysconf("SC_PAGE_SIZE")

elif sys.platform == "win32":

    class _MemoryCounters(ctypes.Structure):
        _fields_ = (
            ("size", ctypes.c_uint32),
            ("page_faults", ctypes.c_uint32),
            ("peak_working_set", ctypes.c_size_t),
            ("working_set", ctypes.c_size_t),
            ("others", ctypes.c_size_t * 6),
        )

    def resident_bytes() -> int:
        counters = _MemoryCounters(size=ctypes.sizeof(_MemoryCounters))
        this_process = ctypes.c_void_p(-1)
        ask = ctypes.windll.kernel32.K32GetProcessMemoryInfo
        ask(this_process, ctypes.byref(counters), counters.size)
        return int(counters.working_set)

else:
    import resource

    def resident_bytes() -> int:
        """The peak, which serves as well: a worker that has grown large is not used again."""
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
