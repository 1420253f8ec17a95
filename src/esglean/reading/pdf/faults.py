"""Warnings that name the pages whose text is missing or may be wrong."""

from esglean.reading.ocr.garbling import has_gibberish
from esglean.reading.pdf.pages import Fault, Page
from esglean.report import ReportWarning

_CAUSES = {
    Fault.DAMAGED: "Damaged and not read. Download the file again.",
    Fault.NO_TEXT: "No text to read, as with a scan or a picture, so findings may be missing.",
    Fault.GARBLED: "The text is garbled, as with broken fonts, so findings may be missing.",
    Fault.PARTLY_GARBLED: "A few words are garbled, as with a broken font. The rest was read.",
    Fault.BLANK: "No text to read: the page is blank.",
    Fault.UNREAD: "No text to read, even by OCR: a picture, a poor scan or an unknown script.",
}
_PARTLY_DAMAGED = "Part of the file is damaged, so text may be missing. Download it again."
_ONLY_FURNITURE = "No text to read, apart from contents, headers and footers. Check the file."
_SCANNED = "Read by OCR, since the text was missing or garbled. Check figures against the page."
_FILLED_IN = "What was typed into the form is not read. Print it to a new PDF, and analyse that."


class Faults:
    def __init__(self) -> None:
        self._pages: dict[Fault, list[int]] = {fault: [] for fault in _CAUSES}
        self._scanned: list[int] = []
        self._filled_in: list[int] = []

    def note(self, page: Page, body: str) -> None:
        """`body` is the page's text without its furniture, in which garbling does no harm."""
        if page.fault and (page.fault is not Fault.PARTLY_GARBLED or has_gibberish(body)):
            self._pages[page.fault].append(page.sheet.number)
        if page.scanned:
            self._scanned.append(page.sheet.number)
        if page.has_answers:
            self._filled_in.append(page.sheet.number)

    def warnings(
        self, obstacle: str, damaged: tuple[int, ...] | None, has_units: bool
    ) -> tuple[ReportWarning, ...]:
        """`obstacle` says why OCR did not run. `damaged` are pages that may have lost a part."""
        found = [] if damaged is None else [ReportWarning(message=_PARTLY_DAMAGED, pages=damaged)]
        for fault, pages in self._pages.items():
            cure = obstacle if fault in (Fault.NO_TEXT, Fault.GARBLED) else ""
            if pages:
                message = f"{_CAUSES[fault]} {cure}".rstrip()
                found.append(ReportWarning(message=message, pages=tuple(pages)))
        for message, pages in ((_SCANNED, self._scanned), (_FILLED_IN, self._filled_in)):
            if pages:
                found.append(ReportWarning(message=message, pages=tuple(pages)))
        return tuple(found or ([] if has_units else [ReportWarning(message=_ONLY_FURNITURE)]))
