"""Reading with layout and tables, against PDFium's bare text extraction, on every real PDF.

python -m benchmarks.reading.speed [EVERY]

Both run in this process, on one core, without OCR, and take turns file by file. EVERY reads only
each so-manyth file.
"""

import sys
import time
from contextlib import closing
from pathlib import Path

import pypdfium2

from benchmarks import DATA
from esglean.progress import silent
from esglean.reading.language import detect_languages
from esglean.reading.pdf.reader import read_pdf


def bare_text(path: Path) -> int:
    with closing(pypdfium2.PdfDocument(path)) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as text_page:
                text_page.get_text_range()
        return len(document)


def main() -> None:
    paths = sorted((DATA / "reports").glob("*.pdf"))[:: int(sys.argv[1]) if sys.argv[1:] else 1]
    pages, bare, ours, ratios = 0, 0.0, 0.0, []
    for path in paths:
        start = time.process_time()
        pages += bare_text(path)
        middle = time.process_time()
        detect_languages(read_pdf(path, None, silent, ocr=False).units)
        end = time.process_time()
        bare, ours = bare + middle - start, ours + end - middle
        ratios.append(((end - middle) / (middle - start), path.stem))
    ratios.sort()
    print(f"{len(paths)} files, {pages} pages")
    print(f"PDFium's bare text: {bare:.1f} s, {pages / bare:.0f} pages a second")
    print(f"esglean's reader:   {ours:.1f} s, {pages / ours:.0f} pages a second")
    print(f"ratio {ours / bare:.2f}; median file {ratios[len(ratios) // 2][0]:.2f}")
    print("slowest:", ", ".join(f"{name} {ratio:.1f}" for ratio, name in ratios[:-6:-1]))


if __name__ == "__main__":
    main()
