"""Telling the caller that reading goes on, in steps too small to report one by one."""

import time

from esglean.progress import Progress

_SECONDS_BETWEEN = 0.2


class Heartbeat:
    """A document's pages are not known until it has been read, so progress is in percent."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._done, self._due = progress, 0, 0.0

    def __call__(self, share: float = 0) -> None:
        self._done = max(self._done, min(int(share * 100), 100))
        if share == 1 or time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN
            self._progress("Reading", self._done, 100)
