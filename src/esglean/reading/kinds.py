"""Telling what a file is from its content."""

import json
import re
from pathlib import Path
from typing import Literal

from esglean.errors import InputError
from esglean.reading.refusals import binary_refusal, office_refusal, zip_refusal
from esglean.storage import open_input

Kind = Literal["pdf", "word", "html", "markdown", "text", "units"]

UNIT_LISTS = (".jsonl", ".ndjson", ".jsonl.gz")
_HEAD = 2**16
_PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?[\s\0]*%PDF-\d\.\d[ \t]*(?:[\r\n%]|\d+ \d+ obj|\Z)")
_PDF_BODY = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n](?s:.{0,2000}?)\d+ \d+ obj\b")
_PREAMBLE = r"\s*+(?:(?:<\?xml[^>]*+>|<!--(?s:.*?)-->)\s*+)*+"
_PAGE = re.compile(
    rf"{_PREAMBLE}<(?:!doctype\s+html|(?:\w+:)?html|head|body|meta|title|script|style|link)[\s>]"
    r"|\s*<(?:sec-)?document>(?s:.*?)<html|(?:HTTP/|Warning|Notice)(?s:.{0,2000}?)<html",
    re.I,
)
_FRAGMENT = re.compile(
    r"<(?:div|p|h[1-6]|table|ul|ol|span|font|center|section|article|main|nav|br|pre|b|a)[\s>/]",
    re.I,
)
_XML = re.compile(rf"\s*<\?xml|{_PREAMBLE}<([\w:.-]++)[^<>]*>\s*<[\w?]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_UNIT = re.compile(r'\s*(?:\[\s*)?\{[^{}]*?"text"\s*:')
_SURE_MARKDOWN = re.compile(
    r"^#{1,6} +[^\sa-z](?:(?!  ).)*$|\A---\n[\w-]+:|^```|^ *+\|? *+:?-{3,}:? *\|[-:| ]*$"
    r"|\*\*\w[^*\n]{0,200}\*\*|\]\((?:https?:|#|\.{0,2}/)",
    re.M,
)
_ERROR_WORDS = re.compile(
    r"\b(?:[45]0\d|error|denied|forbidden|not found|unauthori[sz]ed|expired|unavailable)\b", re.I
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_NOT_A_PDF = "not a PDF, or a damaged one. Download or save it again."
_FAILED = "not a PDF: the download probably failed. Download the report again."


def kind_of(path: Path) -> Kind:
    """Raises `InputError` for what cannot be read, and names what it is."""
    with open_input(path) as file:
        head = file.read(_HEAD)
    name = path.name.lower()
    if _is_pdf(head, name):
        return "pdf"
    if head.startswith(b"PK\x03\x04") or head.startswith(b"PK\x05\x06"):
        if problem := zip_refusal(path):
            raise InputError(path, problem)
        return "word"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(path, office_refusal(path))
    if name.endswith(UNIT_LISTS):
        return "units"
    if problem := binary_refusal(head):
        raise InputError(path, problem)
    return _kind_of_text(path, sketch(head))


def sketch(head: bytes) -> str:
    """Enough of the text to see its markup, before its encoding is known."""
    encoding = json.detect_encoding(head)
    if encoding.endswith(("-be", "-le")) and head.count(0) < len(head) / 20:
        encoding = "utf-8"  # binary data that happens to start with a zero
    return re.sub(r"\r\n?", "\n", head.decode(encoding, "replace"))


def _is_pdf(head: bytes, name: str) -> bool:
    """Servers put junk before the header, but a text may also just speak of one."""
    if _PDF_START.match(head):
        return True
    start = head.find(b"%PDF-", 0, 1024)
    has_body = start >= 0 and _PDF_BODY.match(head, start) is not None
    return has_body and (name.endswith(".pdf") or b"endobj" in head or b"stream" in head)


def _kind_of_text(path: Path, text: str) -> Kind:
    suffix = path.suffix.lower()
    is_named_pdf = suffix == ".pdf"
    bare = text.rstrip("\0\x1a")
    if not bare or len(_CONTROL.findall(bare)) > max(len(bare) / 50, 1):
        other = "not a report: its content is binary, of no known type. Save the report as a PDF."
        raise InputError(path, _NOT_A_PDF if is_named_pdf else other)
    is_markdown = suffix in (".md", ".markdown") or _SURE_MARKDOWN.search(text) is not None
    tags = len(_FRAGMENT.findall(text))
    starts_with_tag = text.lstrip().startswith("<")
    is_fragment = tags > 0 and (starts_with_tag or tags > text.count("\n") / 2 + 2)
    if _PAGE.match(text) or (is_fragment and not is_markdown) or (tags and "htm" in suffix):
        if is_named_pdf:
            raise InputError(path, f"a web page, {_FAILED}")
        return "html"
    if _UNIT.match(text) and not is_named_pdf:
        return "units"
    if data := "JSON" if _JSON.match(text) else "XML" if _XML.match(text) and not tags else "":
        other = "not a report. Name the report itself, as PDF, Word, HTML or text."
        raise InputError(path, f"{data} data, {_FAILED if is_named_pdf else other}")
    if is_named_pdf and _is_no_report(text):
        raise InputError(path, _NOT_A_PDF)
    return "markdown" if is_markdown else "text"


def _is_no_report(text: str) -> bool:
    """A server's message, or what is left of a PDF that has lost its head."""
    is_one_line = "\n" not in text.strip() and len(text) < 200
    is_message = len(text) < 1000 and _ERROR_WORDS.search(text) is not None
    is_stub = text.startswith(("%", "version https://git-lfs", "JVBERi0"))
    return is_one_line or is_message or is_stub or "endobj" in text or "endstream" in text
