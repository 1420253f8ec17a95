"""Long work on a workspace lets the app's requests have the cores first."""

import ctypes
import os
import sys
from contextlib import suppress

_NICENESS = 5  # a quarter of a shared core. Any less, and work would crawl on a busy machine
_BELOW_NORMAL = 0x4000  # a priority class of Windows


def give_way() -> None:
    """For good. On an idle machine it costs no time.

    Linux lowers this thread and all that it starts, and other systems the whole process.
    """
    with suppress(OSError):
        if sys.platform == "win32":
            this_process = ctypes.c_void_p(-1)
            ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL)
        else:
            os.nice(max(_NICENESS - os.nice(0), 0))
