"""Long work on a workspace lets the app's requests have the cores first."""

import os
from contextlib import suppress

_NICENESS = 15


def give_way() -> None:
    """For good, in this thread and all that it starts. On an idle machine it costs no time."""
    if hasattr(os, "nice"):  # Windows has none
        with suppress(OSError):
            os.nice(max(_NICENESS - os.nice(0), 0))
