"""Units by page, which is the context that models see, and page numbers as people write them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Protocol, TypeVar

MAX_PAGE_UNITS = 500  # far above a real page; longer runs are scored in parts

Span = tuple[int, int]  # of a page's units: the first, and the one after the last


class _OnPage(Protocol):
    @property
    def page(self) -> int | None: ...


_Unit = TypeVar("_Unit", bound=_OnPage)


def by_page(units: Iterable[_Unit]) -> list[list[_Unit]]:
    """Consecutive units of one page together. A unit with no page stands alone."""
    pages = []
    for page, run in groupby(units, key=lambda unit: unit.page):
        together, size = list(run), 1 if page is None else MAX_PAGE_UNITS
        pages += [together[start : start + size] for start in range(0, len(together), size)]
    return pages


def page_ranges(pages: Sequence[int]) -> str:
    """[1, 2, 3, 7] as "pages 1-3, 7"."""
    runs = [
        [page for _, page in run]
        for _, run in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0])
    ]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{'pages' if pages[1:] else 'page'} {listed}"
