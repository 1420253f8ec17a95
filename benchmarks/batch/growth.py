"""Ten times the pages, in ten times the files and in one file ten times as long. Target: 11 times.

python -m benchmarks.batch.growth [PAGES]

The short file has PAGES pages (50): every tenth page of the others. Starting up flatters the
ratios, so they are also given less the time of a run on one page. The two short runs count as the
better of two, since the ratios hang on them.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.batch.corpus import real_pages, write_dealt, write_pdf
from benchmarks.batch.measuring import measured
from esglean import fetch_model


def main(count: int = 50) -> None:
    fetch_model()
    with tempfile.TemporaryDirectory() as name:
        folder, pages = Path(name), real_pages(10 * count)
        sources = {
            "one page": write_pdf(folder / "page.pdf", pages[:1]),
            f"one file of {count} pages": write_dealt(folder / "ten", pages, 10)[0],
            f"ten files of {count} pages": folder / "ten",
            f"one file of {10 * count} pages": write_pdf(folder / "long.pdf", pages),
        }
        times = []
        for title, source in sources.items():
            outputs = [folder / f"out{len(times)}-{n}" for n in range(1 if times[1:] else 2)]
            runs = [measured(source, output, "--workers", 1) for output in outputs]
            run = min(runs, key=lambda one: one.seconds)
            times.append(run.seconds)
            line = f"{title}: {run.seconds:.1f} s, worker and reader {run.worker_memory:.0f} MB"
            if times[2:]:
                net = (run.seconds - times[0]) / (times[1] - times[0])
                line += f"; {run.seconds / times[1]:.1f} times, or {net:.1f} without starting up"
            print(line, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
