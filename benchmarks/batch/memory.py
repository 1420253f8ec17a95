"""The driver's peak memory for 2,000 and 20,000 small generated files. Target: flat.

python -m benchmarks.batch.memory [FILES...]

The driver's process holds the scheduler too. The model is the lexical one, which only workers run.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.batch.corpus import write_small
from benchmarks.batch.measuring import measured


def main(*counts: int) -> None:
    for count in counts or (2_000, 20_000):
        with tempfile.TemporaryDirectory() as name:
            source, output = write_small(Path(name, "in"), count), Path(name, "out")
            run, rerun = (measured(source, output, "--model", "lexical") for _ in range(2))
            print(
                f"{count:,} files: driver {run.driver_memory:.0f} MB, a worker and its reader "
                f"{run.worker_memory:.0f} MB; {1000 * run.cpu_seconds / count:.1f} ms a file, "
                f"{1000 * run.driver_cpu_seconds / count:.1f} of that CPU time the driver's; "
                f"{len(list((output / 'units').iterdir()))} files in each table. A rerun with "
                f"nothing to do: {rerun.driver_memory:.0f} MB, {rerun.cpu_seconds:.1f} s of CPU",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
