"""A weight as people write it: 3, 0,25, 25%, high, or a tick."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from esglean.workspace.details import tidy
from esglean.workspace.words import letters_of

_LEVELS = {
    4: "very high, critical, très élevé, très élevée, sehr hoch, 极高, 極高",
    3: "high, h, élevé, élevée, fort, forte, haut, haute, hoch, 高",
    2: "medium, m, med, mid, moderate, moyen, moyenne, mittel, 中",
    1: "low, l, faible, bas, basse, niedrig, gering, 低, yes, y, true, material, x, ✓, ✔, •, ●, "
    "oui, ja, vrai, wahr, 是",
    0.5: "very low, très faible, sehr niedrig, 极低, 極低",
    0: "none, no, n, false, not material, immaterial, non, nein, faux, falsch, 否, 无, 無",
}
_WORDS = {letters_of(word): level for level, its in _LEVELS.items() for word in its.split(", ")}
_NO_VALUE = {"na", "nan", "null"}
_SPACES = re.compile(r"(?<=\d)[ '](?=\d{3}(?!\d))")
_DECIMAL = re.compile(r"\+?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d\d?)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_LABELLED = re.compile(r"(\d)\s*[-–:=(]\s*([^\W\d_][^\d]*)")  # "3 - High"
_LARGEST = 1e15


class Value(NamedTuple):
    number: float
    form: str  # number, percent or word


def is_blank(cell: object) -> bool:
    return (text := tidy(cell)) is None or letters_of(text) in _NO_VALUE


def is_weight(cell: object) -> bool:
    try:
        read_weight(cell, {"."})
    except ValueError:
        return False
    return True


def decimal_marks(cells: Collection[object]) -> set[str]:
    """Those that stand where they cannot part thousands."""
    texts = [_bare(cell) for cell in cells if isinstance(cell, str)]
    clear = (one for one in texts if _DECIMAL.fullmatch(one) and not _GROUPED.fullmatch(one))
    return {mark for one in clear for mark in ".," if mark in one}


def read_weight(cell: object, marks: Collection[str]) -> Value:
    """`marks` are the table's `decimal_marks`. A `ValueError` says what is wrong with it."""
    text = _bare(cell)
    if isinstance(cell, int | float) and 0 <= cell < _LARGEST:
        return Value(float(cell), "number")
    if (labelled := _LABELLED.fullmatch(text)) and letters_of(labelled[2]) in _WORDS:
        return Value(float(labelled[1]), "number")
    if letters_of(text) in _WORDS:
        return Value(_WORDS[letters_of(text)], "word")
    if re.match(r"[-−–(]\s*[\d.,]|[\d.,]+-$", text):
        raise ValueError("is negative. Give 0 for a topic that does not matter.")
    if (unclear := _MAYBE_THOUSANDS.fullmatch(text)) and unclear[1] not in (marks or "."):
        if not marks:
            raise ValueError(
                f"may be {text.replace(',', '')} or {text.replace(',', '.')}. Write one of those."
            )
        text = text.replace(unclear[1], "")
    elif not unclear and (grouped := _GROUPED.fullmatch(text)):
        text = text.replace(grouped[1], "")
    if not _DECIMAL.fullmatch(text) or (number := float(text.replace(",", "."))) >= _LARGEST:
        raise ValueError("is no weight. Give a number, a percentage, or high, medium or low.")
    is_percent = "%" in unicodedata.normalize("NFKC", str(cell))
    return Value(number / 100, "percent") if is_percent else Value(number, "number")


def _bare(cell: object) -> str:
    text = unicodedata.normalize("NFKC", tidy(cell) or "").lower()
    return _SPACES.sub("", text.removeprefix("'").strip("% "))
