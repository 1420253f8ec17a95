"""Where sentences end. Each stop is judged by the few words around it, so time is linear."""

import re

from esglean.reading.abbreviations import BEFORE_NUMBER, LEADING, is_abbreviation
from esglean.reading.function_words import FUNCTION_WORDS, SENTENCE_OPENERS

# A stop takes along what closes with it: quotation marks, brackets and footnote marks.
_STOP = re.compile(
    r"[.!?…؟।。｡！？](?:[.!?…。｡！？]*+)"
    r"(?:[\"'”’»)\]」』）】》〕*†‡]|[“‘«](?=\s|$)|\s[»”](?!\w)|\[\d{1,3}\])*+\s*+"
)
_FULL_WIDTH_STOPS = "。｡！？"
_RUNS_ON = re.compile(r"[,;:，、；：]|(?<=[”」』）》])[的之等と]")
_LEADER = re.compile(r"\.{5}|\. \.")
_NEXT_WORD = re.compile(r"[\"'“‘„«»¿¡(\[「『（《 \xa0]{0,4}([^\W_]{0,30})(\.?)")
_WORD_START = re.compile(r"^.*(?:[\"“‘„«(\[/–—]|\w['’](?=\w\w)|[^\x00-\u2e7f])")
_LETTERS = re.compile(r"[^\W\d_][\W\d_]{0,3}[^\W\d_]")
_BRACKETS = re.compile(r"\([^()]{1,200}\)|（[^（）]{1,100}）|《[^《》]{1,100}》")
_NUMBERING = re.compile(r"\d{1,2}[A-Ca-c]?(?:\.\d{1,2})*|[IVX]{1,4}|[ivx]{1,4}|[A-Za-z]")
# A letter or a number after one of these names a thing: "Plan A", "Table 3".
_LABELS = frozenset(
    """plan annex appendix class series part section item note table figure chart exhibit schedule
    scope category level grade rating score type phase tier step article chapter vitamin annexe
    tableau catégorie partie anhang tabelle abbildung kategorie anexo tabla figura tabela allegato
    tabella bijlage tabel figuur""".split()
)
_DOTTED_ORDINALS = frozenset("de da no nb nn fi is et lv pl cs sk sl hr sr hu tr".split())
_GERMAN_MONTHS = frozenset("Januar Jänner Februar März Mai Juni Juli Oktober Dezember".split())
_SPACED_LEADING = frozenset({"z. b", "d. h", "e. g", "i. e", "p. ex", "p. ej", "u. a", "v. a"})
_CONTEXT = 40


def sentence_starts(text: str, language: str = "en") -> list[int]:
    """The offsets at which the second and later sentences of a paragraph begin."""
    stops = [stop for stop in _STOP.finditer(text) if stop.end() < len(text)]
    if not stops:
        return []
    if language in ("zh", "ja", "ko", "und", "zxx", ""):
        language = "en"  # for the Latin words among theirs
    starts = [0]
    brackets = _BRACKETS.finditer(text)
    bracket = next(brackets, None)
    # A list's number ("2.", "4.1.") is no sentence, and neither is a stray bracket.
    letters = _LETTERS.search(text)
    for stop in stops:
        if not letters or letters.end() > stop.start():
            continue
        while bracket and bracket.end() <= stop.end():
            bracket = next(brackets, None)
        if bracket and starts[-1] < bracket.start() < stop.start():
            continue
        if _ends_sentence(text, stop, starts[-1], language):
            letters = _LETTERS.search(text, stop.end())
            if letters:
                starts.append(_next_start(text, stop, starts[-1]))
    return starts[1:]


def _next_start(text: str, stop: re.Match[str], start: int) -> int:
    """With no spaces to go by, a straight quotation mark opens unless one is open already."""
    opens = stop.group().endswith('"') and text.count('"', start, stop.end()) % 2
    return stop.end() - 1 if opens and '"' in text[stop.end() : stop.end() + 300] else stop.end()


def _ends_sentence(text: str, stop: re.Match[str], start: int, language: str) -> bool:
    at, end = stop.span()
    if _RUNS_ON.match(text, end):
        return False
    if text[at] in _FULL_WIDTH_STOPS:
        return True
    if not text[end - 1].isspace():
        return text[at] in "!?" and text[at - 1] > "\u2e7f" and text[end] > "\u2e7f"
    if _LEADER.match(text, at) or text.endswith(". . ", 0, at):
        return False
    following = _NEXT_WORD.match(text, end)
    after, is_dotted = following.groups() if following else ("", "")
    *earlier, token = text[max(at - _CONTEXT, start) : at].rsplit(None, 2) or [""]
    word = token if token.isascii() and token.isalnum() else _WORD_START.sub("", token)
    if text[at] != "." or text[at + 1] in ".!?":
        return bool(after) and not after.islower() and word != "Yahoo"
    lower, previous = word.lower(), earlier[-1].lower() if earlier else ""
    if lower in LEADING and not word.isupper():
        return False
    if after.islower() and not after[0].isdigit():
        return _before_lower_case(word, after, language)
    is_numbered = not after or any(map(str.isdigit, after)) or _NUMBERING.fullmatch(after)
    opens = _opens_sentence(after, bool(is_dotted), language)
    if lower in BEFORE_NUMBER and is_numbered and not opens and previous not in _LABELS:
        return False
    if _NUMBERING.fullmatch(word):
        if previous in _LABELS:
            return len(earlier) > 1  # "Table 3. Water use" is one title
        if previous.endswith((":", ";")) or f"{previous.lstrip('(')} {lower}" in _SPACED_LEADING:
            return False
        return opens or _numbering_ends(word, previous, after, language)
    return opens or not is_abbreviation(word, language)


def _opens_sentence(word: str, is_dotted: bool, language: str) -> bool:
    if not word.istitle() or (is_dotted and len(word) < 3):
        return False
    return word.lower() in SENTENCE_OPENERS.get(language, ())


def _numbering_ends(word: str, previous: str, after: str, language: str) -> bool:
    """Whether a small number or a lone letter is neither an ordinal nor an initial."""
    if len(word) == 1 and word.isalpha():
        return word.islower() and previous[-1:].isdigit()  # a unit, as in "40 t."
    return language not in _DOTTED_ORDINALS and after not in _GERMAN_MONTHS


def _before_lower_case(word: str, after: str, language: str) -> bool:
    """Some companies write their name in lower case, even at the start of a sentence."""
    if after in SENTENCE_OPENERS.get(language, ()) or language not in FUNCTION_WORDS:
        return False
    is_whole = (word.isalpha() and len(word) > 5) or (word.isdigit() and len(word) == 4)
    return is_whole and not is_abbreviation(word, language)
