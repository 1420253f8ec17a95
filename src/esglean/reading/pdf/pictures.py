"""How much of a page its pictures cover."""

import pypdfium2
from pypdfium2 import raw


def picture_share(page: pypdfium2.PdfPage) -> float:
    """Forms count too, since a scan that was stamped or merged is often wrapped in one."""
    kinds = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
    boxes = [picture.get_bounds() for picture in page.get_objects(kinds, max_depth=1)]
    width, height = page.get_size()
    return float(sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in boxes) / max(width * height, 1))
