"""A text into words, numbers, years and marks, each with its place and its roles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from esglean.figures.lexicon import HAN, Lexicon, Role, fold
from esglean.figures.numbers import NUMBER, POWER, UNSPACED_NUMBER
from esglean.figures.years import DAY, MONTH, YEAR, year_of

_SCOPE_WORD = r"(?:scopes?|perimetres?|portees?|范畴|范围)"
_SCOPE_NUMBER = r"(?:[123](?![.,]\d{3}|\d{2}|\.\d)|[一二三]|(?:i{1,3}|one|two|three)\b)"
_SCOPE_JOINT = r"(?: [\[(][a-z -]{1,25}[\])])? ?(?:[,+&/-]|and|et|to|a|及|和|与|至| and)+ ?"
_MORE_SCOPES = (
    rf"(?:\d?{_SCOPE_JOINT}(?:{_SCOPE_WORD} ?)?{_SCOPE_NUMBER}(?![\d,.]*\d| \d{{3}}| ?%))"
)
_KINDS = {
    # Only a short cut: a word that starts none of the other kinds, so that they need not be tried.
    "plain": rf"(?!{_SCOPE_WORD}|{MONTH}|(?:[a-z]|eq|[fc]y|coeq?)\b)[a-z]++(?![\w-])(?<!co)",
    "scopes": rf"(?:{_SCOPE_WORD}|类别)[ -]?{_SCOPE_NUMBER}{_MORE_SCOPES}+",
    "scope": rf"{_SCOPE_WORD}[ -]?(?:{_SCOPE_NUMBER}\d?|[123]\d\d(?![.,]?\d))|类别 ?[12一二](?!\d)",
    "co2": r"(?:e?q[. ]?)?co ?2(?:[ -]?(?:e(?:q|qv|quiv|quivalents?)?(?![a-z])|当量))?"
    r"|co ?(?:e|eq)\b|(?:eq)?co\b",
    "code": r"\b[1-4]0\d-\d\d?\b|\b[a-z]{2}-[a-z]{2}-\d{3}[a-z.]*\d?|\b(?:g4-)?(?:en|la)\d\d?\b"
    r"|(?<=\))\d\d?(?![.,]?\d)"  # a footnote's mark
    rf"|\b[aes]\d[.-]\d+\b|\(\w\d?\)(?<!\([tl%]\))(?<!\(m3\))(?<!\(\d\d\))|{DAY}",
    "power": POWER,
    "year": YEAR,
    "thousands": r"(?<![\d.,])(?<!\d )(?:'?000'?s?|x ?1,?000)(?!\d)|(?<=in )1[,. ]?000\b"
    r"|(?:(?<=[(|] )|(?<=\()|^)1[,. ]?000"
    r"(?= ?(?:t|tonnes|tons|metric|m3|cubic|[km]wh|gj)(?:\b|co2))",
    "number": NUMBER,
    "word": r"m 3\b|m(?= \))|[a-z]{1,8}?(?=(?:eq)?co ?2)|k?t(?=(?:eq)?co\b)|[^\W\d_"
    + HAN
    + r"]+(?:\d\d?(?![.,]?\d)[a-z]*)?",
    "han": f"[{HAN}]+?(?={_SCOPE_WORD}|类别[12一二]|[^{HAN}]|$)",
    "mark": r"[%/,;:()|$€£¥~≈>&+-]",
}
_SCOPE_DIGITS = {
    "一": 1,
    "二": 2,
    "三": 3,
    "i": 1,
    "ii": 2,
    "iii": 3,
    "one": 1,
    "two": 2,
    "three": 3,
}
_WHICH_SCOPE = re.compile(rf"(?:{_SCOPE_WORD}|类别)[ -]?(\d|\w+?)\d*")
_POWERS = dict(zip("3456789", "thousand 万 lakh million crore 亿 billion".split(), strict=True))
_SPELT_OUT = {"&": "and", "à": "to", "À": "to"}  # folded, à would be the English article
# Each word that `_pieces` gives in place of what is printed, and what the folded text then has.
RESPELT = dict.fromkeys(
    ("scope1", "scope2", "scope3", "scopes123", "scopes13", "scopes23"),
    ("scope", "perimetre", "portee", "范畴", "范围", "类别"),
) | {"co2": ("co",), "000s": ("000",), "m3": ("m",), "and": ("&",), "to": ("a",)}
RESPELT |= dict.fromkeys(_POWERS.values(), ("^",))
_NO_ROLES: frozenset[Role] = frozenset()
_LONGEST_TEXT = 1_500  # characters; what follows is no label of anything


@dataclass(slots=True, eq=False)
class Token:
    """`kind` is word, number, year or mark. `amount` is a year, a scale or a number word."""

    kind: str
    text: str
    start: int
    end: int
    roles: frozenset[Role] = _NO_ROLES
    factors: dict[str, tuple[float, ...]] = field(default_factory=dict)
    amount: float = 1
    is_capital: bool = False


def tokens_of(text: str, lexicon: Lexicon, by_spaces: bool = True) -> list[Token]:
    """`by_spaces` reads 1 234 as one number."""
    tokens = []
    for kind, word, start, end in _joined(list(_pieces(text, lexicon, by_spaces)), lexicon):
        if kind == "year":
            tokens.append(Token(kind, word, start, end, amount=year_of(word)))
        elif kind == "number":
            tokens.append(Token(kind, word, start, end))
        else:
            roles, factors, amount = lexicon.meaning(word, text[start:end])
            kind = "word" if roles else kind
            is_capital = start > 0 and text[start].isupper()
            tokens.append(Token(kind, word, start, end, roles, factors, amount, is_capital))
    return tokens


_Piece = tuple[str, str, int, int]


@cache
def _pattern(by_spaces: bool) -> re.Pattern[str]:
    kinds = _KINDS if by_spaces else _KINDS | {"number": UNSPACED_NUMBER}
    any_kind = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(f"(?! )(?:{any_kind})")  # none starts at a space, so none is tried there


def _pieces(text: str, lexicon: Lexicon, by_spaces: bool) -> Iterator[_Piece]:
    folded = fold(text[:_LONGEST_TEXT])
    for found in _pattern(by_spaces).finditer(folded):
        kind, word, (start, end) = found.lastgroup or "", found[0], found.span()
        if kind == "plain":
            yield "word", word, start, end
        elif kind == "han":
            yield from _han_words(word, start, lexicon)
        elif kind == "scope" and (which := _WHICH_SCOPE.fullmatch(word)):
            yield "word", f"scope{_SCOPE_DIGITS.get(which[1], which[1])}", start, end
        elif kind == "scopes":
            yield "word", f"scopes{_scope_numbers(word)}", start, end
        elif kind == "co2":
            yield "word", kind, start, end
        elif kind == "power":
            yield "word", _POWERS[word[-1]], start, end
        elif kind == "thousands":
            yield "word", "000s", start, end
        elif (
            word == "-" and folded[start - 1 : start].isalpha() and folded[end : end + 1].isalpha()
        ):
            continue
        elif text[start:end] in _SPELT_OUT:
            yield "word", _SPELT_OUT[text[start:end]], start, end
        elif kind != "code":
            yield (
                kind,
                "m3" if word == "m 3" or folded.startswith("m )", start) else word,
                start,
                end,
            )


def _scope_numbers(text: str) -> str:
    """Such as 12 for Scope 1 and 2, and 123 for Scopes 1 to 3."""
    found = {str(_SCOPE_DIGITS.get(one, one)) for one in re.findall(r"[123一二三]", text)}
    is_range = found == {"1", "3"} and re.search("-|to| a |至", text)
    return "123" if is_range else "".join(sorted(found))


def _han_words(run: str, offset: int, lexicon: Lexicon) -> Iterator[_Piece]:
    """The longest known words. Unknown characters go in pairs, as most words are."""
    place, unknown = 0, 0
    while place <= len(run):
        sizes = range(min(lexicon.longest_han, len(run) - place), 0, -1)
        size = next((size for size in sizes if lexicon.knows(run[place : place + size])), 0)
        if unknown and (size or unknown == 2 or place == len(run)):
            yield "word", run[place - unknown : place], offset + place - unknown, offset + place
            unknown = 0
        if size:
            yield "word", run[place : place + size], offset + place, offset + place + size
        unknown += not size
        place += size or 1


def _joined(pieces: list[_Piece], lexicon: Lexicon) -> Iterator[_Piece]:
    """Words that the lexicon knows as a phrase become one."""
    place = 0
    while place < len(pieces):
        piece, after = pieces[place], place + 1
        phrase, end = piece[1], after
        while phrase in lexicon.phrase_starts and end < len(pieces):
            phrase, end = f"{phrase} {pieces[end][1]}", end + 1
            if lexicon.knows_phrase(phrase):
                piece, after = ("word", phrase, piece[2], pieces[end - 1][3]), end
        yield piece
        place = after
