"""Whether the intervals, p-values and correction of `esglean correlate` hold, and its speed.

python -m benchmarks.financials [--runs N] [--time FOLDER]

--time joins a generated table of 30 columns to the library of benchmarks.dashboard in FOLDER.
"""

import argparse
import csv
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

import esglean
from benchmarks.workspace.peers import build
from esglean.profiles.financials.ranks import interval, q_values, rank_test, spearman

SIZES = (6, 10, 20, 50, 100, 500)
MEASURES, COLUMNS, RELATED = 10, 6, 2


def coverage(random: np.random.Generator, n: int, r: float, runs: int) -> float:
    truth, hits = 6 / np.pi * np.arcsin(r / 2), 0
    for _ in range(runs):
        x, noise = random.normal(size=(2, n))
        low, high = interval(spearman(x, r * x + np.sqrt(1 - r * r) * noise), n)
        hits += low <= truth <= high
    return hits / runs


def false_alarms(random: np.random.Generator, n: int, zeros: float, runs: int) -> float:
    """For unrelated sides, in each of which a share of the companies has zero."""
    tests = []
    while len(tests) < runs:
        if test := rank_test(*(random.random((2, n)) * (random.random((2, n)) >= zeros))):
            tests.append(test)
    return statistics.mean(test.p <= 0.05 for test in tests)


def false_discoveries(random: np.random.Generator, n: int, related: int, runs: int) -> float:
    """The columns share a factor, which `related` measures follow. The others share their own."""
    shares = []
    for _ in range(runs):
        size, other = random.normal(size=(2, n))
        columns = size + 0.7 * random.normal(size=(COLUMNS, n))
        factors = np.array([size] * related + [other] * (MEASURES - related))
        measures = factors + 0.7 * random.normal(size=(MEASURES, n))
        clear = q_values([rank_test(x, y).p for x in measures for y in columns]) <= 0.05
        shares.append(clear[related * COLUMNS :].sum() / max(clear.sum(), 1))
    return statistics.mean(shares)


def simulate(runs: int) -> None:
    print("| Companies | Interval covers, r = 0 | 0.5 | 0.9 | p ≤ 0.05 by chance | with 80% zeros "
          "| False discoveries, none related | some related |")  # fmt: skip
    for n in SIZES:
        random = np.random.default_rng(n)
        shares = [
            *(coverage(random, n, r, runs) for r in (0, 0.5, 0.9)),
            *(false_alarms(random, n, zeros, runs) for zeros in (0, 0.8)),
            *(false_discoveries(random, n, related, runs // 4) for related in (0, RELATED)),
        ]
        print(f"| {n} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


def write_table(workspace: esglean.Workspace, path: Path) -> None:
    random = np.random.default_rng(0)
    places = sorted({(one.company, one.year) for one in workspace.summaries.counts().reports})
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        others = [f"Item {number}" for number in range(28)]
        writer.writerow(["Company", "Year", "Revenue (EUR m)", "Employees", *others])
        for company, year in places:
            values = random.lognormal(6) * random.lognormal(size=30)
            cells = ("n/a" if random.random() < 0.05 else f"{value:,.1f}" for value in values)
            writer.writerow([f"{company} plc", f"FY{year % 100}", *cells])


def measure_time(folder: Path) -> None:
    build(folder, 500)
    with esglean.Workspace(folder) as workspace, tempfile.TemporaryDirectory() as scratch:
        write_table(workspace, table := Path(scratch, "table.csv"))
        for _ in range(3):
            start = time.perf_counter()
            join = esglean.correlate(workspace, table)
            counts = f"{len(join.rows):,} rows, {len(join.correlations):,} pairs"
            print(f"{counts}: {time.perf_counter() - start:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--time", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    if asked.time:
        measure_time(asked.time)
    else:
        simulate(asked.runs)


if __name__ == "__main__":
    main()
