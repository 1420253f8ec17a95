"""What a page shows apart from its text."""

from contextlib import closing

import numpy as np
import pypdfium2
from pypdfium2 import raw

# A background and a few rules.
_MOST_PLAIN_SHAPES, _MOST_PLAIN_SEGMENTS = 5, 20
_FEWEST_SCAN_PIXELS, _THUMBNAIL = 500, 60


def picture_share(page: pypdfium2.PdfPage) -> float:
    """Forms count too, since a scan that was stamped or merged is often wrapped in one."""
    kinds = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)
    boxes = [picture.get_bounds() for picture in page.get_objects(kinds, max_depth=1)]
    width, height = page.get_size()
    return float(sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in boxes) / max(width * height, 1))


def may_show_text(page: pypdfium2.PdfPage) -> bool:
    """As a scan, or as letters that were turned into shapes."""
    if raw.FPDFPage_CountObjects(page.raw) > _MOST_PLAIN_SHAPES or picture_share(page) > 0:
        return True
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)
    return any(raw.FPDFPath_CountSegments(path.raw) > _MOST_PLAIN_SEGMENTS for path in paths)


def looks_like_paper(page: pypdfium2.PdfPage) -> bool:
    """Whether it is mostly light and grey, as a scan is and a photograph is not."""
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=3)
    if not any(min(image.get_px_size()) >= _FEWEST_SCAN_PIXELS for image in images):
        return False
    with closing(page.render(scale=_THUMBNAIL / max(*page.get_size(), 1))) as bitmap:
        pixels = bitmap.to_numpy()[:, :, :3]
        is_paper = (pixels.min(axis=2) > 190) & (np.ptp(pixels, axis=2) < 30)
        return bool(is_paper.mean() > 0.7)
