"""Noticing damage inside a PDF. PDFium gives what it could unpack of a stream, and says nothing."""

import base64
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from esglean.reading.pdf.page_tree import object_number, objects_in, packed_objects, pages_using
from esglean.reading.pdf.syntax import Stretch, read_at, stretches

_DEFLATED = re.compile(rb"/Filter\s*+\[?\s*(/ASCII85Decode\s*)?/FlateDecode")
_ENCRYPTED = re.compile(rb"/Encrypt\s*(?:\d|<<)")
# Pictures, font programs, attachments, metadata, shadings, tables of offsets, colour profiles.
_NOT_TEXT = re.compile(
    rb"/(?:Subtype\s*/(?:Image|Type1C|CIDFontType0C|OpenType|XML)|Length1|EmbeddedFile"
    rb"|FunctionType|ShadingType|Type\s*/XRef|N\s+[134]\b)"
)
_HOLDS_TEXT = re.compile(rb"/Subtype\s*/Form|/ObjStm")  # their resources may name the above
_MOST_BYTES = 16 * 2**20  # the rest of a larger stream is taken on trust
_MOST_IN_ALL = 2**29  # and so is the rest of the file, once this much has been unpacked


def damaged_pages(path: Path) -> tuple[int, ...] | None:
    """The pages that use a compressed stream which may hold text and fails to unpack.

    None if there is no such stream, and () if its pages cannot be told. Encrypted files pass.
    """
    with path.open("rb") as file:
        damaged, unpacked = set(), 0
        for stretch in stretches(file):
            if _ENCRYPTED.search(stretch.text):
                return None
            content = _unpacked(file, stretch) if unpacked < _MOST_IN_ALL else b""
            if stretch.length is None or content is None:
                damaged.add(object_number(stretch.text))
            unpacked += len(content or b"")
        return pages_using(damaged, dict(_objects(file))) if damaged else None


def _objects(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    unpacked = 0
    for stretch in stretches(file):
        yield from objects_in(stretch.text)
        if b"/ObjStm" in stretch.header and unpacked < _MOST_IN_ALL:
            content = _unpacked(file, stretch) or b""
            unpacked += len(content)
            yield from packed_objects(stretch.header, content)


def _unpacked(file: BinaryIO, stream: Stretch) -> bytes | None:
    """None if it is damaged, and empty if it is of no concern."""
    header, length = stream.header, stream.length or 0
    filters = _DEFLATED.search(header)
    if not filters or length > _MOST_BYTES:
        return b""
    if _NOT_TEXT.search(header) and not _HOLDS_TEXT.search(header):
        return b""
    packed, inflater = read_at(file, stream.start, length), zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        if filters[1]:
            packed = base64.a85decode(packed.partition(b"~>")[0])
        content = inflater.decompress(packed[2:], _MOST_BYTES)
    except (zlib.error, ValueError):
        return None
    if len(content) in (0, _MOST_BYTES):
        return content
    # Some writers cut the checksum short, so only the bytes that are there must agree.
    checksum = inflater.unused_data[:4].rstrip(b"\r\n")
    is_whole = inflater.eof and zlib.adler32(content).to_bytes(4).startswith(checksum)
    return content if is_whole else None
