"""Two one-core workers against one, as whole processes. Target: 1.8 times.

python -m benchmarks.batch.speedup [FILES]

FILES (60) PDFs of 25 real pages. It needs two idle cores, which the driver shares.
"""

import sys
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.batch.corpus import real_pages, write_dealt
from benchmarks.batch.measuring import measured, rows_of
from esglean import fetch_model

PAGES = 25


def main(files: int = 60) -> None:
    fetch_model()
    with tempfile.TemporaryDirectory() as name:
        folder, times = Path(name), []
        write_dealt(folder / "in", real_pages(files * PAGES), files)
        for turn, workers in enumerate((2, 1, 2)):  # before and after, as the machine may drift
            run = measured(folder / "in", folder / f"out{turn}", "--workers", workers, every=5)
            times.append(run.seconds)
            print(
                f"--workers {workers}: {run.seconds:.1f} s, {files * PAGES / run.seconds:.1f} "
                f"pages/s, {run.cpu_seconds / run.seconds:.2f} cores busy",
                flush=True,
            )
        print(f"Two workers have {times[1] / mean(times[::2]):.2f} times the speed of one.")
        if rows_of(folder / "out1") != rows_of(folder / "out2"):
            raise SystemExit("Their tables differ.")
        print("Their tables are equal.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
