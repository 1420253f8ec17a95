"""An encoder's word vectors, mapped from the cache and given back to the system as they are used.

Each word that is looked up maps its neighbours too. One French report would so add 190 MB to the
process, which Dask and other watchers count as its own.
"""

import json
import mmap
import sys
from pathlib import Path

import numpy as np
from onnxruntime import OrtValue, SessionOptions

from esglean.models.assembly import SHAPE_FILE, TABLE_FILE
from esglean.models.hub import TABLE_TENSOR

_WINDOWS_KEPT = 4


class WordTable:
    """It must outlive the session that it is lent to."""

    def __init__(self, folder: Path) -> None:
        with (folder / TABLE_FILE).open("rb") as file:
            self._mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        shape = json.loads((folder / SHAPE_FILE).read_bytes())
        vectors = np.frombuffer(self._mapping, np.float32).reshape(shape)
        self._value, self._windows = OrtValue.ortvalue_from_numpy(vectors), 0

    def lend(self, options: SessionOptions) -> None:
        options.add_initializer(TABLE_TENSOR, self._value)

    def note_window(self) -> None:
        self._windows += 1
        if sys.platform != "win32" and self._windows % _WINDOWS_KEPT == 0:
            self._mapping.madvise(mmap.MADV_DONTNEED)
