"""Telling bullets, footnotes and captions by how they begin."""

import re

# The private-use characters are Word's Symbol and Wingdings bullets.
_GLYPH = r"[•●○◦▪▫■□◆◇♦❖‣⁃∙·►▶▸➢➤➔→✓✔\uf020-\uf0ff]"
_NUMBER = r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|(?:\d{1,2}|[a-z]|[ivx]{2,4})\."
_CHINESE_NUMBER = r"[（(][\d一二三四五六七八九十]{1,2}[）)]|[\d一二三四五六七八九十]{1,2}、"

BULLET = re.compile(rf"{_GLYPH}\s*|[-–—*+]\s+(?![\d.,]+%?$)(?=\S)|o\s+(?=[A-Z][a-z]+ [a-z]+ )")
NUMBERED = re.compile(rf"(?:{_NUMBER})\s+(?=\S)|(?:{_CHINESE_NUMBER})(?=.)")
LONE_MARKER = re.compile(rf"{_GLYPH}|[-–—o§]|[*†‡]{{1,3}}|{_NUMBER}|\([A-Z]\)|{_CHINESE_NUMBER}")
TABLE_NOTE = re.compile(
    r"(?:\(\w{1,2}\)|\[\w{1,2}\]|\d{1,2}\))\s*\S|[*†‡]{1,3}\s*\w"
    r"|(?:Notes?|Sources?|Quelle|Fuente|Fonte|Bron|[注註]|[资資]料[来來]源) ?\d? ?[:：]"
)
TABLE_TITLE = re.compile(
    r"(?:Table|Tableau|Tabelle|Tabla|Tabella|Tabela|Tabel|Exhibit|表) ?[A-Z]?\d[\d.-]*+"
    r"(?: ?[:：–—]| ?[^\sa-zà-ÿ,]|$)"
)
_FINISHED = re.compile(r"[.!?。！？:：;；…][\"”’»」』)）\]]*$")


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-6:]) is not None


def starts_item(text: str) -> bool:
    return bool(BULLET.match(text) or NUMBERED.match(text))
