"""Opening a PDF in PDFium, or saying why it cannot be opened."""

import mmap
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from esglean.errors import InputError

_PDFIUM = threading.Lock()  # PDFium may never be called from two threads at once


@contextmanager
def open_pdf(path: Path, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    if _is_cut_off(path):
        raise InputError(path, "the PDF is cut off: its end is missing. Download it again.")
    with _PDFIUM, closing(_load(path, password)) as document:
        yield document


def _is_cut_off(path: Path) -> bool:
    """PDFium opens some cut-off files, and then silently gives blank pages."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = data.rfind(b"startxref")
        return end < 0 or data.find(b" obj", end) >= 0


def _load(path: Path, password: str | None) -> pypdfium2.PdfDocument:
    # A password meant for another file of the run must not lock out one that needs none.
    for attempt in dict.fromkeys([password or None, None]):
        try:
            return pypdfium2.PdfDocument(path.absolute(), password=attempt)  # it expands ~
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                problem = "the PDF has a protection that is not supported. Print it to a new PDF."
                raise InputError(path, problem) from error
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                problem = "the PDF is damaged or has no pages. Download or save it again."
                raise InputError(path, problem) from error
    cause = "the password is wrong" if password else "the PDF is protected by a password"
    raise InputError(path, f"{cause}. Give the right one with --password.")
