"""Small signs beside the text: bullets, and raised marks that point to a footnote."""

import re
from string import ascii_lowercase

from esglean.reading.characters import raised_meaning
from esglean.reading.pdf.pieces import Piece

BULLETS = "•●○◦▪▫■□◼◾◆◇♦►▶▷▸‣⁃➢➣➤➔→✓✔❖›·∙・‧⚫＞\ue000-\uf8ff\x00-\x1f\x7f-\x9f"
_NUMBERING = r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]"
MARKER = re.compile(rf"[{BULLETS}»>*o–—−-]|{_NUMBERING}")
BULLETED = re.compile(
    rf"[{BULLETS}](?<![\x00-\x1f\x7f-\x9f])|(?:[{BULLETS}»>*–—−-]|{_NUMBERING}) \D"
)
LEADING_BULLET = re.compile(rf"(?:[{BULLETS}]\s*|[»>–—−-] (?=\D))+")
LEADER = re.compile(r"(?:[.…·] ?){5,}|…{2,}")  # the dots that lead to a page number or a value
TABLE_NAME = re.compile(
    r"(?:tab(?:le|leau|elle|ella|la|el)?\.?|exhibit|表) ?(?:\d|(?-i:[A-Z][\d.:]))", re.I
)
WIDEST_INDENT = 3.0  # from a bullet to its text, in units of the font's size

_REPEATED = "|".join(f"{letter}{{2,3}}" for letter in ascii_lowercase)  # what follows z
_ONE_MARK = rf"[(\[]?(?:\d{{1,3}}|[A-Za-z]|{_REPEATED}|[ivx]{{2,4}}|[*†‡§#]+|[注註] ?\d*)[)\]]?"
_MARK = re.compile(rf"[\s,;]*{_ONE_MARK}(?:(?:[\s,;–-]+|(?<=[)\]])){_ONE_MARK})*[\s,;]*")
_BRACKET = re.compile(r"[()\[\],\s–-]+")
_ORDINAL = re.compile(
    r"(?<![\d.,])\d{1,3}(?:[eè]|st|nd|rd|th|er|[eè]?re|[eè]me)s?$|\b(?:[nN]o|[IVX]+e)$"
)
_LARGEST_TEXT = 16.0  # points; a letter beside a larger number is its unit


def is_raised_mark(small: Piece, beside: Piece) -> bool:
    """Whether `small` is a number or a letter, set above the baseline of `beside`."""
    rise = (beside.baseline - small.baseline) / beside.size
    if not 0.15 < rise < 0.75 or len(small.text) > 24:
        return False
    if small.size >= 0.88 * beside.size:
        touches = abs(small.left - beside.right) < 0.1 * beside.size
        return touches and rise > 0.25 and small.size <= beside.size and small.text.isdecimal()
    return bool(_MARK.fullmatch(small.text) or _BRACKET.fullmatch(small.text))


def is_footnote_mark(before: Piece, after: Piece, rest: str = "") -> bool:
    """Such a mark is dropped, or 154,862 would read as 154,8621. A power or a unit is not."""
    if not is_raised_mark(after, before) or MARKER.fullmatch(before.text):
        return False
    is_unit = before.size > _LARGEST_TEXT and after.text.lower() in ("m", "k", "t", "x", "b", "mm")
    is_ordinal = _ORDINAL.search(before.text[-6:] + after.text)
    return not (is_unit or is_ordinal or power_of(before, after, rest))


def power_of(before: Piece, after: Piece, rest: str = "") -> str:
    """What raised digits read as, if they are a power: "3" after m, "^6" after 10.

    `rest` is the text that follows them.
    """
    is_raised = before.baseline - after.baseline > 0.15 * before.size
    return raised_meaning(before.text, after.text.replace("−", "-"), rest) if is_raised else ""


def indent_after(marker: str) -> float:
    """A dash may also be a table's last cell, with other text beside it."""
    return WIDEST_INDENT / 2 if marker in "-–—−" else WIDEST_INDENT
