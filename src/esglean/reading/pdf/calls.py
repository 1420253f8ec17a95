"""PDFium's functions, called once for each of many characters or objects.

pypdfium2's bindings check and convert every argument, which takes three times as long as the call.
These take ready-made pointers, and `map` runs the loop in C.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pypdfium2 import raw

_INT, _POINTER, _SIZE = ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t
_BATCH = 2048
# PDFium writes its answers here. One buffer will do, as only one thread may call it at a time.
_ANSWERS = ctypes.create_string_buffer(_BATCH * 32)


def address(handle: Any) -> int:
    return ctypes.cast(handle, _POINTER).value or 0


def _returning(result: Any, function: Any, *arguments: Any) -> Callable[..., Any]:
    """It takes handles as plain addresses."""
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


def _filling(function: Any) -> Callable[..., Any]:
    """For `filled` alone: nothing converts its arguments."""
    bare = ctypes.PYFUNCTYPE(None)(address(function))
    bare.argtypes = None  # type: ignore[assignment]
    return bare


character_code = _returning(ctypes.c_uint, raw.FPDFText_GetUnicode, _POINTER, _INT)
character_size = _returning(ctypes.c_double, raw.FPDFText_GetFontSize, _POINTER, _INT)
character_object = _returning(_POINTER, raw.FPDFText_GetTextObject, _POINTER, _INT)
object_font = _returning(_POINTER, raw.FPDFTextObj_GetFont, _POINTER)
font_name = _returning(_SIZE, raw.FPDFFont_GetBaseFontName, _POINTER, _POINTER, _SIZE)
page_object = _returning(_POINTER, raw.FPDFPage_GetObject, _POINTER, _INT)
form_count = _returning(_INT, raw.FPDFFormObj_CountObjects, _POINTER)
form_object = _returning(_POINTER, raw.FPDFFormObj_GetObject, _POINTER, ctypes.c_ulong)
object_type = _returning(_INT, raw.FPDFPageObj_GetType, _POINTER)
segment_count = _returning(_INT, raw.FPDFPath_CountSegments, _POINTER)
path_segment = _returning(_POINTER, raw.FPDFPath_GetPathSegment, _POINTER, _INT)
segment_type = _returning(_INT, raw.FPDFPathSegment_GetType, _POINTER)

character_box = _filling(raw.FPDFText_GetLooseCharBox)
character_origin = _filling(raw.FPDFText_GetCharOrigin)
character_matrix = _filling(raw.FPDFText_GetMatrix)
character_colour = _filling(raw.FPDFText_GetFillColor)
object_bounds = _filling(raw.FPDFPageObj_GetBounds)
object_matrix = _filling(raw.FPDFPageObj_GetMatrix)
segment_point = _filling(raw.FPDFPathSegment_GetPoint)


def filled(
    function: Callable[..., Any],
    owner: int | None,
    items: Sequence[int],
    shape: tuple[int, int],
    dtype: DTypeLike = np.float32,
) -> NDArray[np.float64]:
    """One row for each item, as `function(owner, item, *pointers)` writes it.

    With no owner, the items are handles. `shape` gives the number of pointers, and of values
    behind each.
    """
    pointers, values = shape
    answers = np.frombuffer(memoryview(_ANSWERS), dtype, _BATCH * pointers * values).reshape(
        _BATCH, -1
    )
    targets = _targets(pointers, values * answers.itemsize)
    rows = np.empty((len(items), pointers * values))
    for start in range(0, len(items), _BATCH):
        batch = items[start : start + _BATCH]
        answers[: len(batch)] = 0  # a call that fails writes nothing
        if owner is None:
            deque(map(function, map(_POINTER, batch), *targets), maxlen=0)
        else:
            deque(map(function, repeat(_POINTER.from_param(owner)), batch, *targets), maxlen=0)
        rows[start : start + _BATCH] = answers[: len(batch)]
    return rows if np.isfinite(rows).all() else np.nan_to_num(rows, posinf=0, neginf=0)


@cache
def _targets(pointers: int, size: int) -> list[list[Any]]:
    return [
        [ctypes.byref(_ANSWERS, (row * pointers + place) * size) for row in range(_BATCH)]
        for place in range(pointers)
    ]
