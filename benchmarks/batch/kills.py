"""Kill a worker and then the driver in mid-run, rerun, and compare with an undisturbed run.

python -m benchmarks.batch.kills [FILES]

A scheduler, two workers and an S3 store run as processes of their own. FILES (30) PDFs of five real
pages lie in the store, and the output goes there, then to a disk. Every kill is a SIGKILL.
"""

import os
import sys
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from benchmarks.batch import servers
from benchmarks.batch.corpus import real_pages, write_dealt
from benchmarks.batch.measuring import rows_of
from esglean import fetch_model
from esglean.batch.parts import read_parts
from esglean.batch.places import Place
from esglean.batch.store import Store

SOURCE = "s3://esg/in"


def saved(output: str) -> int:
    return sum(part.files for part in read_parts(Store(Place.of(output)))[0])


def main(files: int = 30) -> None:
    fetch_model()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        logs = (folder / f"{number}.log" for number in count())
        os.environ |= stack.enter_context(servers.s3_store(folder, "esg"))
        store = Store(Place.of(SOURCE))
        for file in write_dealt(folder / "in", real_pages(5 * files), files):
            store.put(file.name, file.read_bytes())
        store.put("broken.pdf", b"%PDF-1.7\ncut off")
        address = stack.enter_context(servers.scheduler(folder))
        workers = [stack.enter_context(servers.worker(address, next(logs))) for _ in range(2)]
        command = ["esglean", "batch", SOURCE, "--scheduler", address, "-o"]

        def finish(output: str) -> str:
            with servers.process([*command, output], log := next(logs)) as driver:
                driver.wait()
            return log.read_text().splitlines()[-1]

        print(f"Undisturbed: {finish('s3://esg/calm')}", flush=True)
        wanted = rows_of("s3://esg/calm")
        for output in ("s3://esg/killed", str(folder / "killed")):
            with servers.process([*command, output], next(logs)):
                first = servers.until(lambda: saved(output))  # noqa: B023
                workers.pop(0).kill()
                servers.until(lambda: saved(output) > first)  # noqa: B023
            if (second := saved(output)) > files:
                raise SystemExit("It was done before the kill. Give it more files.")
            workers.append(stack.enter_context(servers.worker(address, next(logs))))
            print(
                f"Killed a worker at {first} saved files, the driver at {second}. {finish(output)}"
            )
            if rows_of(output) != wanted:
                raise SystemExit("The tables differ from the undisturbed ones.")
            print(f"All {sum(map(len, wanted.values())):,} rows are equal.", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
