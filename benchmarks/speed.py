"""Speed and peak memory against the baseline script, as whole processes, on Linux.

pip install sentence-transformers && python -m benchmarks.speed
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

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
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def measure(*command: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes. A child inherits its parent's peak, hence the small launcher."""
    environment = os.environ | {"HF_HUB_OFFLINE": "1"}  # neither side waits for the network
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    seconds, megabytes = subprocess.check_output(launch, env=environment).split()
    return float(seconds), float(megabytes)


def main() -> None:
    files = [DATA / "reports" / f"{name}.pdf" for name in REPORTS]
    baseline = [sys.executable, Path(__file__).with_name("baseline.py")]
    esglean.fetch_model()
    subprocess.run([*baseline], check=True, capture_output=True)  # downloads its model

    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "findings.json")
        analyse = [COMMAND, "analyse", *files, "-o", output]
        runs = {
            "baseline script": measure(*baseline, *files),
            "esglean": measure(*analyse),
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
