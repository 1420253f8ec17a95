"""What was typed into a PDF's form. It is not in the text layer, so it is not read."""

import pypdfium2
from pypdfium2 import raw

_LEAST_BYTES = 2 * 20  # of UTF-16. A search box or a date is no loss


def has_answers(page: pypdfium2.PdfPage) -> bool:
    if page.pdf.get_formtype() == raw.FORMTYPE_NONE:
        return False
    return any(_is_answer(page, index) for index in range(raw.FPDFPage_GetAnnotCount(page)))


def _is_answer(page: pypdfium2.PdfPage, index: int) -> bool:
    annotation = raw.FPDFPage_GetAnnot(page, index)
    try:
        return bool(
            raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
            and raw.FPDFAnnot_GetValueType(annotation, b"V") == raw.FPDF_OBJECT_STRING
            and raw.FPDFAnnot_GetStringValue(annotation, b"V", None, 0) > _LEAST_BYTES
        )
    finally:
        raw.FPDFPage_CloseAnnot(annotation)
