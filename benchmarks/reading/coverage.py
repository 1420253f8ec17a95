"""Whether every real report gives its text, or a warning that names the pages.

python -m benchmarks.reading.coverage

Runs without OCR. A PDF's units are compared with PDFium's raw text, page by page, as bags of
letters and digits. Furniture and contents are left out on purpose, so look at the listed pages.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pypdfium2

from benchmarks import DATA
from benchmarks.matching import squeezed
from esglean.progress import silent
from esglean.reading.files import read_file
from esglean.reading.ocr.garbling import is_garbled
from esglean.reading.pdf.reader import read_pdf
from esglean.report import Report

_MUCH = 250  # characters: more than any header and footer


def compared(path: Path, report: Report) -> Iterator[tuple[int, int, int, int, bool]]:
    """For each page with no warning: its characters, those lost, those added, and if garbled."""
    warned = {page for warning in report.warnings for page in warning.pages}
    own: dict[int | None, list[str]] = {}
    shared: dict[int, list[str]] = {}  # units that lie on two pages, and may count for either
    for unit in report.units:
        pages = {box.page for box in unit.boxes}
        for page in pages:
            (own if len(pages) == 1 else shared).setdefault(page, []).append(unit.text)
    with pypdfium2.PdfDocument(path) as document:
        for number in sorted(set(range(1, len(document) + 1)) - warned):
            raw = Counter(squeezed(document[number - 1].get_textpage().get_text_bounded()))
            text = "\n".join(own.get(number, []))
            read = Counter(squeezed(text))
            lost = raw - read - Counter(squeezed("".join(shared.get(number, []))))
            yield number, raw.total(), lost.total(), (read - raw).total(), is_garbled(text)


def main() -> None:
    paths = sorted(path for path in (DATA / "reports").iterdir() if path.suffix != ".tsv")
    totals: Counter[str] = Counter()
    for path in paths:
        is_pdf = path.suffix == ".pdf"
        report = read_pdf(path, None, silent, ocr=False) if is_pdf else read_file(path)[0].report
        warned = len({page for warning in report.warnings for page in warning.pages})
        totals.update(pages=report.page_count, warned=warned)
        doubts = []
        for page, count, lost, added, garbled in compared(path, report) if is_pdf else ():
            totals.update(characters=count, lost=lost, added=added, garbled=garbled)
            if garbled or added > _MUCH or lost > max(_MUCH, count / 4):
                doubts.append(
                    f"p{page} ({'garbled' if garbled else f'-{lost} +{added} of {count}'})"
                )
        print(f"{path.name}: {len(report.units)} units, {warned} pages warned of", *doubts)
    print(
        f"{len(paths)} files, {totals['pages']} pages, {totals['warned']} with a warning. On the "
        f"others, {totals['lost'] / totals['characters']:.2%} of characters are left out, "
        f"{totals['added'] / totals['characters']:.3%} added, and {totals['garbled']} are garbled."
    )


if __name__ == "__main__":
    main()
