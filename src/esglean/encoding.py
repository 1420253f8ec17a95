"""Telling the encoding of a user's text."""

import json
import re
from collections.abc import Callable

_OLD_ENCODINGS = """cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 koi8_r mac_roman gb18030
    cp950 big5hkscs cp932 euc_jp cp949 utf_16_le utf_16_be""".split()
_USUAL_ON_A_MAC = re.compile(rb"[\x87\x88\x8a\x8d-\x90\x9f]|[a-z ][\xd0-\xd5](?![A-Z]{2})")
_USUAL_ON_WINDOWS = re.compile(rb"[\x91-\x97\xe0-\xfc]")
_NEAR_TIE = 0.05
_TELLING_BYTES = 2**18


def unicode_encoding(data: bytes) -> str | None:
    """Which of Unicode's encodings it has, damaged or not. None if it has an older one."""
    encoding = json.detect_encoding(data)  # by the byte-order mark, else by where zeros stand
    if encoding != "utf-8":
        return encoding
    # Other encodings rarely pass for UTF-8, so a few bad bytes among good ones are damage.
    text = data.decode(errors="ignore")
    bad, good = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return encoding if good >= 2 * bad else None


def guess_encoding(data: bytes, is_western: Callable[[str], bool] = lambda _: True) -> str | None:
    """The Latin code pages differ in a few letters. In a near tie, `is_western` decides."""
    from charset_normalizer import from_bytes

    # Lines in plain ASCII tell nothing, and would crowd the others out of the sample.
    telling = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    end = telling.find(b"\n", _TELLING_BYTES)
    sample = telling if end < 0 else telling[:end]
    matches = from_bytes(sample, cp_isolation=_OLD_ENCODINGS, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        return None
    close = (match for match in matches if match.chaos <= best.chaos + _NEAR_TIE)
    western = any("cp1252" in one.could_be_from_charset and is_western(str(one)) for one in close)
    if best.multi_byte_usage >= 0.25 or not (western or best.encoding == "mac_roman"):
        return best.encoding
    # The library confuses these two, above all on English with curly quotes.
    is_mac = len(_USUAL_ON_A_MAC.findall(sample)) > len(_USUAL_ON_WINDOWS.findall(sample))
    return "mac_roman" if is_mac else "cp1252"
