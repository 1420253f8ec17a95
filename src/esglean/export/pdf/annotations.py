"""In a worker: adding highlights and underlines to a PDF, and saving it under another name."""

import ctypes
import logging
import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw

from esglean.errors import InputError, OutputError
from esglean.export.pdf.highlights import Colour, Highlight
from esglean.export.pdf.quads import Point, Quads
from esglean.progress import Progress, tracked
from esglean.reading.pdf.document import open_pdf_to_edit
from esglean.storage import open_input, sha256_of

log = logging.getLogger(__name__)

_BYTES_A_STEP = 2**24
_UNDERLINE_WIDTH = 1.2


def write_copy(
    source: Path,
    sha256: str,
    password: str | None,
    highlights: Sequence[Highlight],
    target: Path,
    progress: Progress,
) -> None:
    """The copy keeps the source's passwords and permissions."""
    with open_input(source) as file:
        is_pdf = b"%PDF-" in file.read(1024)
    if sha256_of(source) != sha256:
        raise InputError(source, "it has changed since it was analysed. Analyse it again.")
    if not is_pdf:
        raise InputError(source, "not a PDF, so it cannot be highlighted. Use --format html.")
    by_page = defaultdict(list)
    for highlight in highlights:
        by_page[highlight.page].append(highlight)
    try:
        if not highlights:
            shutil.copyfile(source, target)
            return
        with open_pdf_to_edit(source, password) as document:
            for number in tracked(sorted(by_page), len(by_page), "Highlighting", progress):
                with closing(document[number - 1]) as page:
                    _highlight_page(page, by_page[number])
            _save(document, target, progress)
            if raw.FPDF_GetSignatureCount(document) > 0:
                log.warning("%s: its digital signature does not hold for the copy.", source)
    except OSError as error:
        raise OutputError(error.strerror) from error


def _highlight_page(page: pypdfium2.PdfPage, highlights: Sequence[Highlight]) -> None:
    with closing(page.get_textpage()) as text_page:
        quads = Quads(page, text_page)
        for highlight in highlights:
            subtype = (
                raw.FPDF_ANNOT_UNDERLINE if highlight.is_underline else raw.FPDF_ANNOT_HIGHLIGHT
            )
            annotation = raw.FPDFPage_CreateAnnot(page, subtype)
            try:
                _describe(annotation, highlight, quads)
            finally:
                raw.FPDFPage_CloseAnnot(annotation)
    # PDFium gives each highlight its appearance stream when it first draws the page, and only
    # so with the Multiply blend that leaves text black. One pixel beside the page is enough.
    with closing(pypdfium2.PdfBitmap.new_native(1, 1, raw.FPDFBitmap_BGRx)) as bitmap:
        raw.FPDF_RenderPageBitmap(bitmap, page, 1000, 1000, 100, 100, 0, raw.FPDF_ANNOT)


def _describe(annotation: Any, highlight: Highlight, quads: Quads) -> None:
    corners = [quads.of(box) for box in highlight.boxes]
    for quad in corners:
        points = raw.FS_QUADPOINTSF(*(value for point in quad for value in point))
        raw.FPDFAnnot_AppendAttachmentPoints(annotation, points)
    xs, ys = zip(*(point for quad in corners for point in quad), strict=True)
    margin = _UNDERLINE_WIDTH if highlight.is_underline else 0
    bounds = raw.FS_RECTF(min(xs) - margin, max(ys) + margin, max(xs) + margin, min(ys) - margin)
    raw.FPDFAnnot_SetRect(annotation, bounds)
    raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *highlight.colour, 255)
    raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_PRINT)
    texts = {b"T": "esglean", b"NM": highlight.name, b"Subj": highlight.subject}
    for key, text in (texts | {b"Contents": highlight.note}).items():
        raw.FPDFAnnot_SetStringValue(annotation, key, _wide(text))
    if highlight.is_underline:
        drawing = _wide(_underlines(corners, highlight.colour))
        raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, drawing)


def _underlines(corners: Sequence[Sequence[Point]], colour: Colour) -> str:
    """PDFium's own appearance would run across the end of turned text, not under it."""
    pen = " ".join(f"{part / 255:.3f}" for part in colour)
    lines = (f"{x0:.2f} {y0:.2f} m {x1:.2f} {y1:.2f} l" for _, _, (x0, y0), (x1, y1) in corners)
    return f"{pen} RG {_UNDERLINE_WIDTH} w {' '.join(lines)} S"


def _wide(text: str) -> Any:
    buffer = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
    return ctypes.cast(buffer, raw.FPDF_WIDESTRING)


def _save(document: pypdfium2.PdfDocument, target: Path, progress: Progress) -> None:
    """Not `document.save`, which would lose the error of a full disk inside its callback."""
    errors: list[OSError] = []
    steps = 0

    def write_block(_: object, data: int, size: int) -> bool:
        nonlocal steps
        try:
            file.write(ctypes.string_at(data, size))
        except OSError as error:
            errors.append(error)
        if file.tell() > (steps + 1) * _BYTES_A_STEP:
            steps += 1
            progress("Saving", steps, steps)  # a sign of life: the whole is not known
        return not errors

    writer = raw.FPDF_FILEWRITE(version=1)
    writer.WriteBlock = type(writer.WriteBlock)(write_block)
    with target.open("wb") as file:
        is_saved = raw.FPDF_SaveAsCopy(document, writer, raw.FPDF_NO_INCREMENTAL)
    if errors:
        raise errors[0]
    if not is_saved:
        raise OutputError("PDFium could not save it")
