"""A document's bytes into text."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from esglean.encoding import guess_encoding, unicode_encoding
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
_LINE_END = re.compile(r"\r\r?\n|[\r\x85\u2028\u2029]")
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|\x00")
_WESTERN = frozenset("en fr de es it pt nl ca sv da no fi".split())


def read_decoded(path: Path, is_markup: bool) -> str:
    """With every line ended by a line feed."""
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise InputError(path, f"over the limit of {MAX_TEXT_BYTES >> 20} MB for text. Split it.")
    return decoded(path, path.read_bytes(), is_markup)


def decoded(path: Path, data: bytes, is_markup: bool) -> str:
    encoding = (
        unicode_encoding(data)
        or (is_markup and _declared(data))
        or guess_encoding(data, _is_western)
    )
    if not encoding:
        raise InputError(path, "the text's encoding is unknown. Save it as UTF-8.")
    return _LINE_END.sub("\n", _TERMINAL_CODES.sub("", data.decode(encoding, "replace")))


def _declared(data: bytes) -> str | None:
    if found := _DECLARED.search(data, 0, 4096):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(found[1].decode()).name
            if not name.startswith("utf"):  # it would have been found above
                data.decode(_WIDER.get(name, name))
                return _WIDER.get(name, name)
    return None


def _is_western(text: str) -> bool:
    language = RunningLanguage()
    language.feed(text)
    return language.code in _WESTERN
