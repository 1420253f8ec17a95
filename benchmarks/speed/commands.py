"""The start of the command, and the speed and memory of each model.

python -m benchmarks.speed.commands [start] [models]
"""

import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import esglean
from benchmarks import DATA
from benchmarks.speed.processes import COMMAND, measure
from benchmarks.speed.race import sample_of

ENGLISH = "nvidia-2022-csr"
RUNS = [
    (ENGLISH, "default"),
    (ENGLISH, "accurate"),
    (ENGLISH, "lexical"),
    ("nike-2022-10k", "default"),
    ("carrefour-2022-dpef", "default"),
    ("ping-an-bank-2021-sustainability", "default"),
]


def report(name: str) -> Path:
    return DATA / "reports" / f"{name}.pdf"


def start() -> None:
    esglean.fetch_model()
    with TemporaryDirectory() as folder:
        page = sample_of([report(ENGLISH)], Path(folder))
        for title, arguments in {"--help": ["--help"], "one page": ["analyse", page]}.items():
            runs = [measure(COMMAND, *arguments) for _ in range(11)]
            seconds = [run.seconds for run in runs]
            print(f"{title:10}median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def models() -> None:
    for model in ("default", "accurate", "multilingual"):
        esglean.fetch_model(model)
    for name, model in RUNS:
        run = measure(COMMAND, "analyse", report(name), "--model", model, "--format", "json")
        pages = json.loads(run.output)["reports"][0]["page_count"]
        print(
            f"{name:34}{model:10}{pages:4} pages{run.seconds:6.1f} s"
            f"{pages / run.seconds:6.1f} pages/s{run.megabytes:6.0f} MB"
        )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["start", "models"]:
        {"start": start, "models": models}[part]()
