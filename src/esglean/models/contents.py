"""The list of a cached encoder's files, against which they are checked before every use.

Most damage to weights loads without an error and only changes the scores. A file's size and date
do not show it: a power cut can leave zeros under both.
"""

import errno
import hashlib
import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

CONTENTS_FILE = "contents.json"  # each file's checksum. Written last, it marks a folder as whole
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_BLOCK = 2**18


def first_fault(folder: Path) -> Path | None:
    """A file that is missing, cannot be read, or is not as it was written."""
    try:
        listed = dict(json.loads((folder / CONTENTS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return folder / CONTENTS_FILE
    return next((folder / name for name in listed if not holds(folder / name, listed[name])), None)


def holds(file: Path, expected: str) -> bool:
    try:
        with file.open("rb") as source:
            return _summed(iter(partial(source.read, _BLOCK), b"")) == expected
    except (OSError, ValueError):
        return False


def checksum(content: bytes | memoryview) -> str:
    data = memoryview(content).cast("B")
    return _summed(data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))


def _summed(blocks: Iterable[bytes | memoryview]) -> str:
    """Against accidents only. Adding is over three times as fast as a CRC."""
    digest = hashlib.sha256()
    for block in blocks:
        words = np.frombuffer(block, "<u8", len(block) // 8)
        digest.update(b"%d %d %s" % (len(block), words.sum(), block[words.nbytes :]))
    return digest.hexdigest()[:16]
