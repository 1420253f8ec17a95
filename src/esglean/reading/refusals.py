"""Files that are no report that can be read: what each is, and what to do about it."""

import mmap
import re
import zipfile
from pathlib import Path

_AS_PDF = "Save it as a PDF."
_ARCHIVE = "Unpack it, and name the reports inside."
_SIGNATURES = (
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0{4}|....ftyp(?:hei|avi)",
        "a picture. Save or print it as a PDF, whose pages can be read by OCR.",
    ),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
        f"an archive. {_ARCHIVE}",
    ),
    (rb"\{\\rtf", "a Rich Text file. Save it as .docx or as a PDF."),
    (rb"%!PS", f"a PostScript file. {_AS_PDF}"),
    (
        rb"(?:From: <Saved by|MIME-Version:).{0,1000}multipart/related",
        "a web archive (MHTML). Save the page as HTML, or print it to a PDF.",
    ),
)
_IN_A_ZIP = {
    "xl/": f"an Excel workbook, not a report. {_AS_PDF}",
    "ppt/": f"a PowerPoint presentation. {_AS_PDF}",
    "content.xml": "an OpenDocument file. Save it as .docx or as a PDF.",
    "meta-inf/container.xml": f"an EPUB book. {_AS_PDF}",
}
_IN_AN_OFFICE_FILE = {
    "EncryptedPackage": "an Office file protected by a password, which --password cannot open. "
    "Remove the password in Office, or save it as a PDF.",
    "WordDocument": "a Word 97-2003 file (.doc). Save it as .docx or as a PDF.",
    "PowerPoint Document": _IN_A_ZIP["ppt/"],
    "Workbook": _IN_A_ZIP["xl/"],
}


def binary_refusal(head: bytes) -> str | None:
    return next((why for start, why in _SIGNATURES if re.match(start, head, re.S)), None)


def zip_refusal(path: Path) -> str | None:
    """None for a Word document."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name.replace("\\", "/").lower() for name in archive.namelist()]
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        return "a Word or zip file that is cut off or damaged. Download or save it again."
    if any(re.fullmatch(r"word/[^/]+\.xml", name) for name in names):
        return None
    known = (why for part, why in _IN_A_ZIP.items() if any(n.startswith(part) for n in names))
    return next(known, f"a zip archive. {_ARCHIVE}")


def office_refusal(path: Path) -> str:
    """The old container, which also wraps encrypted new files, names its streams in UTF-16."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for stream, why in _IN_AN_OFFICE_FILE.items():
            if data.find(stream.encode("utf-16-le")) >= 0:
                return why
    return "an old Office file (such as .doc), or one with a password. Save it as .docx or a PDF."
