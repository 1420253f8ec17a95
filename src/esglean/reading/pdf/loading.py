"""Loading pages a few at a time.

Each step of reading then runs for all of them in turn, which is faster: the processor's caches
hold the code of one step, but not that of all.
"""

from collections.abc import Iterable
from contextlib import ExitStack, closing

import pypdfium2
from pypdfium2 import raw

from esglean.reading.pdf.geometry import Display, Sheet

_MANY_OBJECTS = 10_000  # a page with more takes too much memory to be kept open
_FEW_CHARACTERS = 300  # a page with fewer may need OCR


class Loaded:
    """A page and its text layer, which are open until the `stack` closes."""

    def __init__(self, document: pypdfium2.PdfDocument, number: int, stack: ExitStack) -> None:
        self.source = stack.enter_context(closing(document[number - 1]))
        self.text_page = stack.enter_context(closing(self.source.get_textpage()))
        self.sheet, self.display = Sheet(number, *self.source.get_size()), Display(self.source)
        is_bare = self.text_page.count_chars() < _FEW_CHARACTERS
        self.is_costly = is_bare or raw.FPDFPage_CountObjects(self.source.raw) > _MANY_OBJECTS


def load_batch(
    document: pypdfium2.PdfDocument, numbers: Iterable[int], stack: ExitStack
) -> list[Loaded]:
    """The first of these pages. It ends before a damaged one, and with a costly one."""
    batch = []
    for number in numbers:
        try:
            batch.append(Loaded(document, number, stack))
        except pypdfium2.PdfiumError:
            break
        if batch[-1].is_costly:
            break
    return batch
