"""Runs one peer. This script is for the peers' own environment, and imports nothing of esglean.

It takes a job as JSON on standard input, and writes the result as JSON to the file it is given.
"""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

_PARAGRAPH_GAP = 0.9  # of a line's height


def pdftotext(options: list[str], path: str, page: int | None) -> str:
    pages = ["-f", str(page), "-l", str(page)] if page else []
    command = ["pdftotext", "-q", "-cropbox", *options, *pages, path, "-"]
    return subprocess.check_output(command).decode(errors="replace")


def pymupdf4llm(path: str, page: int | None) -> str:
    from pymupdf4llm import to_markdown

    return to_markdown(path, pages=[page - 1] if page else None, use_ocr=False)


def pdfplumber(find_tables: bool, path: str, page: int | None) -> str:
    import pdfplumber

    with pdfplumber.open(path, pages=[page] if page else None) as document:
        return "\n\n".join(_plumbed(one, find_tables) for one in document.pages)


def _plumbed(page: Any, find_tables: bool) -> str:
    """Lines in the order of drawing, which keeps columns apart, with each table in its place."""
    drawn = {id(char): place for place, char in enumerate(page.chars)}
    pieces: list[tuple[int, str]] = []
    in_tables: set[int] = set()
    for table in page.find_tables() if find_tables else []:
        chars = {id(char) for char in page.chars if _is_in_cells(char, table.cells)} - in_tables
        # One row or one column is a frame around prose.
        if chars and len(table.rows) > 1 and len(table.columns) > 1:
            in_tables |= chars
            rows = ("|".join(cell or "" for cell in row) for row in table.extract())
            text = "\n".join(f"|{' '.join(row.split())}|" for row in rows)
            pieces.append((min(drawn[char] for char in chars), text))

    prose = page.filter(lambda item: id(item) not in in_tables)
    previous = None
    for line in prose.extract_text_lines(use_text_flow=True):
        blank = "\n" if previous and _is_set_apart(previous, line) else ""
        pieces.append((drawn[id(line["chars"][0])], blank + line["text"]))
        previous = line
    return "\n".join(text for _, text in sorted(pieces))


def _is_in_cells(char: dict[str, Any], cells: list[tuple[float, float, float, float]]) -> bool:
    x, y = (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in cells)


def _is_set_apart(above: dict[str, Any], line: dict[str, Any]) -> bool:
    """By a gap or another size of type: pdfplumber marks no paragraphs, but it gives these."""
    sizes = [one["chars"][len(one["chars"]) // 2]["size"] for one in (above, line)]
    gap = line["top"] - above["bottom"]
    return abs(sizes[0] - sizes[1]) > 0.5 or gap > _PARAGRAPH_GAP * sizes[1]


PEERS: dict[str, Callable[[str, int | None], str]] = {
    "pdftotext": partial(pdftotext, []),
    "pdftotext -layout": partial(pdftotext, ["-layout"]),
    "pdftotext -raw": partial(pdftotext, ["-raw"]),
    "pdfplumber": partial(pdfplumber, False),
    "pdfplumber, tables": partial(pdfplumber, True),
    "pymupdf4llm": pymupdf4llm,
}


def _version(peer: str) -> str:
    if peer.startswith("pdftotext"):
        banner = subprocess.check_output(["pdftotext", "-v"], stderr=subprocess.STDOUT, text=True)
        return banner.split()[2]
    return version(peer.partition(",")[0])


def main() -> None:
    job = json.load(sys.stdin)
    extract = PEERS[job["peer"]]
    texts = [extract(path, page) for path, page in job["pages"]]  # this also warms it up
    times = timeit.repeat(lambda: extract(job["excerpt"], None), repeat=job["runs"], number=1)
    result = {"version": _version(job["peer"]), "texts": texts, "times": times}
    Path(sys.argv[1]).write_text(json.dumps(result))


if __name__ == "__main__":
    main()
