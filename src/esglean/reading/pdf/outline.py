"""The PDF's own outline, which ranks headings better than their fonts can."""

from dataclasses import dataclass
from itertools import groupby, islice

import pypdfium2

from esglean.reading.characters import repair
from esglean.reading.drafts import Draft

_MOST_ENTRIES = 20_000
_LEAST_FOUND = 0.4  # an outline that names less of what is printed is a list of slides or files
_ABOVE_FONTS = -10_000


@dataclass(frozen=True)
class Entry:
    title: str
    page: int
    depth: int


def read_outline(document: pypdfium2.PdfDocument) -> list[Entry]:
    entries = []
    for bookmark in islice(document.get_toc(), _MOST_ENTRIES):
        try:
            title, target = " ".join(repair(bookmark.get_title()).split()), bookmark.get_dest()
        except UnicodeDecodeError:
            continue
        if target and (index := target.get_index()) is not None and _letters(title):
            entries.append(Entry(title, index + 1, bookmark.level))
    return entries


def with_outline(drafts: list[Draft], outline: list[Entry]) -> list[Draft]:
    """An entry that is not printed, or was left out as a running header, still opens a section."""
    pages = {page: list(run) for page, run in groupby(drafts, key=lambda draft: draft.page)}
    found: dict[Entry, Draft] = {}
    for page, entries in groupby(outline, key=lambda entry: entry.page):
        titles: dict[str, list[Draft]] = {}
        for draft in pages.get(page, ()):
            if len(draft.text) < 250 and not draft.table:
                titles.setdefault(_letters(draft.text), []).append(draft)
        for entry in entries:
            if alike := titles.get(_letters(entry.title)):
                found[entry] = min(alike, key=lambda one: (one.role != "heading", one.level))
                alike.remove(found[entry])
    if len(found) < max(_LEAST_FOUND * len(outline), 1):
        return drafts
    previous: dict[int, Draft] = {}
    for entry in outline:
        page = pages.setdefault(entry.page, [])
        heading = found.get(entry)
        if heading is None:
            heading = Draft(entry.title, page=entry.page, is_printed=False)
            after = previous.get(entry.page)
            page.insert(_place(entry, page, page.index(after) + 1 if after else 0), heading)
        heading.role, heading.level = "heading", _ABOVE_FONTS + entry.depth
        previous[entry.page] = heading
    return [draft for page in sorted(pages) for draft in pages[page]]


def _place(entry: Entry, page: list[Draft], earliest: int) -> int:
    """Before a heading that is part of the title, as when that is printed in two sizes."""
    title = _letters(entry.title)
    for place in range(earliest, len(page)):
        printed = _letters(page[place].text)
        if len(printed) > 4 and (printed in title or printed.startswith(title)):
            return place
    return earliest


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
