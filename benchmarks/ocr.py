"""OCR of a dozen rendered pages, scored against their own text layer.

python -m benchmarks.ocr [--tuning] [--scanned]
"""

import argparse
import io
import re
import time
import unicodedata
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass
from statistics import median

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

from benchmarks import DATA
from esglean.reading.ocr.engine import recognise

# The settings were chosen on TUNING_PAGES. PAGES are from other reports.
PAGES = {
    "English": [
        ("1und1-2023-nonfinancial", 20),
        ("bhp-2020-climate", 25),
        ("blackrock-2023-sasb", 12),
        ("bp-2023-esg-datasheet", 5),
        ("jpmorgan-2024-climate", 12),
        ("netflix-2021-esg", 10),
        ("volkswagen-2022-sustainability", 40),
    ],
    "French": [("carrefour-2022-dpef", 20), ("orange-2021-bilan-social", 12)],
    "Italian": [("cdp-group-2017-dnf", 20)],
    "Chinese": [("ping-an-bank-2021-sustainability", 30), ("shin-kong-fhc-2022-tcfd", 10)],
}
TUNING_PAGES = {
    "English": [
        ("siemens-2023-sustainability", 112),
        ("hsbc-2023-esg-review", 10),
        ("nike-2022-10k", 8),
        ("drax-2023-esg", 6),
    ],
    "French": [("technip-2014-annual", 60)],
    "Chinese": [("lasertek-2014-annual", 7)],
}
# Punctuation counts only inside a number, and a Chinese character is a word.
_WORD = re.compile(r"[\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d_\u3400-\u9fff]+")

Box = tuple[float, float, float, float]


@dataclass
class Tally:
    pages: int = 0
    printed: int = 0
    read: int = 0
    right: int = 0
    seconds: float = 0.0

    def __str__(self) -> str:
        return (
            f"{self.pages:6}{self.printed:7}{self.right / self.printed:8.1%}"
            f"{self.right / self.read:11.1%}{self.seconds / self.pages:10.1f}"
        )


def words_of(text: str) -> Counter[str]:
    return Counter(_WORD.findall(unicodedata.normalize("NFKC", text).replace("\ufffe", " ")))


def printed_words(page: pypdfium2.PdfPage) -> list[tuple[str, Box]]:
    """What stands between spaces in the text layer, with the box of its ink."""
    left, _, _, top = page.get_bbox()
    words = []
    with closing(page.get_textpage()) as layer:
        for match in re.finditer(r"[^\s\ufffe]+", layer.get_text_range()):
            x0, y0, x1, y1 = zip(*map(layer.get_charbox, range(*match.span())), strict=True)
            words.append((match[0], (min(x0) - left, top - max(y1), max(x1) - left, top - min(y0))))
    return words


def as_scanned(page: pypdfium2.PdfPage) -> pypdfium2.PdfDocument:
    """The page after an office scanner: 150 dpi, grey, a degree askew, blurred, noisy, JPEG."""
    with closing(page.render(300 / 72, grayscale=True)) as bitmap:
        picture = bitmap.to_pil().rotate(1, Image.Resampling.BICUBIC, fillcolor=255)
    picture = picture.filter(ImageFilter.GaussianBlur(0.8)).reduce(2)
    noise = np.random.default_rng(0).normal(0, 6, picture.size[::-1])
    picture = Image.fromarray((np.asarray(picture) * 0.9 + noise).clip(0, 255).astype(np.uint8))
    picture.save(file := io.BytesIO(), "PDF", resolution=150, quality=60)
    return pypdfium2.PdfDocument(file.getvalue())


def score(page: pypdfium2.PdfPage, scanned: bool, tallies: list[Tally]) -> list[float]:
    """Adds the page to the tallies, and gives the error of each matched word's worse edge."""
    printed = printed_words(page)
    with closing(as_scanned(page)) as copy, closing(copy[0]) as copied:
        start = time.process_time()
        scan = recognise(copied if scanned else page)
        seconds = time.process_time() - start
    read = [(word, line) for line in scan.lines for word in line.words]
    truth = words_of(" ".join(text for text, _ in printed))
    found = words_of(" ".join(word.text for word, _ in read))
    for tally in tallies:
        tally.pages += 1
        tally.printed += truth.total()
        tally.read += found.total()
        tally.right += (truth & found).total()
        tally.seconds += seconds
    return [
        max(abs(word.left - x0), abs(word.right - x1))
        for word, line in read
        for text, (x0, y0, x1, y1) in printed
        if text == word.text and line.top < (y0 + y1) / 2 < line.bottom
        if word.left < x1 and x0 < word.right
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the pages used to choose settings")
    parser.add_argument("--scanned", action="store_true", help="degrade them as a scanner would")
    options = parser.parse_args()
    tallies: dict[str, Tally] = defaultdict(Tally)
    total, errors = Tally(), []
    for language, pages in (TUNING_PAGES if options.tuning else PAGES).items():
        for name, number in pages:
            with (
                closing(pypdfium2.PdfDocument(DATA / "reports" / f"{name}.pdf")) as document,
                closing(document[number - 1]) as page,
            ):
                errors += score(page, options.scanned, [tallies[language], total])
    print(f"{'':8} pages  words  recall  precision  s a page")
    for language, tally in {**tallies, "all": total}.items():
        print(f"{language:8}{tally}")
    if not options.scanned:  # the skew moves the words from where the text layer has them
        near = sum(error <= 1 for error in errors) / len(errors)
        print(f"word edges: median error {median(errors):.2f} pt, both within 1 pt for {near:.1%}")


if __name__ == "__main__":
    main()
