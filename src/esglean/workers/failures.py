"""The ways in which a worker fails, in words for a user."""

import signal

from esglean.errors import EsgleanError
from esglean.workers.messages import OUT_OF_MEMORY

_KILLED = -9
_FIRST_WINDOWS_FAULT = 0xC0000000  # Windows has no signals: a crash's status is its exit code
_WINDOWS_FAULTS = {0xC0000005: "access violation", 0xC00000FD: "stack overflow"}


class WorkerTraceback(Exception):
    """Stands as the cause of an error, to show where in the worker it arose."""

    def __str__(self) -> str:
        return f"\n{self.args[0].rstrip()}"


class WorkerError(EsgleanError):
    """`what` completes "the work ...". `step` is the last progress: stage, done and total.

    `cure` is None where the file is to blame, and the caller knows best what to do with it.
    """

    def __init__(
        self, what: str, step: tuple[str, int, int] | None = None, cure: str | None = None
    ) -> None:
        super().__init__(what, step, cure)
        self.what, self.step, self.cure = what, step, cure

    def __str__(self) -> str:
        return f"The worker {self.what}."


def never_started(printed: str) -> WorkerError:
    reason = printed.splitlines()[-1] if printed else "no reason was given"
    cure = "Check that esglean is fully installed, and that it may start processes."
    return WorkerError(f"could not start ({reason})", cure=cure)


def ended(code: int | None, step: tuple[str, int, int] | None, most_bytes: int) -> WorkerError:
    if code == OUT_OF_MEMORY:
        return WorkerError(f"ran out of memory (the limit is {most_bytes / 2**30:.2g} GB)", step)
    if code == _KILLED:
        cure = "The machine may be short of memory: close other programs, or use --workers 1."
        return WorkerError("was killed", step, cure)
    if code and code < 0:
        return WorkerError(f"crashed ({signal.strsignal(-code) or f'signal {-code}'})", step)
    if code and code >= _FIRST_WINDOWS_FAULT:
        return WorkerError(f"crashed ({_WINDOWS_FAULTS.get(code, f'status 0x{code:X}')})", step)
    return WorkerError(f"crashed (exit code {code})", step)
