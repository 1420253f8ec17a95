"""The parts inside a Word file, opened within limits."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from esglean.errors import InputError
from esglean.reading.limits import MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES

Element = Any  # lxml has no type stubs of its own

_SAFELY = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
}
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, KeyError, UnicodeError)
_USED = ("styles", "numbering", "footnotes", "endnotes")


def name_of(element: Element) -> str:
    """Without its namespace, which differs between strict and ordinary files."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str = "val") -> str:
    return str(element.get(element.tag.rpartition("}")[0] + "}" + name, ""))


def settings_of(properties: Element | None) -> dict[str, Element]:
    return {} if properties is None else {name_of(child): child for child in properties}


def is_on(setting: Element | None) -> bool:
    return setting is not None and attribute(setting) not in ("0", "false", "off", "none")


def number(setting: Element | None, name: str = "val", default: int = 0) -> int:
    written = "" if setting is None else attribute(setting, name)
    return int(written) if written.isdecimal() and len(written) < 10 else default


class Package:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path, self._archive = path, archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._main = self._related("").get("officeDocument", "word/document.xml")
        self._parts = self._related(self._main)
        self._check_size(self._main, *(self._parts.get(kind, "") for kind in _USED))

    def part(self, kind: str) -> Element:
        """An empty element where the file has no such part."""
        return self._parsed(self._parts.get(kind, ""))

    def body(self) -> Iterator[tuple[Element, float]]:
        """What the body holds, one element in memory at a time, with the share read so far."""
        entry = self._archive.getinfo(self._names[self._main])
        tags = ("{*}p", "{*}tbl", "{*}sdt", "{*}sectPr", "{*}body")
        with self._archive.open(entry) as stream:
            for _, element in etree.iterparse(stream, tag=tags, **_SAFELY):
                body = element if name_of(element) == "body" else element.getparent()
                if body is None or name_of(body) != "body":
                    continue
                finished = len(body) if body is element else body.index(element) + 1
                for child in body[:finished]:
                    yield child, stream.tell() / entry.file_size
                    child.clear()
                del body[: finished - 1]  # the parser still holds the last

    def _related(self, source: str) -> dict[str, str]:
        folder, name = posixpath.split(source)
        links = self._parsed(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Type", "").rpartition("/")[2]: posixpath.normpath(
                posixpath.join("/", folder, link.get("Target", ""))
            )[1:].lower()
            for link in links.iterfind("{*}Relationship")
            if link.get("TargetMode") != "External"
        }

    def _parsed(self, name: str) -> Element:
        if name not in self._names:
            return etree.Element("none")
        self._check_size(name)
        with self._archive.open(self._names[name]) as stream:
            return etree.parse(stream, etree.XMLParser(**_SAFELY)).getroot()

    def _check_size(self, *names: str) -> None:
        """The stated size can be trusted, since zipfile reads no further."""
        entries = [self._archive.getinfo(self._names[n]) for n in names if n in self._names]
        if sum(entry.file_size for entry in entries) > MAX_TEXT_BYTES:
            limit = f"the limit of {MAX_TEXT_BYTES >> 20} MB"
            raise InputError(self._path, f"unpacked, its text is over {limit}. Split the document.")


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        limit = f"the limit of {MAX_DOCUMENT_BYTES >> 20:,} MB for a Word file"
        raise InputError(path, f"over {limit}. Compress its pictures, or split it.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield Package(path, archive)
    # A damaged entry may also claim encryption, an unknown compression or an impossible place.
    except (*_DAMAGE, RuntimeError, OSError) as error:
        problem = "the Word file is cut off or damaged. Download or save it again."
        raise InputError(path, problem) from error
