"""Inputs: small generated files, and PDFs cut from real reports."""

import csv
import random
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import pypdfium2

from benchmarks import DATA
from esglean.reading.ocr.garbling import has_gibberish

Page = tuple[Path, int]
_SENTENCES = [
    "We reduced our water withdrawal by {} cubic metres at the mill.",
    "Our Scope 1 emissions were {} tCO2e in 2023.",
    "We trained {} employees in safety and had fewer injuries.",
    "Revenue rose to {} euros, mainly from exports.",
    "We aim to cut {} tonnes of waste to landfill by 2030.",
    "The board reviewed {} suppliers for human rights risks.",
]


def write_small(folder: Path, count: int) -> Path:
    """Each has a few sentences, and differs from the others."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        choose = random.Random(number)
        lines = [one.format(f"{choose.randint(100, 999_999):,}") for one in _SENTENCES]
        (folder / f"{number:06}.txt").write_text("\n\n".join(choose.sample(lines, 4)) + "\n")
    return folder


def real_reports() -> list[Path]:
    """The English ones, in an order that is the same each time."""
    with (DATA / "reports" / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    files = sorted(DATA / "reports" / row["file"] for row in rows if row["language"] == "en")
    random.Random(0).shuffle(files)
    return [file for file in files if file.suffix == ".pdf"]


def page_count(report: Path) -> int:
    with pypdfium2.PdfDocument(report) as document:
        return len(document)


def real_pages(count: int) -> list[Page]:
    """No page twice, so that no cache can help. All have legible text, so none needs OCR."""
    pages = []
    for report in real_reports():
        with pypdfium2.PdfDocument(report) as document:
            for number, page in enumerate(document):
                text = page.get_textpage().get_text_range()
                if len(text) > 200 and not has_gibberish(text):
                    pages.append((report, number))
                if len(pages) == count:
                    return pages
    raise SystemExit(f"The reports have only {len(pages)} pages.")


def write_pdf(path: Path, pages: Sequence[Page]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with pypdfium2.PdfDocument.new() as document:
        for report, some in groupby(pages, key=lambda page: page[0]):
            with pypdfium2.PdfDocument(report) as source:
                document.import_pages(source, [number for _, number in some])
        document.save(path)
    return path


def write_dealt(folder: Path, pages: Sequence[Page], files: int) -> list[Path]:
    """The pages dealt out like cards, so that the files are about equally hard."""
    return [write_pdf(folder / f"{hand:03}.pdf", pages[hand::files]) for hand in range(files)]
