"""The value of a decision on a figure: as JSON, and what makes it valid."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from esglean.errors import UsageError
from esglean.workspace.details import FIRST_YEAR, LAST_YEAR
from esglean.workspace.readings import boxes_from, boxes_json
from esglean.workspace.records import FigureAnswer
from esglean.workspace.words import encodable

MAX_TEXT_LENGTH = 2_000
LARGEST = 1e30

_WAYS = ("accepted", "picked", "typed")
_TEXTS = ("metric", "way", "unit", "printed", "boundary", "method")
_NAMES = tuple(one.name for one in fields(FigureAnswer))
_HASH = re.compile("[0-9a-f]{1,64}")


def answer_json(answer: FigureAnswer) -> dict[str, Any]:
    """Without what is empty, so that a field added later leaves old check sums as they are."""
    whole = {name: getattr(answer, name) for name in _NAMES}
    whole |= {"span": list(answer.span or ()), "boxes": boxes_json(answer.boxes)}
    whole |= {"seen": list(answer.seen)}
    return {name: value for name, value in whole.items() if value not in (None, [])}


def answer_from(written: Mapping[str, Any]) -> FigureAnswer:
    span, value = written.get("span"), written.get("value")
    return FigureAnswer(
        **{name: written.get(name) for name in _TEXTS},  # type: ignore[arg-type]
        year=None if written.get("year") is None else int(written["year"]),
        value=None if value is None else float(value),
        span=(int(span[0]), int(span[1])) if span else None,
        boxes=boxes_from(
            [int(page), *map(float, box)] for page, *box in written.get("boxes") or ()
        ),
        seen=tuple(written.get("seen") or ()),
    )


def faulty_field(written: Mapping[str, Any]) -> str | None:
    """Of an object from a file, the first key whose value has the wrong shape."""
    shapes: dict[str, Callable[[Any], object]] = {
        "year": _is_whole,
        "value": _is_number,
        "span": lambda span: _is_list(span, _is_whole) and len(span) == 2,
        "boxes": lambda boxes: _is_list(boxes, lambda b: _is_list(b, _is_number) and len(b) == 5),
        "seen": lambda seen: _is_list(seen, lambda one: _is_text(one) and _HASH.fullmatch(one)),
    }
    for name, value in written.items():
        if name not in _NAMES or not (value is None or shapes.get(name, _is_text)(value)):
            return name
    return None


def check_answer(answer: str, value: object) -> None:
    if not isinstance(value, FigureAnswer) or not value.metric:
        raise UsageError("A decision on a figure names its metric. Give that in its value.")
    if value.year is not None and not FIRST_YEAR <= value.year <= LAST_YEAR:
        raise UsageError(f"The year {value.year} is not from {FIRST_YEAR} to {LAST_YEAR}.")
    if answer != "accept":
        if value.value is not None or value.way:
            raise UsageError(f"The answer '{answer}' on a figure takes no number. Leave it out.")
    elif not _is_number(value.value) or not value.unit or value.way not in _WAYS:
        raise UsageError(
            f"An accepted figure needs a value, a unit and a way: {', '.join(_WAYS)}. Give them."
        )
    if any(len(getattr(value, name) or "") > MAX_TEXT_LENGTH for name in _TEXTS):
        raise UsageError(f"A figure's texts may have {MAX_TEXT_LENGTH:,} characters. Shorten it.")


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < LARGEST  # NaN is not


def _is_whole(value: Any) -> bool:
    return _is_number(value) and value >= 0 and value % 1 == 0


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and encodable(value) == value


def _is_list(value: Any, fits: Any) -> bool:
    return isinstance(value, list) and all(map(fits, value))
