"""A document's bytes into text."""

import codecs
import json
import re
from contextlib import suppress
from pathlib import Path

from esglean.errors import InputError
from esglean.reading.language import RunningLanguage
from esglean.reading.limits import MAX_TEXT_BYTES

_DECLARED = re.compile(
    rb"<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding) ?= ?[\"']?([\w-]+)", re.I
)
# Files that name the narrow character set use the wide one, as browsers assume.
_WIDER = {
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_COMMON = """cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 koi8_r mac_roman gb18030 cp950
    big5hkscs cp932 euc_jp cp949 utf_16_le utf_16_be""".split()
_LINE_END = re.compile(r"\r\r?\n|[\r\x85\u2028\u2029]")
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|\x00")
_NEAR_TIE = 0.05
_WESTERN = frozenset("en fr de es it pt nl ca sv da no fi".split())


def read_decoded(path: Path, is_markup: bool) -> str:
    """With every line ended by a line feed."""
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise InputError(path, f"over the limit of {MAX_TEXT_BYTES >> 20} MB for text. Split it.")
    data = path.read_bytes()
    encoding = _unicode(data) or (is_markup and _declared(data)) or _detected(data)
    if not encoding:
        raise InputError(path, "the text's encoding is unknown. Save it as UTF-8.")
    return _LINE_END.sub("\n", _TERMINAL_CODES.sub("", data.decode(encoding, "replace")))


def _unicode(data: bytes) -> str | None:
    encoding = json.detect_encoding(data)  # by the byte-order mark, else by where zeros stand
    if encoding != "utf-8":
        return encoding
    # Other encodings rarely pass for UTF-8, so a few bad bytes among good ones are damage.
    text = data.decode(errors="ignore")
    bad, good = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return encoding if good >= 2 * bad else None


def _declared(data: bytes) -> str | None:
    if found := _DECLARED.search(data, 0, 4096):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(found[1].decode()).name
            if not name.startswith("utf"):  # it would have been found above
                data.decode(_WIDER.get(name, name))
                return _WIDER.get(name, name)
    return None


def _detected(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Lines in plain ASCII tell nothing, and would crowd the others out of the sample.
    telling = b"\n".join(line for line in data.split(b"\n") if not line.isascii())
    matches = from_bytes(telling, cp_isolation=_COMMON, preemptive_behaviour=False)
    best = matches.best()
    if best is None:
        return None
    # The Latin code pages differ in a few letters, so the language settles a near tie.
    for match in matches:
        if "cp1252" in match.could_be_from_charset and match.chaos <= best.chaos + _NEAR_TIE:
            language = RunningLanguage()
            language.feed(str(match))
            if language.code in _WESTERN and best.multi_byte_usage < 0.25:
                return "cp1252"
    return best.encoding
