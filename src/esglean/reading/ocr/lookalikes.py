"""Settling look-alike characters by the habits of the rest of the page.

One recogniser reads every language, a line at a time. On a poor scan it slips simplified
characters into traditional Chinese, takes a plus sign in an English table for 十, or reads 25,553
as 25.553. Only what it doubted itself is changed.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from esglean.reading.ocr.recognition import Character

Word = list[Character]
Script = Literal["alphabet", "simplified", "traditional", "mixed"]

_CODECS = {"simplified": "gb2312", "traditional": "big5"}  # each holds one script's characters
_SURE, _CERTAIN = 0.9, 0.99
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0)[.,](?=\d{3}(?!\d))")


@dataclass(frozen=True)
class Habits:
    script: Script
    thousands_mark: str | None
    has_accents: bool


def habits_of(page: list[Word]) -> Habits:
    characters = [character for word in page for character in word]
    accents = sum(_without_accent(character.text) != character.text for character in characters)
    return Habits(_script(characters), _mark(page), accents > len(characters) / 200)


def spell(word: Word, habits: Habits) -> str:
    letters = [_in_script(character, habits.script) for character in word]
    if not habits.has_accents:  # then a doubtful one is a speck, unlike the sure one in a name
        for index, character in enumerate(word):
            if character.certainty < _SURE or character.text == "ı":
                letters[index] = _without_accent(letters[index])
    if mark := habits.thousands_mark:
        for match in _THOUSANDS.finditer("".join(letters)):
            if mark in word[match.start()].rivals and word[match.start()].certainty < _CERTAIN:
                letters[match.start()] = mark
    return "".join(letters)


def is_chinese(text: str) -> bool:
    return "\u3400" <= text <= "\u9fff"


def _without_accent(letter: str) -> str:
    plain = unicodedata.normalize("NFD", letter.replace("ı", "i"))[0]
    return plain if plain.isascii() and plain.isalpha() else letter


def _mark(page: list[Word]) -> str | None:
    marks = Counter(
        match.group()
        for word in page
        for match in _THOUSANDS.finditer("".join(character.text for character in word))
        if word[match.start()].certainty > _SURE
    )
    if marks[","] > marks["."] + 2:  # a comma loses its tail far more often than a dot grows one
        return ","
    return "." if marks["."] > 5 * marks[","] + 2 else None


def _script(page: list[Character]) -> Script:
    chinese = [character for character in page if is_chinese(character.text)]
    if len(chinese) <= min(2, len(page) / 100):
        return "alphabet"
    if sum("ぁ" <= character.text <= "ヺ" for character in page) > len(chinese) / 10:
        return "mixed"  # Japanese has characters of both
    sure = [character.text for character in chinese if character.certainty > _SURE]
    not_simplified = sum(not _belongs(text, "simplified") for text in sure)
    not_traditional = sum(not _belongs(text, "traditional") for text in sure)
    # The slips go mostly one way, so it takes less to show that a page is traditional.
    if not_simplified > not_traditional + 3:
        return "traditional"
    return "simplified" if not_traditional > 10 * not_simplified + 5 else "mixed"


def _in_script(character: Character, script: Script) -> str:
    readings = character.text + character.rivals
    return next((text for text in readings if _belongs(text, script)), character.text)


def _belongs(text: str, script: Script) -> bool:
    if script == "mixed" or not is_chinese(text):
        return True
    return script != "alphabet" and bool(text.encode(_CODECS[script], "ignore"))
