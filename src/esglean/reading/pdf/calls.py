"""PDFium's functions, called once for each of many characters or objects.

pypdfium2's bindings check and convert every argument, which costs more than the call itself.
These take plain addresses, and `map` runs the loop in C.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pypdfium2 import raw

_INT, _POINTER = ctypes.c_int, ctypes.c_void_p


def address(handle: Any) -> int:
    return ctypes.cast(handle, _POINTER).value or 0


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    return ctypes.CFUNCTYPE(result, *arguments)(address(function))


character_code = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint, _POINTER, _INT)
character_box = _bare(raw.FPDFText_GetLooseCharBox, _INT, _POINTER, _INT, _POINTER)
character_origin = _bare(raw.FPDFText_GetCharOrigin, _INT, _POINTER, _INT, *[_POINTER] * 2)
character_matrix = _bare(raw.FPDFText_GetMatrix, _INT, _POINTER, _INT, _POINTER)
character_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double, _POINTER, _INT)
character_colour = _bare(raw.FPDFText_GetFillColor, _INT, _POINTER, _INT, *[_POINTER] * 4)
character_object = _bare(raw.FPDFText_GetTextObject, _POINTER, _POINTER, _INT)
object_font = _bare(raw.FPDFTextObj_GetFont, _POINTER, _POINTER)
font_name = _bare(
    raw.FPDFFont_GetBaseFontName, ctypes.c_size_t, _POINTER, _POINTER, ctypes.c_size_t
)

page_object = _bare(raw.FPDFPage_GetObject, _POINTER, _POINTER, _INT)
form_count = _bare(raw.FPDFFormObj_CountObjects, _INT, _POINTER)
form_object = _bare(raw.FPDFFormObj_GetObject, _POINTER, _POINTER, ctypes.c_ulong)
object_type = _bare(raw.FPDFPageObj_GetType, _INT, _POINTER)
object_bounds = _bare(raw.FPDFPageObj_GetBounds, _INT, *[_POINTER] * 5)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix, _INT, _POINTER, _POINTER)
segment_count = _bare(raw.FPDFPath_CountSegments, _INT, _POINTER)
path_segment = _bare(raw.FPDFPath_GetPathSegment, _POINTER, _POINTER, _INT)
segment_type = _bare(raw.FPDFPathSegment_GetType, _INT, _POINTER)
segment_point = _bare(raw.FPDFPathSegment_GetPoint, _INT, *[_POINTER] * 3)


def filled(
    function: Callable[..., Any],
    owner: int | None,
    items: Sequence[int],
    shape: tuple[int, int],
    dtype: DTypeLike = np.float32,
) -> NDArray[np.float64]:
    """One row for each item, as `function(owner, item, *pointers)` writes it.

    `shape` gives the number of pointers, and of values behind each.
    """
    pointers, values = shape
    rows = np.zeros((len(items), pointers * values), dtype)
    start, step = rows.ctypes.data, pointers * values * rows.itemsize
    offsets = (start + place * values * rows.itemsize for place in range(pointers))
    targets = [range(first, first + step * len(items), step) for first in offsets]
    owners: list[Iterable[int]] = [] if owner is None else [repeat(owner)]
    deque(map(function, *owners, items, *targets), maxlen=0)
    return np.nan_to_num(rows.astype(np.float64), copy=False, posinf=0, neginf=0)
