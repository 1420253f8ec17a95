"""A page's picture, of bounded size, and whether there is anything in it."""

import math
from contextlib import closing

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

Pixels = NDArray[np.uint8]

_LONGEST_SIDE = 8000  # pixels
_INK_CONTRAST = 24  # grey levels; the grain of paper and the text on its back stay under it
_INK_SPOTS = 60  # of one square point each: two words have more, a page number or dust fewer


def render(page: pypdfium2.PdfPage, scale: float, most_pixels: float) -> Pixels:
    """Rows of RGB pixels, at `scale` pixels a point or as near to that as the bounds allow."""
    width, height = (max(side, 1.0) for side in page.get_size())
    scale = min(scale, math.sqrt(most_pixels / width / height), _LONGEST_SIDE / max(width, height))
    columns, rows = max(round(width * scale), 1), max(round(height * scale), 1)
    # Annotations are left out, as they are from the text layer: a highlight only hides letters.
    flags = raw.FPDF_REVERSE_BYTE_ORDER | raw.FPDF_RENDER_LIMITEDIMAGECACHE
    with closing(pypdfium2.PdfBitmap.new_native(columns, rows, raw.FPDFBitmap_BGR, True)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, columns, rows)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, columns, rows, 0, flags)
        return np.array(bitmap.to_numpy(), dtype=np.uint8)


def has_ink(page: pypdfium2.PdfPage) -> bool:
    """False for a page of one colour or the scan of an empty sheet, even with a page number."""
    pixels = render(page, 1.0, 1e6).astype(np.int16)
    rows, columns = pixels.shape[0] // 50, pixels.shape[1] // 50  # scanners darken a sheet's rim
    inner = pixels[rows : pixels.shape[0] - rows, columns : pixels.shape[1] - columns]
    # Letters have edges both ways, which a shadow, a fold or a rule has not.
    corner = inner[1:, 1:]
    across = np.abs(corner - inner[1:, :-1]) > _INK_CONTRAST
    down = np.abs(corner - inner[:-1, 1:]) > _INK_CONTRAST
    both = across & down
    return int(np.count_nonzero(both[..., 0] | both[..., 1] | both[..., 2])) >= _INK_SPOTS
