"""Long work on a workspace lets the app's requests have the cores first."""

import os
from contextlib import suppress

_NICENESS = 5  # a quarter of a shared core. Any less, and work would crawl on a busy machine


def give_way() -> None:
    """For good, in this thread and all that it starts. On an idle machine it costs no time."""
    if hasattr(os, "nice"):  # Windows has none
        with suppress(OSError):
            os.nice(max(_NICENESS - os.nice(0), 0))
