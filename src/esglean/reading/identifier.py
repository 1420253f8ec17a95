"""py3langid's identifier of languages, from a copy of its model that needs no unpacking.

Its own file takes most of a second and 100 MB in each process. The copy is mapped into memory.
"""

import zlib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import py3langid
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from esglean.storage import cache_folder, replacing

_FORMAT = 2
_CHECKSUM_FILE = "checksum.txt"
_ARRAYS = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")


@cache
def load_identifier() -> Any:
    folder = cache_folder() / f"languages-{_FORMAT}-py3langid-{py3langid.__version__}"
    with suppress(OSError):  # missing or damaged, it is written again
        if (folder / _CHECKSUM_FILE).read_bytes() == _checksum(folder):
            return _mapped(folder)
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    with suppress(OSError):  # a cache that is read-only or full costs only time
        for name in _ARRAYS:
            with replacing(folder / f"{name}.npy") as file:
                np.save(file, getattr(identifier, name))
        with replacing(folder / _CHECKSUM_FILE) as file:
            file.write_bytes(_checksum(folder))
        return _mapped(folder)
    return identifier


def _checksum(folder: Path) -> bytes:
    """Damaged arrays mostly load without an error, and then name the wrong language."""
    value = 0
    for name in _ARRAYS:
        with (folder / f"{name}.npy").open("rb") as file:
            for block in iter(partial(file.read, 2**18), b""):
                value = zlib.crc32(block, value)
    return b"%08x" % value


def _mapped(folder: Path) -> Any:
    weights, priors, codes, moves, outputs, rows = (
        np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS
    )
    # It takes one item at a time from the last three, which is slow from an array.
    return LanguageIdentifier(
        weights, priors, codes.tolist(), moves.data, outputs.data, norm_probs=True, tk_row=rows.data
    )
