"""Text to token ids. A large vocabulary is loaded in full only for a text that needs all of it.

The multilingual one takes 280 MB and over a second, and most of it serves scripts that few reports
use. A piece that a text cannot contain changes nothing, so the ids are the same either way.
"""

import json
import re
from functools import cached_property
from pathlib import Path

from tokenizers import Tokenizer

# Its first line has each piece's id in the full vocabulary, and its second the small tokenizer.
SMALL_FILE = "tokenizer-small.jsonl"

_LARGE_BYTES = 2**22
# From Greek to Khmer, and Korean. One letter alone is common anywhere, as in "μg".
_RARE = re.compile("[\u0370-\u1dff\uac00-\ud7af]{2}")


class Tokeniser:
    def __init__(self, file: Path) -> None:
        # Read now, since the cache may be deleted while this runs.
        self._description, self._ids = file.read_bytes(), list[int]()
        if (small := file.with_name(SMALL_FILE)).exists():
            ids, _, description = small.read_text(encoding="utf-8").partition("\n")
            self._ids, self._first = json.loads(ids), _loaded(description)
        else:
            self._first = self.full
        self.markers: list[int] = self._first.encode("").ids

    @cached_property
    def full(self) -> Tokenizer:
        return _loaded(self._description.decode())

    def ids(self, text: str) -> list[int]:
        if self._ids and (text.isascii() or not _RARE.search(self._normalised(text))):
            return list(map(self._ids.__getitem__, _ids(self._first, text)))
        return _ids(self.full, text)

    def _normalised(self, text: str) -> str:
        normaliser = self._first.normalizer
        return str(normaliser.normalize_str(text)) if normaliser else text


def smaller(description: bytes) -> bytes | None:
    """The content of `SMALL_FILE`, if this tokenizer is of a kind and a size to gain from one."""
    if len(description) < _LARGE_BYTES:
        return None
    whole = json.loads(description)
    model, splitter = whole["model"], json.dumps(whole["pre_tokenizer"])
    if model["type"] != "Unigram" or model.get("byte_fallback") or "ByteLevel" in splitter:
        return None
    if not all(token["special"] for token in whole["added_tokens"]):
        return None
    # An unknown character is scored by the lowest piece, and markers keep their ids.
    pieces, lowest = model["vocab"], min(score for _, score in model["vocab"])
    last_marker = max(model["unk_id"] or 0, *_loaded(description.decode()).encode("").ids, 0)
    ids = [
        id
        for id, (piece, score) in enumerate(pieces)
        if id <= last_marker or score == lowest or not _RARE.search(piece)
    ]
    small = whole | {"added_tokens": [], "model": model | {"vocab": [pieces[id] for id in ids]}}
    return f"{json.dumps(ids)}\n{json.dumps(small)}".encode()


def _loaded(description: str) -> Tokenizer:
    tokenizer = Tokenizer.from_str(description)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # a printed "[SEP]" is text, not a marker
    return tokenizer


def _ids(tokenizer: Tokenizer, text: str) -> list[int]:
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return ids
