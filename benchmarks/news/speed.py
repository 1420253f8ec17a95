"""Speed and peak memory of `esglean classify issues`, as a whole process, on Linux.

python -m benchmarks.news.speed [--rows 10000 100000] [--formats csv jsonl json xlsx] [--no-model]

The headlines are those of labels/news, in English, French and Chinese, shuffled and repeated.
`--no-model` answers without the network's arithmetic, which shows what reading and writing cost.
"""

import argparse
import csv
import json
import os
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import esglean
from benchmarks.speed.processes import COMMAND, measure
from esglean.models.protocol import ArticleScores
from esglean.tables import read_table

LABELS = Path(__file__).parents[2] / "labels" / "news"
CORES = 2


class NoModel:
    def __init__(self) -> None:
        self.card = esglean.describe_model("news").card

    def read(self, articles: Iterable[Sequence[str]]) -> Iterator[ArticleScores]:
        size, chance = len(self.card.labels), np.random.default_rng(0)
        for _ in articles:
            yield ArticleScores(chance.random(size) ** 40, np.zeros(size, int), np.ones(1))


def rows_of(count: int) -> list[dict[str, str]]:
    titles = [
        row.text("title") for path in sorted(LABELS.glob("*.tsv")) for row in read_table(path)
    ]
    random.Random(0).shuffle(titles)
    # The number keeps rows distinct, so that nothing is gained by remembering one.
    return [
        {"id": str(number), "title": f"{title} ({number})", "date": "2024-03-05"}
        for number, title in enumerate(islice(cycle(titles), count))
    ]


def save(rows: list[dict[str, str]], path: Path) -> None:
    grid = [list(rows[0]), *(list(row.values()) for row in rows)]
    if path.suffix == ".xlsx":
        from openpyxl import Workbook

        book = Workbook()
        for cells in grid:
            book.active.append(cells)
        return book.save(path)
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows(grid)
        elif path.suffix == ".json":
            json.dump(rows, file, ensure_ascii=False)
        else:
            file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)


def command(source: Path, output: Path, no_model: bool) -> list[str | Path]:
    if not no_model:
        return [COMMAND, "classify", "issues", source, "-o", output]
    code = (
        "import sys, esglean; from benchmarks.news.speed import NoModel; "
        "esglean.classify('issues', sys.argv[1], model=NoModel()).write(sys.argv[2])"
    )
    return [sys.executable, "-c", code, source, output]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument(
        "--formats", nargs="+", default=["csv"], choices=["csv", "jsonl", "json", "xlsx"]
    )
    parser.add_argument("--no-model", action="store_true")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    if not options.no_model:
        esglean.fetch_model("news")

    print(f"{len(os.sched_getaffinity(0))} cores; input and output in the same format")
    with tempfile.TemporaryDirectory() as folder:
        for format in options.formats:
            source, output = Path(folder, f"news.{format}"), Path(folder, f"labelled.{format}")
            for count in options.rows:
                save(rows_of(count), source)
                run = measure(*command(source, output, options.no_model))
                seconds, megabytes = run.seconds, run.megabytes
                print(
                    f"{format:6}{count:9,} rows{seconds:8.1f} s"
                    f"{count / seconds:8.0f} headlines/s{megabytes:7.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
