"""Messages and the progress bar, both on standard error."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console
from rich.text import Text

from esglean.export.rows import printable
from esglean.progress import Progress

_STYLES = {"Error": "bold red", "Warning": "yellow"}
_QUIET_SECONDS = 15  # between lines of progress where there is no terminal to draw a bar in

_console = Console(stderr=True)


def say(level: str, message: str) -> None:
    prefix = (f"{level}: ", _STYLES[level]) if level in _STYLES else ""
    _console.print(Text.assemble(prefix, printable(message)), soft_wrap=True)


@contextmanager
def reporting(debug: bool) -> Iterator[Progress]:
    """Show the library's log and progress while the block runs."""
    log, handler, bar = logging.getLogger("esglean"), _Messages(), _Bar()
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

    def __init__(self) -> None:
        self._bar: bars.Progress | None = None
        self._stage = ""
        self._last_line = time.monotonic()

    def update(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage or done >= total:
            self.stop()
        self._stage = stage
        if done >= total:
            return
        if _console.is_interactive:
            self._bar = self._bar or _start_bar(printable(stage), done, total)
            self._bar.update(self._bar.task_ids[0], completed=done)
        elif time.monotonic() - self._last_line >= _QUIET_SECONDS:
            say("Info", f"{stage}: {done} of {total}")
            self._last_line = time.monotonic()

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _start_bar(stage: str, done: int, total: int) -> bars.Progress:
    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=_console,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(stage, completed=done, total=total)
    bar.start()
    return bar
