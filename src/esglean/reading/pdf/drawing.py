"""Inside a worker: a page as a JPEG for people to look at."""

import io
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image

from esglean.errors import InputError
from esglean.progress import Progress
from esglean.reading.ocr.rendering import render
from esglean.reading.pdf.document import open_pdf

_PIXELS_A_POINT, _MOST_PIXELS = 2.6, 8e6  # small print stays sharp on a dense screen
_QUALITY = 85


def draw_page(path: Path, password: str | None, number: int, progress: Progress) -> bytes:
    """The JPEG's comment holds the page's width and height in points, as displayed."""
    with open_pdf(path, password) as document:
        try:
            with closing(document[number - 1]) as page:
                width, height = page.get_size()
                pixels = render(page, _PIXELS_A_POINT, _MOST_PIXELS)
        except pypdfium2.PdfiumError as error:
            problem = f"page {number} is damaged. Download the report again."
            raise InputError(path, problem) from error
    picture, size = io.BytesIO(), f"{max(width, 1):.2f} {max(height, 1):.2f}"
    # Subsampling would smear coloured letters.
    Image.fromarray(pixels).save(picture, "JPEG", quality=_QUALITY, subsampling=0, comment=size)
    return picture.getvalue()
