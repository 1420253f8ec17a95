"""Which pages depend on an object of a PDF. PDFium does not tell the numbers of objects."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import pairwise

_OBJECT = re.compile(rb"(?<!\d)(\d{1,9})\s+\d{1,5}\s+obj")
_REFERENCE = re.compile(rb"(?<![\d.])(\d{1,9})\s+\d{1,5}\s+R\b")
_CATALOGUE = re.compile(rb"/Type\s*/Catalog\b")
_TOP = re.compile(rb"/Pages\s+(\d{1,9})\s+\d+\s+R")
_KIDS = re.compile(rb"/Kids\s*(\[[^\]]*|\d+\s+\d+\s+R)")
_FIRST = re.compile(rb"/First\s+(\d{1,9})")
# These lead to other pages, or to what is never read.
_ASIDE = re.compile(rb"/(?:Parent|Annots|B|Thumb|Kids)(?:\s*\[[^\]]*|\s+\d+\s+\d+\s+R)")


def object_number(text: bytes) -> int:
    """Of the last object that begins in `text`, or 0."""
    return int([0, *_OBJECT.findall(text)][-1])


def objects_in(text: bytes) -> Iterator[tuple[int, bytes]]:
    _, *parts = _OBJECT.split(text)
    for number, body in zip(parts[::2], parts[1::2], strict=True):
        yield int(number), body.partition(b"endobj")[0]


def packed_objects(header: bytes, content: bytes) -> Iterator[tuple[int, bytes]]:
    """Those of an object stream, which begins with their numbers and offsets."""
    first = int(found[1]) if (found := _FIRST.search(header)) else 0
    index = [int(digits) for digits in re.findall(rb"\d{1,9}", content[:first])]
    if (offsets := index[1::2]) != sorted(offsets):  # they would overlap, each with a copy
        return
    for number, (start, end) in zip(index[::2], pairwise([*offsets, len(content)]), strict=False):
        yield number, content[first + start : first + end]


def pages_using(numbers: Set[int], objects: Mapping[int, bytes]) -> tuple[int, ...]:
    """Empty unless each of `numbers` can be traced to a page."""
    pages = _pages(objects)
    is_page, uses, users = set(pages), defaultdict(list), defaultdict(list)
    for number, body in objects.items():
        for used in map(int, _REFERENCE.findall(_ASIDE.sub(b"", body))):
            uses[number].append(used)
            users[used].append(number)
    if not numbers <= _reached(is_page, uses, is_page):
        return ()
    affected = _reached(numbers, users, is_page)
    return tuple(place for place, page in enumerate(pages, start=1) if page in affected)


def _reached(starts: Set[int], links: Mapping[int, list[int]], ends: Set[int]) -> set[int]:
    reached, pending = set(starts), list(starts)
    while pending:
        new = set(links.get(pending.pop(), ())) - reached
        reached |= new
        pending += (number for number in new if number not in ends)
    return reached


def _pages(objects: Mapping[int, bytes]) -> list[int]:
    """Their object numbers in order, or none if the tree is broken."""
    tops = [_TOP.search(body) for body in objects.values() if _CATALOGUE.search(body)]
    pending = [int(top[1]) for top in tops if top][-1:]
    pages, seen = [], set()
    while pending:
        number = pending.pop()
        if number in seen or number not in objects:
            return []
        seen.add(number)
        body = objects[number]
        if kids := _KIDS.search(body):
            pending += map(int, reversed(_REFERENCE.findall(kids[1])))
        elif body.lstrip().startswith(b"["):  # a list of kids that is an object itself
            pending += map(int, reversed(_REFERENCE.findall(body)))
        else:
            pages.append(number)
    return pages
