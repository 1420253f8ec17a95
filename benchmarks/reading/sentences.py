"""Whether the labelled units that have a topic come out of their PDFs whole, or at all.

python -m benchmarks.reading.sentences [train|test] [--misses]

Texts are compared by their letters and digits, on the labelled page. A unit is whole if one of
ours has the same text, apart from footnote marks. It is found if 80% of its four-character pieces
are on that page in our reading. Units that lie outside the page's crop are counted apart: nobody
sees them, and the reader leaves them out on purpose.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

import pypdfium2

from benchmarks import DATA
from benchmarks.matching import pieces_of, squeezed
from esglean.labelled import read_labelled
from esglean.progress import silent
from esglean.reading.pdf.reader import read_pdf

_FOUND = 0.8
_MARK = re.compile(r"\d{1,3}|[a-z]")


def is_prose(text: str) -> bool:
    starts = text[0].isupper() or "\u3400" <= text[0] <= "\u9fff"
    return len(text) > 60 and starts and text[-1] in ".。"


def is_same(labelled: str, ours: str) -> bool:
    """The labelled text still has its footnote marks, and lacks ligatures that had no letters."""
    if labelled == ours or abs(len(labelled) - len(ours)) > 8:
        return labelled == ours
    edits = SequenceMatcher(None, labelled, ours, autojunk=False).get_opcodes()
    return all(
        (kind == "delete" and _MARK.fullmatch(labelled[a:b]))
        or (kind == "insert" and ours[c:d] in ("ff", "fi", "fl", "ffi", "ffl"))
        for kind, a, b, c, d in edits
        if kind != "equal"
    )


def outcomes(split: str) -> Iterator[tuple[str, int, str, bool, bool, list[str]]]:
    """Report, page, labelled text, whole, found, and those of our units that overlap it."""
    pages = read_labelled(DATA / "labelled" / f"{split}.jsonl")
    for name, own in groupby(pages, key=lambda page: page[0].report):
        if not (path := DATA / "reports" / f"{name}.pdf").exists():
            continue
        units = read_pdf(path, None, silent, ocr=False).units
        for page in own:
            number = page[0].page or 0
            ours = [unit.text for unit in units if any(box.page == number for box in unit.boxes)]
            letters, on_page = list(map(squeezed, ours)), pieces_of("".join(ours))
            for text in (unit.text for unit in page if unit.topics):
                wanted, pieces = squeezed(text), pieces_of(text)
                is_whole = is_prose(text) and any(is_same(wanted, one) for one in letters)
                is_found = len(pieces & on_page) >= _FOUND * len(pieces) or is_whole
                is_found = is_found or wanted in "".join(letters)
                near = [] if is_whole else [one for one in ours if _overlaps(pieces, one)]
                yield name, number, text, is_whole, is_found, near


def is_hidden(name: str, number: int, text: str) -> bool:
    with pypdfium2.PdfDocument(DATA / "reports" / f"{name}.pdf") as document:
        text_page, pieces = document[number - 1].get_textpage(), pieces_of(text)
        shown, everything = text_page.get_text_bounded(), text_page.get_text_range()
    return len(pieces & pieces_of(shown)) < 0.5 * len(pieces & pieces_of(everything))


def _overlaps(pieces: set[str], text: str) -> bool:
    own = pieces_of(text)
    return len(pieces & own) >= 0.7 * min(len(pieces), len(own)) >= 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", nargs="?", default="test", choices=["train", "test"])
    parser.add_argument("--misses", action="store_true", help="list each miss beside our reading")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for name, page, text, is_whole, is_found, near in outcomes(options.split):
        prose = is_prose(text)
        counts.update(units=1, found=is_found, prose=prose, whole=is_whole)
        hidden = not is_found and is_hidden(name, page, text)
        counts.update(prose_found=prose and is_found, shown=not hidden)
        if options.misses and not hidden and (not is_found or (prose and not is_whole)):
            print(f"{'CUT' if is_found else 'LOST'} {name} p{page}: {text}")
            print("".join(f"    ours: {one}\n" for one in near), end="")
    for title, part, total in (
        ("prose sentences, whole", "whole", "prose"),
        ("prose sentences, found", "prose_found", "prose"),
        ("all units with a topic, found", "found", "units"),
        ("the same, without those outside the crop", "found", "shown"),
    ):
        print(f"{title}: {counts[part]} of {counts[total]}, {counts[part] / counts[total]:.1%}")


if __name__ == "__main__":
    main()
