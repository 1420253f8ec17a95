"""A worker's memory (target: 700 MB), and the core-hours and storage for 100,000 reports.

python -m benchmarks.batch.cost [REPORTS]

It analyses REPORTS (10) whole English reports with the default model, and counts the CPU time of
every process. The 100,000 are taken to be as long as the English reports are on average.
"""

import sys
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.batch.corpus import page_count, real_reports
from benchmarks.batch.measuring import measured
from esglean import fetch_model
from esglean.batch.tables.schemas import TABLE_NAMES


def main(count: int = 10) -> None:
    fetch_model()
    lengths = {report: page_count(report) for report in real_reports()}
    chosen, usual = list(lengths)[:count], mean(lengths.values())
    pages = sum(lengths[report] for report in chosen)
    with tempfile.TemporaryDirectory() as name:
        source, output = Path(name, "in"), Path(name, "out")
        source.mkdir()
        for report in chosen:
            (source / report.name).symlink_to(report.resolve())
        run = measured(source, output)
        sizes = {
            table: sum(file.stat().st_size for file in (output / table).iterdir())
            for table in TABLE_NAMES
        }
    scale, whole = 100_000 * usual / pages, sum(sizes.values())
    inputs = sum(report.stat().st_size for report in chosen)
    tables, lean, pdfs = (scale * one / 2**30 for one in (whole, whole - sizes["vectors"], inputs))
    print(
        f"{count} reports, {pages:,} pages, the longest {max(map(lengths.get, chosen))}: "
        f"{run.seconds:.0f} s; {pages / run.cpu_seconds:.1f} pages a core-second\n"
        f"CPU: {run.cpu_seconds:.0f} s, of which the driver {run.driver_cpu_seconds:.1f}\n"
        f"Memory: a worker and its reader {run.worker_memory:.0f} MB, "
        f"the driver {run.driver_memory:.0f}\n"
        f"100,000 reports of {usual:.0f} pages: {scale * run.cpu_seconds / 3600:.0f} core-hours; "
        f"{tables:.0f} GB of tables, or {lean:.0f} with --no-vectors; {pdfs:.0f} GB of PDFs"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
