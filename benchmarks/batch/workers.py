"""A worker's peak memory on whole reports, in each language and with OCR. Target: under 700 MB.

python -m benchmarks.batch.workers
"""

import shutil
import tempfile
from pathlib import Path

from benchmarks import DATA
from benchmarks.batch.measuring import measured
from esglean import fetch_model

CASES = {
    "English": ["nvidia-2022-csr"],
    "English, with OCR on one page": ["netflix-2021-esg"],
    "English and French": ["nvidia-2022-csr", "carrefour-2022-dpef"],
    "Chinese, with OCR on a few pages": ["ping-an-bank-2021-sustainability"],
}


def main() -> None:
    for model in ("default", "multilingual"):
        fetch_model(model)
    for title, reports in CASES.items():
        with tempfile.TemporaryDirectory() as name:
            (source := Path(name, "in")).mkdir()
            for report in reports:
                shutil.copy(DATA / "reports" / f"{report}.pdf", source)
            run = measured(source, Path(name, "out"), "--workers", 1)
        print(f"{title}: worker and reader {run.worker_memory:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
