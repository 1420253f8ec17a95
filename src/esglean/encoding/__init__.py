"""Telling the encoding of a user's text."""

import codecs
import json
import re
from collections.abc import Callable, Iterable
from itertools import chain

from esglean.encoding.east_asian import east_asian_encoding

_OLD_ENCODINGS = """cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 koi8_r mac_roman gb18030
    cp950 big5hkscs cp932 euc_jp cp949 utf_16_le utf_16_be""".split()
_USUAL_ON_A_MAC = re.compile(rb"[\x87\x88\x8a\x8d-\x90\x9f]|[a-z ][\xd0-\xd5](?![A-Z]{2})")
_USUAL_ON_WINDOWS = re.compile(rb"[\x91-\x97\xe0-\xfc]")
_NEAR_TIE = 0.05
_TELLING_BYTES = 2**18
_SAFE_CUT = re.compile(rb'[\n ",]')  # never the second byte of a character
_FEW_LETTERS = 30
_CHINESE_WORD = re.compile("[\u4e00-\u9fff]{2}")


def unicode_encoding(data: bytes) -> str | None:
    """Which of Unicode's encodings it has, damaged or not. None if it has an older one."""
    return unicode_encoding_of([data])


def unicode_encoding_of(pieces: Iterable[bytes]) -> str | None:
    """The same, for a file that comes in pieces."""
    rest = iter(pieces)
    first = next(rest, b"")
    encoding = json.detect_encoding(first)  # by the byte-order mark, else by where zeros stand
    if encoding != "utf-8":
        return encoding
    # Other encodings rarely pass for UTF-8, so a few bad bytes among good ones are damage.
    decoder, bad, good = codecs.getincrementaldecoder(encoding)("ignore"), 0, 0
    for data in chain([first], rest):
        text = decoder.decode(data)
        bad += len(data) - len(text.encode())
        good += len(text) - len(text.encode("ascii", "ignore"))
    if good < 2 * bad:
        return None
    # A few words in GB18030 can pass by chance, as a jumble of rare letters.
    may_be_chance = bad and good < _FEW_LETTERS and not _CHINESE_WORD.search(text)
    return None if may_be_chance and east_asian_encoding(telling_lines([first])) else encoding


def telling_lines(pieces: Iterable[bytes]) -> bytes:
    """A sample. Lines in plain ASCII tell nothing, and would crowd the others out."""
    sample, waiting = b"", b""
    for data in pieces:
        *lines, waiting = (waiting + data).split(b"\n")
        sample += b"".join(line + b"\n" for line in lines if not line.isascii())
        waiting = waiting[-_FEW_LETTERS:] if waiting.isascii() and not lines else waiting
        if len(sample) + len(waiting) > 2 * _TELLING_BYTES:
            break
    sample = sample[:-1] if waiting.isascii() else sample + waiting
    end = _SAFE_CUT.search(sample, _TELLING_BYTES)
    return sample[: end.start()] if end else sample


def guess_encoding(data: bytes, is_western: Callable[[str], bool] = lambda _: True) -> str | None:
    """The Latin code pages differ in a few letters. In a near tie, `is_western` decides."""
    from charset_normalizer import from_bytes

    sample = telling_lines([data])
    # The library needs a paragraph to tell these apart, and misreads most short headlines.
    if encoding := east_asian_encoding(sample):
        return encoding
    possible = [one for one in _OLD_ENCODINGS if b"\0" in sample or "utf_16" not in one]
    matches = from_bytes(sample, cp_isolation=possible, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        return None
    close = (match for match in matches if match.chaos <= best.chaos + _NEAR_TIE)
    western = any("cp1252" in one.could_be_from_charset and is_western(str(one)) for one in close)
    if best.multi_byte_usage >= 0.25 or not (western or best.encoding == "mac_roman"):
        return best.encoding
    # The library confuses these two, above all on English with curly quotes.
    is_mac = len(_USUAL_ON_A_MAC.findall(sample)) > len(_USUAL_ON_WINDOWS.findall(sample))
    return "mac_roman" if is_mac else "cp1252"
