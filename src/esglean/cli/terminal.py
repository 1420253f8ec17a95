"""Messages and the progress bar, both on standard error."""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from esglean.export.outputs import Output, destination
from esglean.export.rows import printable
from esglean.progress import Progress

if TYPE_CHECKING:
    from rich import progress as bars
    from rich.console import Console

_STYLES = {"Error": "bold red", "Warning": "yellow"}
_FIRST_GAP_SECONDS, _LONGEST_GAP_SECONDS = 2.0, 30.0
_AS_A_TERMINAL = ("FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE")  # variables that rich heeds


def say(level: str, message: str) -> None:
    prefix, line = f"{level}: " if level in _STYLES else "", printable(message)
    if console := _console():
        from rich.text import Text

        console.print(Text.assemble((prefix, _STYLES.get(level, "")), line), soft_wrap=True)
    elif sys.stderr:
        print(prefix + line, file=sys.stderr, flush=True)


def say_written(output: Output, what: str = "") -> None:
    if destination(output):
        say("Info", f"Wrote {what} to {output}" if what else f"Wrote {output}")


@cache
def _console() -> "Console | None":
    """None for a pipe or a file, which get plain lines and need not wait for rich to load."""
    if not (sys.stderr and sys.stderr.isatty()) and not any(map(os.getenv, _AS_A_TERMINAL)):
        return None
    from rich.console import Console

    return Console(stderr=True)


@contextmanager
def reporting(debug: bool, quiet_seconds: float = 15) -> Iterator[Progress]:
    """Show the library's log and progress while the block runs.

    With no terminal to draw a bar in, progress is told in lines, once `quiet_seconds` have passed.
    """
    log, handler, bar = logging.getLogger("esglean"), _Messages(), _Bar(quiet_seconds)
    log.setLevel(logging.DEBUG if debug else logging.INFO)
    log.addHandler(handler)
    log.propagate = False
    try:
        yield bar.update
    finally:
        bar.stop()
        log.removeHandler(handler)
        log.propagate = True


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).splitlines():
            say(record.levelname.capitalize(), line)


class _Bar:
    """One bar for each stage. It is gone when the stage ends, before results are printed."""

    def __init__(self, quiet_seconds: float) -> None:
        self._bar: bars.Progress | None = None
        self._stage = ""
        self._lines = ProgressLines(lambda line: say("Info", line), quiet_seconds)

    def update(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage or done >= total:
            self.stop()
        self._stage = stage
        if done >= total:
            return
        if (console := _console()) and console.is_interactive:
            self._bar = self._bar or _start_bar(console, printable(stage), done, total)
            self._bar.update(self._bar.task_ids[0], completed=done)
        else:
            self._lines(stage, done, total)

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


class ProgressLines:
    """Progress for a log: often at first, then twice a minute."""

    def __init__(
        self,
        write: Callable[[str], None],
        quiet_seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._write, self._clock = write, clock
        self._stage, self._began = "", 0.0
        self._due, self._gap = clock() + quiet_seconds, max(_FIRST_GAP_SECONDS, quiet_seconds)

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = self._clock()
        if stage != self._stage:
            self._stage, self._began = stage, now
        if 0 < done < total and now >= self._due:
            left = (now - self._began) / done * (total - done)
            estimate = f", about {_duration(left)} left" if left else ""
            self._write(f"{stage}: {done:,} of {total:,}{estimate}")
            self._due, self._gap = now + self._gap, min(2 * self._gap, _LONGEST_GAP_SECONDS)


def _duration(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if seconds < 90:
        return f"{max(round(seconds), 1)} s"
    return f"{hours:,} h {minutes} min" if hours else f"{minutes} min"


def _start_bar(console: "Console", stage: str, done: int, total: int) -> "bars.Progress":
    from rich import progress as bars

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=console,
        speed_estimate_period=3600,  # seconds; a batch of long reports takes few steps a minute
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(stage, completed=done, total=total)
    bar.start()
    return bar
