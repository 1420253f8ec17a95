"""py3langid's identifier of languages, from a copy of its model that needs no unpacking.

Its own file takes most of a second and 100 MB in each process. The copy is mapped into memory.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import py3langid
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from esglean.storage import cache_folder, replacing

_FORMAT = 1
_ARRAYS = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")


@cache
def load_identifier() -> Any:
    folder = cache_folder() / f"languages-{_FORMAT}-py3langid-{py3langid.__version__}"
    with suppress(OSError, ValueError, EOFError):  # missing or cut off: it is written again
        return _mapped(folder)
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    with suppress(OSError):  # a cache that is read-only or full costs only time
        for name in _ARRAYS:
            with replacing(folder / f"{name}.npy") as file:
                np.save(file, getattr(identifier, name))
        return _mapped(folder)
    return identifier


def _mapped(folder: Path) -> Any:
    weights, priors, codes, moves, outputs, rows = (
        np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS
    )
    # It takes one item at a time from the last three, which is slow from an array.
    return LanguageIdentifier(
        weights, priors, codes.tolist(), moves.data, outputs.data, norm_probs=True, tk_row=rows.data
    )
