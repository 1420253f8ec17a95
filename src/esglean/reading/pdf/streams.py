"""Noticing damage inside a PDF. PDFium gives what it could unpack of a stream, and says nothing."""

import base64
import mmap
import re
import zlib
from pathlib import Path

_STREAM = re.compile(rb">>\s*stream\r?\n")
_DEFLATED = re.compile(rb"/Filter\s*\[?\s*(/ASCII85Decode\s*)?/FlateDecode")
_NOT_TEXT = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
_MOST_UNPACKED = 16 * 2**20  # the rest of a larger stream is taken on trust


def has_damaged_streams(path: Path) -> bool:
    """Whether a compressed stream that may hold text fails to unpack. Encrypted files pass."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data.find(b"/Encrypt") >= 0:
            return False
        end = 0
        while stream := _STREAM.search(data, end):
            header = data[max(data.rfind(b" obj", end, stream.start()), end) : stream.start()]
            end = data.find(b"endstream", stream.end())
            if end < 0:
                return True
            filters = None if _NOT_TEXT.search(header) else _DEFLATED.search(header)
            if filters and not _unpacks(data[stream.end() : end], in_ascii=bool(filters[1])):
                return True
    return False


def _unpacks(packed: bytes, in_ascii: bool) -> bool:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        if in_ascii:
            packed = base64.a85decode(packed.partition(b"~>")[0])
        content = inflater.decompress(packed[2:], _MOST_UNPACKED)
    except (zlib.error, ValueError):
        return False
    if len(content) in (0, _MOST_UNPACKED):
        return True
    # Some writers cut the checksum short, so only the bytes that are there must agree.
    checksum = inflater.unused_data[:4].rstrip(b"\r\n")
    return inflater.eof and zlib.adler32(content).to_bytes(4).startswith(checksum)
