"""The model-labelled pages of pages.txt. As a command, it finds typing errors in them.

python -m benchmarks.reading.labels
"""

import csv
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import pypdfium2

from benchmarks import DATA
from benchmarks.matching import squeezed

_GAP = " … "
_OPTIONAL = re.compile(r"\[(.*?)\]")


@dataclass(frozen=True)
class Label:
    """One unit of the right reading. `text` is its two ends, or all of a short one."""

    flow: int
    kind: str
    text: str

    @property
    def patterns(self) -> list[str]:
        """A regular expression over squeezed text for each end, or one for a short unit."""
        return [_pattern(fragment) for fragment in self.text.split(_GAP)]


@dataclass(frozen=True)
class Page:
    path: Path
    number: int
    language: str
    is_test: bool
    labels: tuple[Label, ...]

    def __str__(self) -> str:
        return f"{self.path.stem} p{self.number}"


def load_pages() -> list[Page]:
    with open(DATA / "reports" / "SOURCES.tsv", encoding="utf-8", newline="") as file:
        sources = {source["file"]: source for source in csv.DictReader(file, delimiter="\t")}
    pages = []
    for entry in Path(__file__).with_name("pages.txt").read_text("utf-8").split("\n@ ")[1:]:
        reference, *lines = entry.splitlines()
        report, number = reference.split()
        source = sources[f"{report}.pdf"]
        fields = (line.split(" ", 2) for line in lines if line and not line.startswith("#"))
        pages.append(
            Page(
                path=DATA / "reports" / source["file"],
                number=int(number),
                language=source["language"].partition("-")[0],
                is_test=source["split"] == "test",
                labels=tuple(Label(int(flow), kind, text) for flow, kind, text in fields),
            )
        )
    return pages


def _pattern(fragment: str) -> str:
    parts = map(squeezed, _OPTIONAL.split(fragment))  # every second one stood in brackets
    return "".join(f"(?:{part})?" if place % 2 else part for place, part in enumerate(parts))


def main() -> None:
    """Lists the fragments that PDFium's bare text of their page does not hold."""
    checked = absent = 0
    for page in load_pages():
        with pypdfium2.PdfDocument(page.path) as document:
            letters = squeezed(document[page.number - 1].get_textpage().get_text_range())
        for label in page.labels:
            for pattern in label.patterns:
                checked += 1
                if not re.search(pattern, letters):
                    absent += 1
                    print(f"{page}: no {pattern} for {label.text}")
    print(f"{checked - absent} of {checked} fragments are in the text layer", file=sys.stderr)


if __name__ == "__main__":
    main()
