"""The reader's peak memory at 200 and 2,000 pages, apart from the units that it returns.

python -m benchmarks.reading.memory

The files repeat the pages of real reports, each copy with fonts and pictures of its own. Each is
read in a fresh process. Peak memory comes from the system, so this runs on Linux only.
"""

import pickle
import re
import subprocess
import sys
import tempfile
import time
import tracemalloc
from itertools import cycle
from pathlib import Path

import pypdfium2

from benchmarks import DATA
from esglean.progress import silent
from esglean.reading.pdf.reader import read_pdf

REPORTS = ["singtel-2017-sustainability", "bhp-2020-climate", "marks-spencer-2016-plan-a"]


def build(path: Path, page_count: int) -> None:
    with pypdfium2.PdfDocument.new() as document:
        for name in cycle(REPORTS):
            if (missing := page_count - len(document)) == 0:
                break
            with pypdfium2.PdfDocument(DATA / "reports" / f"{name}.pdf") as source:
                document.import_pages(source, list(range(min(missing, len(source)))))
        document.save(path)


def measure(path: Path) -> None:
    start = time.perf_counter()
    report = read_pdf(path, None, silent, ocr=False)
    seconds = time.perf_counter() - start
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 2**10
    packed = pickle.dumps(report)
    tracemalloc.start()
    copy = pickle.loads(packed)
    units = tracemalloc.get_traced_memory()[0] / 2**20
    print(
        f"{copy.page_count} pages, {path.stat().st_size >> 20} MB, {len(copy.units)} units, "
        f"{seconds:.0f} s: peak {peak:.0f} MB, of which units {units:.0f} and the rest "
        f"{peak - units:.0f}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for page_count in (200, 2000):
            build(path := Path(folder, f"{page_count}.pdf"), page_count)
            subprocess.run([sys.executable, "-m", __spec__.name, path], check=True)


if __name__ == "__main__":
    measure(Path(sys.argv[1])) if sys.argv[1:] else main()
