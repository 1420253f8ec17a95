"""Keeping the peak of OCR's memory low."""

import ctypes
import sys
from contextlib import suppress


def release_freed_memory() -> None:
    """glibc keeps what was freed, and a network's large blocks then come on top of it."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)
