"""Reading a PDF into units. Only a few pages' lines are in memory at a time."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

import pypdfium2

from esglean.progress import Progress
from esglean.reading.drafts import assemble
from esglean.reading.pdf.contents import Contents
from esglean.reading.pdf.cutting import Cutter
from esglean.reading.pdf.document import open_pdf
from esglean.reading.pdf.drafting import draft_all
from esglean.reading.pdf.faults import Faults
from esglean.reading.pdf.furniture import NEIGHBOURS, find_furniture
from esglean.reading.pdf.labels import Folios, declared_label, page_label
from esglean.reading.pdf.layout import lay_out
from esglean.reading.pdf.margins import Margins
from esglean.reading.pdf.outline import read_outline, with_outline
from esglean.reading.pdf.pages import PageReader
from esglean.reading.pdf.paragraphs import Paragraph
from esglean.reading.pdf.roles import Body
from esglean.reading.pdf.runons import join_run_ons
from esglean.reading.pdf.streams import damaged_pages
from esglean.report import Report
from esglean.storage import sha256_of

_Item = TypeVar("_Item")


def read_pdf(path: Path, password: str | None, progress: Progress, ocr: bool = True) -> Report:
    with open_pdf(path, password) as document, _rarely_collecting():
        page_count = len(document)
        flow = _Flow(document, PageReader(document, ocr, progress))
        drafts = draft_all(join_run_ons(flow.paragraphs()), flow.cutter)
        outline = read_outline(document)
    # The rest of a paragraph that crossed a page comes after that page's footnotes.
    drafts.sort(key=lambda draft: draft.page)
    drafts = with_outline(drafts, outline)[::-1]
    units, tables = assemble(drafts.pop() for _ in range(len(drafts)))  # freeing each as it goes
    return Report(
        source=str(path),
        sha256=sha256_of(path),
        language="",
        page_count=page_count,
        units=units,
        tables=tables,
        warnings=flow.faults.warnings(flow.pages.obstacle, damaged_pages(path), bool(units)),
    )


@contextmanager
def _rarely_collecting() -> Iterator[None]:
    """Layout makes many objects and no cycles, so looking for cycles would be time lost."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class _Flow:
    """Pages are read some way ahead of their layout, which needs to know their neighbours."""

    def __init__(self, document: pypdfium2.PdfDocument, pages: PageReader) -> None:
        self._document, self.pages = document, pages
        self.cutter, self.faults, self._body = Cutter(), Faults(), Body()

    def paragraphs(self) -> Iterator[Paragraph]:
        contents = Contents(len(self._document))
        for (margins, folios), nearby in _among_neighbours(self._read()):
            page, number = margins.page, margins.page.sheet.number
            furniture = find_furniture(margins, [other for other, _ in nearby], self._body.size)
            declared = declared_label(self._document, number)
            label = page_label(folios, [other for _, other in nearby], furniture, declared)
            self.cutter.labels[number] = label
            lines = [line for line in page.lines if line not in furniture]
            entries = contents.lines_of(lines)
            lines = [line for line in lines if line not in entries]
            text = "\n".join([line.text for line in lines])
            self.faults.note(page, text)
            self.cutter.language.feed(text)
            paragraphs = lay_out(page, lines, furniture, self._body)
            for paragraph in paragraphs if number == 1 and len(self._document) > 4 else ():
                if paragraph.role == "heading" and len(lines) < 15:
                    paragraph.level = 0  # a cover's title heads no section
            yield from paragraphs

    def _read(self) -> Iterator[tuple[Margins, Folios]]:
        for page in self.pages:
            self._body.learn(page.lines)
            self.cutter.learn("\n".join([line.text for line in page.lines]))
            margins = Margins(page, self._body.size)
            yield margins, Folios(margins)


def _among_neighbours(pages: Iterable[_Item]) -> Iterator[tuple[_Item, list[_Item]]]:
    behind: deque[_Item] = deque(maxlen=NEIGHBOURS)
    ahead: deque[_Item] = deque()
    source = iter(pages)
    while True:
        ahead.extend(islice(source, NEIGHBOURS + 1 - len(ahead)))
        if not ahead:
            return
        page = ahead.popleft()
        yield page, [*behind, *ahead]
        behind.append(page)
