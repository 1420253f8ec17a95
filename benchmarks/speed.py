"""Speed and peak memory against the baseline script, as whole processes, on Linux.

pip install sentence-transformers && python -m benchmarks.speed
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

import esglean
from benchmarks import DATA

REPORTS = [
    "citi-2023-climate",
    "computershare-2023-esg",
    "nestle-2015-csv-summary",
    "nvidia-2022-csr",
    "sunshine-oilsands-2019-esg",
    "vonovia-2020-sustainability",
]
COMMAND = str(Path(sys.executable).with_name("esglean"))


def resident_megabytes(process: str) -> float:
    """Of a process and all its workers."""
    folder = Path("/proc", process)
    try:
        pages = int((folder / "statm").read_text().split()[1])
        children = " ".join(task.read_text() for task in folder.glob("task/*/children"))
    except OSError:  # it has just ended
        return 0.0
    return pages * resource.getpagesize() / 2**20 + sum(map(resident_megabytes, children.split()))


def measure(*command: str | Path) -> tuple[float, float]:
    """Seconds, and peak megabytes as sampled 50 times a second."""
    environment = os.environ | {"HF_HUB_OFFLINE": "1"}  # neither side waits for the network
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen(command, env=environment, stdout=DEVNULL, stderr=DEVNULL) as child:
        while child.poll() is None:
            peak = max(peak, resident_megabytes(str(child.pid)))
            time.sleep(0.02)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return time.perf_counter() - start, peak


def main() -> None:
    files = [DATA / "reports" / f"{name}.pdf" for name in REPORTS]
    baseline = [sys.executable, Path(__file__).with_name("baseline.py")]
    for model in ("default", "accurate", "multilingual"):
        esglean.fetch_model(model)
    subprocess.run([*baseline], check=True, capture_output=True)  # downloads its model

    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "findings.json")
        analyse = [COMMAND, "analyse", *files, "-o", output]
        runs = {
            "baseline script": measure(*baseline, *files),
            "esglean": measure(*analyse),
            "esglean --model accurate": measure(*analyse, "--model", "accurate"),
            "esglean --model lexical": measure(*analyse, "--model", "lexical"),
        }
        pages = sum(report["page_count"] for report in json.loads(output.read_bytes())["reports"])

    print(f"{len(files)} reports, {pages} pages, {os.cpu_count()} cores")
    for name, (seconds, megabytes) in runs.items():
        ratio = runs["baseline script"][0] / seconds
        print(
            f"{name:25}{seconds:7.1f} s{pages / seconds:7.1f} pages/s"
            f"{ratio:7.2f} x baseline{megabytes:7.0f} MB"
        )
    print(f"esglean --help: {median(measure(COMMAND, '--help')[0] for _ in range(11)):.3f} s")


if __name__ == "__main__":
    main()
