"""Reading a PDF into units. Only a few pages' words are in memory at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pypdfium2

from esglean.progress import Progress, tracked
from esglean.reading.pdf.blocks import build_blocks
from esglean.reading.pdf.document import open_pdf
from esglean.reading.pdf.furniture import NEIGHBOURS, PageLines, body_lines
from esglean.reading.pdf.hyphens import Spellings
from esglean.reading.pdf.lines import Line, build_lines
from esglean.reading.pdf.order import reading_order
from esglean.reading.pdf.paragraphs import Paragraph, join_run_ons, paragraphs_of
from esglean.reading.pdf.rows import gather_rows
from esglean.reading.pdf.streams import has_damaged_streams
from esglean.reading.pdf.units import cut_units
from esglean.reading.pdf.words import read_words
from esglean.report import Report, ReportWarning, Unit
from esglean.storage import sha256_of

_NO_TEXT = (
    "No text to read: blank, a picture or a scan. If it is a scan, run OCR on the file first."
)
_DAMAGED = "Damaged and not read. Download the file again."
_PARTLY_DAMAGED = "Part of the file is damaged, so text may be missing. Download it again."


def read_pdf(path: Path, password: str | None, progress: Progress) -> Report:
    spellings = Spellings()
    damaged: list[int] = []
    units: list[Unit] = []
    with open_pdf(path, password) as document:
        page_count = len(document)
        labels = [_label(document, index) for index in range(page_count)]
        pages = tracked(_pages(document, spellings, damaged), page_count, "Reading", progress)
        bodies = (body_lines(page, nearby) for page, nearby in _among_neighbours(pages))
        for paragraph in join_run_ons(p for lines in bodies for p in _paragraphs(lines)):
            for text, boxes in cut_units(paragraph, spellings):
                page = boxes[0].page
                units.append(
                    Unit(id=0, text=text, page=page, page_label=labels[page - 1], boxes=boxes)
                )
    # The rest of a paragraph that crossed a page comes after that page's footnotes.
    units.sort(key=lambda unit: unit.page or 0)
    read = {box.page for unit in units for box in unit.boxes}.union(damaged)
    blank = [page for page in range(1, page_count + 1) if page not in read]
    warnings = [
        ReportWarning(message=message, pages=tuple(numbers))
        for message, numbers in ((_DAMAGED, damaged), (_NO_TEXT, blank))
        if numbers
    ]
    if has_damaged_streams(path):
        warnings.insert(0, ReportWarning(message=_PARTLY_DAMAGED))
    return Report(
        source=str(path),
        sha256=sha256_of(path),
        language="",
        page_count=page_count,
        units=tuple(replace(unit, id=index) for index, unit in enumerate(units)),
        warnings=tuple(warnings),
    )


def _label(document: pypdfium2.PdfDocument, index: int) -> str | None:
    try:
        return document.get_page_label(index) or None
    except UnicodeDecodeError:
        return None


def _pages(
    document: pypdfium2.PdfDocument, spellings: Spellings, damaged: list[int]
) -> Iterator[PageLines]:
    for number in range(1, len(document) + 1):
        try:
            with closing(document[number - 1]) as page:
                found = read_words(page, number)
        except pypdfium2.PdfiumError:
            damaged.append(number)
            yield PageLines(number, 0, 0, [])
            continue
        lines = build_lines(found.words)
        for line in lines:
            spellings.learn(line.text)
        yield PageLines(number, found.width, found.height, lines)


def _among_neighbours(pages: Iterable[PageLines]) -> Iterator[tuple[PageLines, list[PageLines]]]:
    behind: deque[PageLines] = deque(maxlen=NEIGHBOURS)
    ahead: deque[PageLines] = deque()
    source = iter(pages)
    while True:
        ahead.extend(islice(source, NEIGHBOURS + 1 - len(ahead)))
        if not ahead:
            return
        page = ahead.popleft()
        yield page, [*behind, *ahead]
        behind.append(page)


def _paragraphs(lines: list[Line]) -> Iterator[Paragraph]:
    """Each direction of writing is laid out by itself, the one with most words first."""
    directions = [[line for line in lines if line.turns == turns] for turns in range(4)]
    for group in sorted(directions, key=lambda group: -sum(len(line.words) for line in group)):
        for block in reading_order(build_blocks(gather_rows(group))):
            yield from paragraphs_of(block)
