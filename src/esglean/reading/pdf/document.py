"""Opening a PDF in PDFium, or saying why it cannot or may not be opened."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw

from esglean.errors import InputError, PasswordError
from esglean.reading import limits

_PDFIUM = threading.Lock()  # PDFium may never be called from two threads at once
_TAIL_BYTES = 2**16
_BYTES_A_HANDLE, _PAGES_A_HANDLE = 32 * 2**20, 200
_DAMAGED = "the PDF is damaged or has no pages. Download or save it again."
_PROBLEMS = {
    raw.FPDF_ERR_FILE: "the PDF cannot be opened. Copy it to a short path on this machine.",
    raw.FPDF_ERR_SECURITY: "the PDF has a protection that is not supported. Print it to a new PDF.",
}


@contextmanager
def open_pdf(path: Path, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    """For reading. Memory stays flat however large the file, if each page is closed after use."""
    with _opened(_Forgetful, path, password) as document:
        yield document


@contextmanager
def open_pdf_to_edit(path: Path, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    """Changes to its pages last until it is saved."""
    with _opened(_Document, path, password) as document:
        yield document


@contextmanager
def _opened(kind: type, path: Path, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    if (size := path.stat().st_size) > limits.MAX_PDF_BYTES:
        sizes = f"{size / 2**20:,.0f} MB, and the limit is {limits.MAX_PDF_BYTES / 2**20:,.0f} MB"
        raise InputError(path, f"the PDF has {sizes}. Split it, or compress its pictures.")
    if _is_cut_off(path, size):
        raise InputError(path, "the PDF is cut off: its end is missing. Download it again.")
    with _PDFIUM, closing(kind(path, password)) as document:
        if len(document) > limits.MAX_PAGES:
            counts = f"{len(document):,} pages, and the limit is {limits.MAX_PAGES:,}"
            raise InputError(path, f"the PDF has {counts}. Split it into parts.")
        yield document


def _is_cut_off(path: Path, size: int) -> bool:
    """PDFium opens some cut-off files, and then silently gives blank pages."""
    with path.open("rb") as file:
        for end in range(size, 0, -_TAIL_BYTES):
            file.seek(max(end - _TAIL_BYTES, 0))
            part = file.read(min(end, _TAIL_BYTES) + len(b"startxref"))
            finish, last_object = part.rfind(b"startxref"), part.rfind(b" obj")
            if max(finish, last_object) >= 0:
                return last_object > finish
    return True


def _load(path: Path, password: str | None) -> Any:
    """Not by pypdfium2, which leaves a file without pages open and gives it the last error of an
    earlier file, and which takes only names and passwords that are valid Unicode."""
    # A password meant for another file of the run must not lock out one that needs none.
    for attempt in dict.fromkeys([password or None, None]):
        secret = attempt and attempt.encode(errors="surrogateescape")
        if handle := raw.FPDF_LoadDocument(os.fsencode(path.absolute()), secret):
            if raw.FPDF_GetPageCount(handle) > 0:
                return handle
            raw.FPDF_CloseDocument(handle)
            raise InputError(path, _DAMAGED)
        if (code := raw.FPDF_GetLastError()) != raw.FPDF_ERR_PASSWORD:
            raise InputError(path, _PROBLEMS.get(code, _DAMAGED))
    cause = "the password is wrong" if password else "the PDF is protected by a password"
    raise PasswordError(path, f"{cause}. Give the right one with --password.")


class _Document(pypdfium2.PdfDocument):  # type: ignore[misc]
    def __init__(self, path: Path, password: str | None) -> None:
        super().__init__(_load(path, password))

    def get_page(self, index: int) -> pypdfium2.PdfPage:
        page = super().get_page(index)
        if not all(map(math.isfinite, page.get_size())):
            page.close()
            raise pypdfium2.PdfiumError("The page's size is out of range.")
        return page


class _Forgetful(_Document):
    """PDFium keeps the fonts and pictures of each page that it loads until the file is closed.
    So the pages of a large file come from further handles, which are closed in turn."""

    def __init__(self, path: Path, password: str | None) -> None:
        self._lenders: list[tuple[pypdfium2.PdfDocument, list[pypdfium2.PdfPage]]] = []
        self._reopen, self._size = partial(_Document, path, password), path.stat().st_size
        super().__init__(path, password)

    def get_page(self, index: int) -> pypdfium2.PdfPage:
        share = min(len(self) * _BYTES_A_HANDLE / self._size, _PAGES_A_HANDLE)
        if len(self) <= 2 * share:
            return super().get_page(index)
        if not self._lenders or len(self._lenders[-1][1]) >= share:
            for lender, pages in self._lenders:
                if not any(page.raw for page in pages):  # all closed
                    lender.close()
            self._lenders = [*(one for one in self._lenders if one[0].raw), (self._reopen(), [])]
        lender, pages = self._lenders[-1]
        pages.append(lender.get_page(index))
        return pages[-1]

    def close(self) -> None:
        for lender, _ in self._lenders:
            lender.close()
        super().close()
