"""Reading a page from its picture. Nothing heavy is imported until a page needs it."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2

from esglean.extras import cure_for, install_command
from esglean.reading.ocr.rendering import has_ink
from esglean.reading.ocr.scan import Scan, ScannedLine, ScannedWord

if TYPE_CHECKING:
    from esglean.reading.ocr.networks import Networks

__all__ = [
    "OcrUnavailable",
    "Scan",
    "ScannedLine",
    "ScannedWord",
    "has_ink",
    "is_installed",
    "recognise",
]


class OcrUnavailable(Exception):
    """OCR cannot run here. The message gives the cause and the cure."""


def is_installed() -> bool:
    return _package_folder() is not None


def recognise(page: pypdfium2.PdfPage) -> Scan:
    networks = _networks()
    from esglean.reading.ocr.pipeline import scan_page

    return scan_page(page, networks)


def _package_folder() -> Path | None:
    spec = find_spec("rapidocr")
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def _networks() -> "Networks":
    folder = _package_folder()
    if folder is None:
        raise OcrUnavailable(f"OCR is not installed. {cure_for('ocr')}")
    try:
        import PIL.Image  # noqa: F401

        from esglean.reading.ocr.networks import load_networks
    except ImportError as error:
        raise OcrUnavailable(
            f"OCR needs a package that does not load ({error}). {cure_for('ocr')}"
        ) from error
    try:
        return load_networks(folder / "models")
    except MemoryError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise OcrUnavailable(
            f"the OCR models in {folder / 'models'} are missing or damaged, or rapidocr has "
            f"another version. Restore them with: {install_command('ocr')} "
            "--force-reinstall --no-deps"
        ) from error
