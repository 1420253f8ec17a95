"""esglean against pdftotext, pdfplumber and pymupdf4llm on 30 model-labelled pages.

The peers get an environment of their own, since PyMuPDF is under the AGPL:

    apt-get install poppler-utils
    python -m venv ../peers && ../peers/bin/pip install pdfplumber pymupdf4llm
    python -m benchmarks.reading.peers --peers ../peers/bin/python

sentences  sentences and bullets for which one unit begins with the first words and ends with the
           last. What lies between is not checked, which flatters tools that mix columns.
order      neighbours in a flow that come in that order, with no other unit of the flow between
rows       rows in a table's body that are one unit or one line, from the first cell to the last
other      headings, captions, call-outs, footnotes and header rows that come out whole
seconds    the best wall time to read one PDF made of just these pages, after a warm-up. The
           peers' time leaves out joining their lines and cutting sentences; esglean's has both.

The shares come from the original files, since esglean learns furniture from neighbouring pages.
"""

import argparse
import json
import subprocess
import tempfile
import timeit
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pypdfium2

import esglean
from benchmarks.reading import extractors
from benchmarks.reading.labels import Page, load_pages
from benchmarks.reading.paragraphs import from_markdown, from_text
from benchmarks.reading.scoring import Output, Score, score
from esglean.reading.files import read_file

_COLUMN_OF_KIND = {"sentence": "sentences", "bullet": "sentences", "row": "rows"}


@dataclass(frozen=True)
class Result:
    tool: str
    version: str
    scores: dict[Page, Score]
    seconds: float | None


def write_excerpt(pages: Sequence[Page], path: Path) -> None:
    with pypdfium2.PdfDocument.new() as excerpt:
        for page in pages:
            with pypdfium2.PdfDocument(page.path) as report:
                excerpt.import_pages(report, [page.number - 1])
        excerpt.save(path)


def run_esglean(pages: Sequence[Page], excerpt: Path, runs: int) -> Result:
    scores = {}
    for path, pages_of_report in groupby(pages, key=lambda page: page.path):
        units = read_file(path)[0].report.units
        for page in pages_of_report:
            texts = [
                unit.text for unit in units if any(box.page == page.number for box in unit.boxes)
            ]
            scores[page] = score(page.labels, Output(texts))
    times = timeit.repeat(lambda: read_file(excerpt), repeat=runs, number=1)
    return Result("esglean", esglean.__version__, scores, min(times, default=None))


def run_peer(peer: str, python: Path, pages: Sequence[Page], excerpt: Path, runs: int) -> Result:
    references = [(str(page.path), page.number) for page in pages]
    job = {"peer": peer, "pages": references, "excerpt": str(excerpt), "runs": runs}
    answer_file = excerpt.with_name("answer.json")  # the peers print to standard output
    command = [python, "-I", extractors.__file__, answer_file]
    subprocess.run(command, input=json.dumps(job).encode(), stdout=subprocess.DEVNULL, check=True)
    answer = json.loads(answer_file.read_bytes())
    cut = from_markdown if peer == "pymupdf4llm" else from_text
    scores = {
        page: score(page.labels, cut(text, page.language))
        for page, text in zip(pages, answer["texts"], strict=True)
    }
    return Result(peer, answer["version"], scores, min(answer["times"], default=None))


def verdicts(result: Result, pages: Sequence[Page]) -> dict[str, list[bool]]:
    columns: dict[str, list[bool]] = {"sentences": [], "order": [], "rows": [], "other": []}
    for page in pages:
        columns["order"] += [is_right for _, _, is_right in result.scores[page].ordered]
        for label, is_whole in result.scores[page].whole:
            columns[_COLUMN_OF_KIND.get(label.kind, "other")].append(is_whole)
    return columns


def print_table(title: str, results: Sequence[Result], pages: Sequence[Page], timed: bool) -> None:
    counts = verdicts(results[0], pages)
    print(f"{title}: {len(pages)} pages of {len({page.path for page in pages})} reports")
    print(f"{'':30}", *(f"{name:>10}" for name in [*counts, *["seconds"] * timed]))
    print(f"{'out of':30}", *(f"{len(column):10}" for column in counts.values()))
    for result in results:
        cells = [f"{sum(one) / len(one):10.1%}" for one in verdicts(result, pages).values()]
        if timed:
            cells.append(f"{result.seconds:10.2f}")
        print(f"{result.tool:20}{result.version:10}", *cells)
    print()


def print_misses(result: Result) -> None:
    """Never those on test pages, which must stay unseen to be a fair measure."""
    for page, page_score in result.scores.items():
        if page.is_test:
            continue
        for label, is_whole in page_score.whole:
            if not is_whole:
                print(f"{page}: {label.kind} not whole: {label.text}")
        for first, second, is_right in page_score.ordered:
            if not is_right:
                print(f"{page}: not in order: {first.text} → {second.text}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="without it, esglean alone")
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each tool; 0 for none")
    parser.add_argument("--misses", action="store_true", help="list esglean's, outside `test`")
    arguments = parser.parse_args()

    pages = load_pages()
    with tempfile.TemporaryDirectory() as folder:
        excerpt = Path(folder, "excerpt.pdf")
        write_excerpt(pages, excerpt)
        peers = [
            run_peer(peer, arguments.peers, pages, excerpt, arguments.runs)
            for peer in (extractors.PEERS if arguments.peers else [])
        ]
        ours = run_esglean(pages, excerpt, arguments.runs)

    print_table("All", [ours, *peers], pages, timed=arguments.runs > 0)
    print_table("Test split", [ours, *peers], [page for page in pages if page.is_test], timed=False)
    if arguments.misses:
        print_misses(ours)


if __name__ == "__main__":
    main()
