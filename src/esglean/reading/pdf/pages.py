"""One page's lines: from its text layer, or by OCR where that is missing or garbled."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice

import pypdfium2

from esglean.progress import Progress
from esglean.reading.ocr import engine
from esglean.reading.ocr.garbling import has_gibberish, is_garbled, is_gibberish
from esglean.reading.pdf.forms import has_answers
from esglean.reading.pdf.geometry import Sheet
from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.lining import build_lines
from esglean.reading.pdf.loading import Loaded, load_batch
from esglean.reading.pdf.pictures import looks_like_paper, may_show_text, picture_share
from esglean.reading.pdf.pieces import Piece, read_pieces
from esglean.reading.pdf.rules import Rules, read_rules

_BATCH = 4  # pages
_STAMP_LENGTH = 150  # characters that a scanned page may have as text: a header, or a number
_SCAN_SHARE = 0.5


class Fault(Enum):
    DAMAGED = auto()
    BLANK = auto()
    NO_TEXT = auto()
    GARBLED = auto()
    UNREAD = auto()
    PARTLY_GARBLED = auto()


@dataclass(eq=False)
class Page:
    """`turns` is the direction of most of its text, and `rules` are in that frame."""

    sheet: Sheet
    lines: list[Line] = field(default_factory=list)
    rules: Rules = field(default_factory=Rules)
    turns: int = 0
    fault: Fault | None = None
    scanned: bool = False  # read by OCR
    has_answers: bool = False  # in the fields of a form


class PageReader:
    """`obstacle` says why OCR could not run, if it was needed."""

    def __init__(self, document: pypdfium2.PdfDocument, ocr: bool, progress: Progress) -> None:
        self._document, self._ocr, self._progress = document, ocr, progress
        self._count, self._done = len(document), 0
        self.obstacle = ""

    def __iter__(self) -> Iterator[Page]:
        first, most = 1, _BATCH
        while first <= self._count:
            with ExitStack() as stack:
                batch = load_batch(self._document, islice(self._numbers(first), most), stack)
                pages = list(map(self._checked, _laid_out(batch), batch)) or [_damaged(first)]
            yield from pages
            first += len(pages)
            most = 1 if pages[-1].scanned else _BATCH
        self._progress("Reading", self._count, self._count)

    def _numbers(self, first: int) -> Iterator[int]:
        """A crash is put down to the page after the last that was reported."""
        for number in range(first, self._count + 1):
            self._done = number - 1
            if self._done:
                self._progress("Reading", self._done, self._count)
            yield number

    def _checked(self, page: Page, loaded: Loaded) -> Page:
        try:
            page = self._with_fault_or_scan(page, loaded.source)
        except pypdfium2.PdfiumError:
            return _damaged(page.sheet.number)
        page.has_answers = has_answers(loaded.source)
        return page

    def _with_fault_or_scan(self, page: Page, source: pypdfium2.PdfPage) -> Page:
        text = "\n".join([line.text for line in page.lines])
        if not text:
            page.fault = Fault.NO_TEXT if may_show_text(source) else Fault.BLANK
        elif has_gibberish(text):
            page.fault = Fault.GARBLED if is_garbled(text) else Fault.PARTLY_GARBLED
        elif _is_stamped_scan(page, text, source):
            page.fault = Fault.NO_TEXT
        if page.fault in (Fault.NO_TEXT, Fault.GARBLED) and self._ocr and not self.obstacle:
            if page.sheet.number <= self._done:  # a sign of life, in the midst of a batch
                self._progress("Reading", self._done, self._count)
            try:
                return _recognised(page, source)
            except engine.OcrUnavailable as error:
                self.obstacle = str(error)
        if page.fault is Fault.GARBLED:
            page.lines = _legible(page.lines)
        return page


def _damaged(number: int) -> Page:
    return Page(Sheet(number, 0, 0), fault=Fault.DAMAGED)


def _laid_out(batch: list[Loaded]) -> list[Page]:
    pieces = [read_pieces(one.text_page, one.display, one.sheet) for one in batch]
    pages = list(map(_with_rules, batch, pieces))
    for page, own in zip(pages, pieces, strict=True):
        page.lines = build_lines(own, page.rules, page.sheet)
    return pages


def _with_rules(loaded: Loaded, pieces: list[Piece]) -> Page:
    if not pieces:
        return Page(loaded.sheet)
    weights: Counter[int] = Counter()
    for piece in pieces if any(piece.turns for piece in pieces) else pieces[:1]:
        weights[piece.turns] += len(piece.text)
    turns = weights.most_common(1)[0][0]
    rules = read_rules(loaded.source, loaded.display, loaded.sheet, turns)
    return Page(loaded.sheet, rules=rules, turns=turns)


def _legible(lines: list[Line]) -> list[Line]:
    """A short line cannot be judged alone, so it goes with the rest of its font."""
    gibberish = {line for line in lines if is_gibberish(line.text)}
    balance: Counter[str] = Counter()
    for line in lines:
        balance[line.style.font] += len(line.text) * (1 if line in gibberish else -1)
    return [line for line in lines if line not in gibberish and balance[line.style.font] < 0]


def _is_stamped_scan(page: Page, text: str, source: pypdfium2.PdfPage) -> bool:
    """A picture of a page with a header or a stamp put on it. A title on a photograph is not."""
    if len(text) > _STAMP_LENGTH:
        return False
    height = page.sheet.height
    in_body = (0.12 * height < line.box()[1] < 0.88 * height for line in page.lines)
    return picture_share(source) > _SCAN_SHARE and (not any(in_body) or looks_like_paper(source))


def _recognised(page: Page, source: pypdfium2.PdfPage) -> Page:
    if not page.lines and engine.is_installed() and not engine.has_ink(source):
        return Page(page.sheet, fault=Fault.BLANK)
    scan = engine.recognise(source)
    pieces = []
    for line in scan.lines:
        size = max(line.bottom - line.top, 1.0)
        baseline = line.top + 0.8 * size
        pieces += [
            Piece(word.text, word.left, word.right, baseline, size, scan.turns, drop=word.drop)
            for word in line.words
            if word.text
        ]
    lines = build_lines(pieces, Rules(), page.sheet)
    found, known = (sum(len(line.text) for line in own) for own in (lines, page.lines))
    if page.fault is Fault.NO_TEXT and known and found <= 1.2 * known:
        page.fault = None  # a picture with no words in it
        return page
    if not lines:
        return Page(page.sheet, fault=Fault.GARBLED if known else Fault.UNREAD)
    return Page(page.sheet, lines, Rules(), scan.turns, scanned=True)
