"""PDFium's functions, called once for each of many characters or objects.

pypdfium2's bindings check and convert every argument, which takes three times as long as the call.
These take ready-made pointers, and `starmap` runs the loop in C. With `zip` it reuses one tuple of
arguments, where `map` would make one for each call.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import repeat, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

_INT, _POINTER, _SIZE = ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t
_BATCH = 512
# PDFium writes its answers here. One buffer will do, as only one thread may call it at a time.
_ANSWERS = ctypes.create_string_buffer(_BATCH * 32)


def address(handle: Any) -> int:
    return ctypes.cast(handle, _POINTER).value or 0


def _returning(result: Any, function: Any, *arguments: Any) -> Callable[..., Any]:
    """It takes handles as plain addresses."""
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


def _bare(result: Any, function: Any) -> Callable[..., Any]:
    """For `each` and `filled` alone: nothing converts its arguments."""
    bare = ctypes.PYFUNCTYPE(result)(address(function))
    bare.argtypes = None  # type: ignore[assignment]
    return bare


character_code = _bare(ctypes.c_uint, raw.FPDFText_GetUnicode)
character_size = _bare(ctypes.c_double, raw.FPDFText_GetFontSize)
character_object = _bare(_POINTER, raw.FPDFText_GetTextObject)
page_object = _bare(_POINTER, raw.FPDFPage_GetObject)
path_segment = _bare(_POINTER, raw.FPDFPath_GetPathSegment)

object_font = _returning(_POINTER, raw.FPDFTextObj_GetFont, _POINTER)
font_name = _returning(_SIZE, raw.FPDFFont_GetBaseFontName, _POINTER, _POINTER, _SIZE)
form_count = _returning(_INT, raw.FPDFFormObj_CountObjects, _POINTER)
form_object = _returning(_POINTER, raw.FPDFFormObj_GetObject, _POINTER, ctypes.c_ulong)
object_type = _returning(_INT, raw.FPDFPageObj_GetType, _POINTER)
segment_count = _returning(_INT, raw.FPDFPath_CountSegments, _POINTER)
segment_type = _returning(_INT, raw.FPDFPathSegment_GetType, _POINTER)

character_box = _bare(None, raw.FPDFText_GetLooseCharBox)
character_origin = _bare(None, raw.FPDFText_GetCharOrigin)
character_matrix = _bare(None, raw.FPDFText_GetMatrix)
character_colour = _bare(None, raw.FPDFText_GetFillColor)
object_bounds = _bare(None, raw.FPDFPageObj_GetBounds)
object_matrix = _bare(None, raw.FPDFPageObj_GetMatrix)
segment_point = _bare(None, raw.FPDFPathSegment_GetPoint)


def each(function: Callable[..., Any], owner: int, indices: Iterable[int]) -> list[Any]:
    """What `function(owner, index)` returns for each index."""
    arguments = zip(repeat(_POINTER.from_param(owner)), indices)
    return list(starmap(function, arguments))


def filled(
    function: Callable[..., Any],
    owner: int | None,
    items: Sequence[int],
    shape: tuple[int, int],
    dtype: type = np.float32,
) -> NDArray[np.float64]:
    """One row for each item, as `function(owner, item, *pointers)` writes it.

    With no owner, the items are handles. `shape` gives the number of pointers, and of values
    behind each.
    """
    answers, targets = _answers(*shape, dtype)
    rows = np.empty((len(items), answers.shape[1]))
    for start in range(0, len(items), _BATCH):
        batch = items[start : start + _BATCH]
        answers[: len(batch)] = 0  # a call that fails writes nothing
        if owner is None:
            arguments = zip(map(_POINTER.from_param, batch), *targets, strict=False)
        else:
            arguments = zip(repeat(_POINTER.from_param(owner)), batch, *targets, strict=False)
        deque(starmap(function, arguments), maxlen=0)
        rows[start : start + _BATCH] = answers[: len(batch)]
    return rows if np.isfinite(rows).all() else np.nan_to_num(rows, posinf=0, neginf=0)


@cache
def _answers(pointers: int, values: int, dtype: type) -> tuple[NDArray[Any], list[list[Any]]]:
    """The buffer as rows, and for each of a row's pointers its target in every row."""
    answers: NDArray[Any] = np.frombuffer(memoryview(_ANSWERS), dtype, _BATCH * pointers * values)
    size = values * answers.itemsize
    targets = [ctypes.byref(_ANSWERS, place * size) for place in range(_BATCH * pointers)]
    return answers.reshape(_BATCH, -1), [targets[first::pointers] for first in range(pointers)]
