"""How odd two neighbouring characters are in the writing of any language.

Characters are sorted into kinds, and each pair of kinds has a score: above zero where it speaks
for a broken font, below where it speaks for language.
"""

import string
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

# The letters that often follow each letter, and those that hardly ever do, in 24 languages that
# are written in Latin letters. In each of them over 60% of pairs are common and about 3% at most
# are rare; in English that is shifted along the alphabet, 29% to 56% are rare.
_COMMON = """a:bcdiklmnrstuv b:aeil c:aehiot d:aeio e:acdegiklmnrst f:io g:aei h:aeio
    i:acdegklmnorst j:e k:aeou l:aeilot m:aeiop n:acdeghiostu o:dfgklmnprsuv p:aelopr q:u
    r:adeimost s:aceikostu t:aehiorstu u:elmnprst v:ae w:ae"""
_RARE = """a:eqx b:cdfghkmnpqstvwxz c:bdfgmnpqvwx d:bcfghjqwx f:bcdghjkmnpqsvwxyz g:bcdfmpqvwxz
    h:bcfghjkmnpqswxz i:x j:bcdfghjkmpqrstvwxyz k:bcdfgjmpqvwxz l:bcqrwx m:cdfghkqrtvwxyz n:bpqrwx
    o:qx p:bdfgjkmqvwxyz q:abcdefghijklmnopqrstvwxyz r:fqx s:bdfgqrvwx t:bcdfgjpqw u:hqwx
    v:bcdfghjkmpqtuvwxz w:bcdfgjklmpqrtuvwxz x:bcdfghijklmnoqrsvwxyz y:dfnquvxz z:cfghjpqrsx"""

# Kinds 0 to 25 are the letters a to z, in either case.
_LATIN = list(range(26))
_NEUTRAL, _STOP, _SYMBOL, _CONTROL, _PRIVATE, _ACCENTED, _HAN, _RARE_HAN, _SCRIPTS = range(26, 35)
_KINDS = 128
_SYMBOLS = '!"#$&*+;<=>?@[\\]^`{}~'  # those that seldom touch a letter or punctuation
_HAN_RANGES = [(0x3400, 0xA000), (0xAC00, 0xD7A4)]  # with Hangul, which breaks in the same way
# The everyday characters of each national standard: codec, first and last lead byte.
_EVERYDAY_HAN = [
    ("gb2312", 0xB0, 0xD7),
    ("big5", 0xA4, 0xC6),
    ("euc_jp", 0xB0, 0xCF),
    ("euc_kr", 0xB0, 0xC8),
]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def pair_scores(codes: NDArray[np.uint32]) -> NDArray[np.int8]:
    """One score for each character but the last, with the character after it."""
    kinds = _kinds().take(codes, mode="clip")
    return _scores().take(kinds[:-1] * _KINDS + kinds[1:])


@cache
def _kinds() -> NDArray[np.int16]:
    """By code point. The last entry stands for all from the private planes on."""
    kinds = np.full(0xF0001, _NEUTRAL, dtype=np.int16)
    scripts: dict[str, int] = {}
    for code in range(0xC0, 0x2000):
        category = unicodedata.category(chr(code))
        if category == "Cn":
            kinds[code] = _PRIVATE
        elif category in ("Lu", "Ll", "Lo"):
            script = unicodedata.name(chr(code)).split()[0]
            number = scripts.setdefault(script, min(_SCRIPTS + len(scripts), _KINDS - 1))
            kinds[code] = _ACCENTED if script == "LATIN" else number
    for start, end in _HAN_RANGES:
        kinds[start:end] = _RARE_HAN
    for codec, first, last in _EVERYDAY_HAN:
        trails = [*range(0x40, 0x7F)] * (codec == "big5") + [*range(0xA1, 0xFF)]
        pairs = bytes(b for lead in range(first, last + 1) for t in trails for b in (lead, t, 10))
        codes = code_points(pairs.decode(codec, "ignore"))
        kinds[codes[kinds[codes] == _RARE_HAN]] = _HAN
    kinds[0x3041:0x3100] = _HAN  # kana
    kinds[:0x20] = kinds[0x7F:0xA0] = _CONTROL
    kinds[0xE000:0xF900] = kinds[0xFFFD] = kinds[-1] = _PRIVATE
    kinds[code_points("\t\n\r\x02")] = _NEUTRAL  # PDFium's breaks, and its mark for a hyphen
    kinds[code_points("%'(),-./:")] = _STOP
    kinds[code_points(_SYMBOLS)] = _SYMBOL
    kinds[code_points(string.ascii_letters)] = _LATIN * 2
    return kinds


@cache
def _scores() -> NDArray[np.int8]:
    scores = np.zeros((_KINDS, _KINDS), dtype=np.int8)

    def either_way(these: list[int], those: list[int], score: int) -> None:
        scores[np.ix_(these, those)] = scores[np.ix_(those, these)] = score

    for table, score in (_COMMON, -1), (_RARE, 2):
        for entry in table.split():
            scores[ord(entry[0]) - ord("a"), [ord(after) - ord("a") for after in entry[2:]]] = score
    scripts = list(range(_SCRIPTS, _KINDS))
    letters = [*_LATIN, _ACCENTED, _HAN, _RARE_HAN, *scripts]
    either_way(scripts, letters, 2)  # a word keeps to one script
    scores[scripts, scripts] = -1
    either_way([_SYMBOL], [*_LATIN, _ACCENTED, _SYMBOL, _STOP], 1)
    # Only one point: the letters around it decide whether it is just a lost space or ligature.
    either_way([_CONTROL, _PRIVATE], [*letters, _SYMBOL], 1)
    either_way([_CONTROL, _PRIVATE], [_CONTROL, _PRIVATE], 2)
    either_way([_ACCENTED], _LATIN, -1)
    either_way([_ACCENTED], [_ACCENTED], 1)
    either_way([_RARE_HAN], [_HAN, _ACCENTED], 1)
    either_way([_RARE_HAN], [_RARE_HAN], 2)
    either_way([_HAN], [_HAN], -2)
    return scores.ravel()
