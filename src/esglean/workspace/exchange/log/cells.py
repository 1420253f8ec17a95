"""Text in CSV cells that a spreadsheet leaves alone, and that comes back exactly."""

import json
import re

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
# Readers trim a cell, and Excel refuses or drops control characters.
_FRAGILE = re.compile(r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|\A\s|\s\Z")
_ESCAPE = re.compile(r"\\(?:[\\nrt]|u[0-9a-f]{4})")
_TRUTHS = set("true false wahr falsch vrai faux verdadero falso vero waar onwaar".split())
# Digits with at most one word among them, such as a month, a currency or an exponent.
_LIKE_A_VALUE = re.compile(r"[\W\d]*+[^\W\d]{0,10}+[\W\d]*+(?:[ap]\.?m\.?|z)?", re.I)
_LEFT_ALONE = re.compile(r"sum:\w+|[\d-]{10}T[\d:.]+\+00:00")
_DIGIT = re.compile(r"\d")
_EXACT_DIGITS = 9  # a spreadsheet saves a longer number as it shows it, rounded


def cell_of(value: object) -> object:
    if isinstance(value, dict):  # it holds texts, whose escapes must survive `text_of`
        return cell_of(json.dumps(value, ensure_ascii=False, separators=(",", ":")))
    if isinstance(value, list):
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, float) and len(repr(value)) > _EXACT_DIGITS:
        return f"'{value!r}"
    if not isinstance(value, str):
        return value
    text = _FRAGILE.sub(lambda one: _ESCAPES.get(one[0], f"\\u{ord(one[0]):04x}"), value)
    return f"'{text}" if _would_be_changed(text) else text


def text_of(cell: str) -> str:
    return _ESCAPE.sub(
        lambda one: _UNESCAPES.get(one[0]) or chr(int(one[0][2:], 16)), cell.removeprefix("'")
    )


def _would_be_changed(text: str) -> bool:
    """Into a formula, a truth value, a number or a date, such as 007, 1e5 or 3 May 10 am."""
    if text.startswith(("=", "+", "-", "@", "'", "#")) or text.lower() in _TRUTHS:
        return True
    is_like_a_value = _DIGIT.search(text) and _LIKE_A_VALUE.fullmatch(text)
    return bool(is_like_a_value) and not _LEFT_ALONE.fullmatch(text)
