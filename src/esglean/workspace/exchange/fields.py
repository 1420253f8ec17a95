"""The values of one imported record, as programs and spreadsheets spell them."""

import json
import math
import re
from datetime import UTC, datetime
from typing import Any

from esglean.errors import InputError
from esglean.tables import Row
from esglean.workspace.database import timestamp
from esglean.workspace.readings import boxes_from
from esglean.workspace.records import Anchor
from esglean.workspace.words import encodable

_SHA256 = re.compile("[0-9a-f]{64}")
_LARGEST = 2**31
_NO_NUMBER = ("", "nan", "n/a", "null", "none")


def text(row: Row, key: str, required: bool = False) -> str:
    written = encodable(row.text(key, ""))
    if required and not written:
        raise row.error(f'"{key}" is empty or missing. Fill it in, or export the file again.')
    return written


def word(row: Row, key: str, required: bool = False) -> str:
    return text(row, key, required).strip().lower()


def number(row: Row, key: str) -> float | None:
    if (written := word(row, key)) in _NO_NUMBER:
        return None
    try:
        if math.isfinite(value := float(written.replace(",", "."))):
            return value
    except ValueError:
        pass
    raise wrong(row, key, "a number")


def whole_number(row: Row, key: str) -> int | None:
    value = number(row, key)
    if value is not None and not (value.is_integer() and 0 <= value < _LARGEST):
        raise wrong(row, key, "a whole number")
    return None if value is None else int(value)


def moment(row: Row, key: str) -> str:
    """A time with no zone is in UTC."""
    written = text(row, key, required=True).strip().upper().removesuffix("UTC").strip()
    try:
        time = datetime.fromisoformat(written)
        return timestamp(time if time.tzinfo else time.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        raise wrong(row, key, "a time such as 2025-03-01T09:30:00Z") from None


def nested(row: Row, key: str) -> Any:
    """A list or an object, which a cell holds as JSON. Anything else is left as it is."""
    value = row.fields.get(key)
    if not (isinstance(value, str) and value.lstrip().startswith(("[", "{"))):
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        raise wrong(row, key, "whole JSON") from None


def anchor(row: Row) -> Anchor:
    if not _SHA256.fullmatch(document := word(row, "sha256", required=True)):
        raise wrong(row, "sha256", "the 64 hexadecimal digits of the report's file")
    boxes = nested(row, "boxes") or []
    if not (isinstance(boxes, list) and all(map(_is_box, boxes))):
        raise wrong(row, "boxes", "a list of [page, x0, y0, x1, y1]")
    return Anchor(
        document=document,
        page=row.page(),
        text=text(row, "text"),
        occurrence=whole_number(row, "occurrence") or 0,
        boxes=boxes_from([int(page), *map(float, box)] for page, *box in boxes),
    )


def wrong(row: Row, key: str, wanted: str) -> InputError:
    shown = repr(row.fields.get(key))
    shown = shown if len(shown) <= 70 else f"{shown[:70]}…"
    return row.error(f'"{key}" is {shown}. Give {wanted}, or export the file again.')


def _is_box(box: object) -> bool:
    if not (isinstance(box, list) and len(box) == 5):
        return False
    return all(type(one) in (int, float) and abs(one) < _LARGEST for one in box)
