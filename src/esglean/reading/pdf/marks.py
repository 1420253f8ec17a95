"""Small signs beside the text: bullets, and raised marks that point to a footnote."""

import re

from esglean.reading.pdf.pieces import Piece

BULLETS = "•●○◦▪▫■□◼◾◆◇♦►▶▷▸‣⁃➢➣➤➔→✓✔❖›·∙⚫＞\ue000-\uf8ff\x00-\x1f\x7f-\x9f"
_NUMBERING = r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]"
MARKER = re.compile(rf"[{BULLETS}»>*o–—−-]|{_NUMBERING}")
BULLETED = re.compile(
    rf"[{BULLETS}](?<![\x00-\x1f\x7f-\x9f])|(?:[{BULLETS}»>*–—−-]|{_NUMBERING}) \D"
)
LEADING_BULLET = re.compile(rf"(?:[{BULLETS}]\s*|[»>–—−-] (?=\D))+")
LEADER = re.compile(r"(?:[.…·] ?){5,}|…{2,}")  # the dots that lead to a page number or a value
WIDEST_INDENT = 3.0  # from a bullet to its text, in units of the font's size

_MARK = re.compile(
    r"[\s,;]*(?:[(\[]?(?:\d{1,3}|[a-z]|[ivx]{2,4}|[*†‡§#]+|[注註] ?\d*)[)\]]?[\s,;]*){1,6}"
)
_BRACKET = re.compile(r"[()\[\],\s]+")
_TAKES_A_POWER = re.compile(r"(?:\b|\d)(?:[ckMmd]?m|ft|Nm)$")
_ORDINAL = re.compile(
    r"(?<![\d.,])\d{1,3}(?:[eè]|st|nd|rd|th|er|[eè]?re|[eè]me)s?$|\b(?:[nN]o|[IVX]+e|Mme)$"
)


def is_raised_mark(small: Piece, beside: Piece) -> bool:
    """Whether `small` is a number or a letter, set above the baseline of `beside`."""
    is_raised = 0.15 < (beside.baseline - small.baseline) / beside.size < 0.75
    if not is_raised or small.size >= 0.88 * beside.size or len(small.text) > 16:
        return False
    return bool(_MARK.fullmatch(small.text) or _BRACKET.fullmatch(small.text))


def is_footnote_mark(before: Piece, after: Piece) -> bool:
    """Such a mark is dropped, or 154,862 would read as 154,8621. A unit's power is not."""
    if not is_raised_mark(after, before):
        return False
    is_power = after.text[0] in "23" and _TAKES_A_POWER.search(before.text[-4:])
    return not (is_power or _ORDINAL.search(before.text[-6:] + after.text))


def indent_after(marker: str) -> float:
    """A dash may also be a table's last cell, with other text beside it."""
    return WIDEST_INDENT / 2 if marker in "-–—−" else WIDEST_INDENT
