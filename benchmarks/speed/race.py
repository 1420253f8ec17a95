"""esglean against what a user would write instead, as whole processes on the same reports.

pip install sentence-transformers && python -m benchmarks.speed.race [REPORT.pdf...]

Models are downloaded first. No result is cached: esglean keeps none outside a workspace.
"""

import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

import esglean
from benchmarks import DATA
from benchmarks.speed import limits
from benchmarks.speed.processes import COMMAND, Run, measure
from esglean.cores import available_cores

# Every English PDF of the test and validation companies, so no model has learnt from one.
REPORTS = """
1und1-2023-nonfinancial bp-2023-esg-datasheet citi-2023-climate computershare-2023-esg
costco-2023-climate-plan nestle-2013-csv-summary nestle-2015-csv-summary netflix-2021-esg
nextera-2022-climate-plan nvidia-2022-csr siemens-2023-sustainability sunshine-oilsands-2019-esg
vonovia-2020-sustainability
""".split()
PAPER_CONTEXT = 1  # on each side, so two sentences in all


def script(name: str, *arguments: str) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name(f"{name}.py")), *arguments]


def sample_of(files: list[Path], folder: Path) -> Path:
    """One PDF with the middle page of each."""
    with pypdfium2.PdfDocument.new() as sample:
        for file in files:
            with pypdfium2.PdfDocument(file) as document:
                sample.import_pages(document, [len(document) // 2])
        sample.save(folder / "sample.pdf")
    return folder / "sample.pdf"


def pages_of(run: Run) -> tuple[int, list[list[str]]]:
    reports = json.loads(run.output)["reports"]
    return sum(report["page_count"] for report in reports), [
        [unit["text"] for unit in page]
        for report in reports
        for _, page in groupby(report["units"], key=lambda unit: unit["page"])
    ]


def main() -> None:
    files = list(map(Path, sys.argv[1:])) or [DATA / "reports" / f"{one}.pdf" for one in REPORTS]
    scripts = {
        "baseline script": script("baseline"),
        "ONNX script": script("on_onnx", "model"),
        "ONNX script, int8": script("on_onnx", "model_quantized"),
    }
    paper = script("paper", str(PAPER_CONTEXT))
    esglean.fetch_model()
    for command in (*scripts.values(), paper):
        subprocess.run(command, check=True, capture_output=True)  # with no file, it only downloads

    analyse = [COMMAND, "analyse", "--device", "cpu", "--format", "json", *files]
    ours = [measure(*analyse)]  # before, between and after the others, as the machine may drift
    runs = {"baseline script": measure(*scripts.pop("baseline script"), *files)}
    ours.append(measure(*analyse))
    runs |= {name: measure(*command, *files) for name, command in scripts.items()}
    ours.append(measure(*analyse))
    runs["esglean"] = sorted(ours, key=lambda run: run.seconds)[1]
    with TemporaryDirectory() as folder:
        sample = sample_of(files, Path(folder))
        papers, loading = measure(*paper, sample), measure(*paper)
        in_context = limits.sentence_lengths(
            [sample], "FacebookAI/roberta-base", PAPER_CONTEXT, 512
        )

    pages, texts = pages_of(runs["esglean"])
    alone = limits.sentence_lengths(files, esglean.describe_model("english").card.base.name, 0, 256)
    tokens, rows = limits.our_lengths(texts)
    least = {name: limits.least_seconds(alone, *limits.MINILM, "int8" in name) for name in runs}
    least["esglean"] = limits.least_seconds(rows, *limits.MINILM, int8=True)
    print(f"{len(files)} reports, {pages} pages, {available_cores()} cores")
    floats, integers = (limits.throughput(int8) / 1e9 for int8 in (False, True))
    print(f"matrix products: {floats:.0f} billion operations a second, {integers:.0f} in int8")
    print(f"a page: {sum(alone) / pages:.0f} tokens for the scripts; for esglean", end=" ")
    print(f"{sum(tokens) / pages:.0f}, merged into {sum(rows) / pages:.0f} rows")
    print("esglean's three runs:", ", ".join(f"{run.seconds:.1f} s" for run in ours))

    def show(name: str, run: Run, count: int, seconds: float, limit: float) -> None:
        ratio = count / seconds / (pages / runs["baseline script"].seconds)
        print(
            f"{name:20}{run.seconds:7.1f} s{count / seconds:7.2f} pages/s{ratio:7.2f} x baseline"
            f"{run.megabytes:6.0f} MB  first{run.first:5.1f} s  limit{count / limit:7.2f} pages/s"
        )

    for name, run in runs.items():
        show(name, run, pages, run.seconds, least[name])
    # On so few pages, its start would count unfairly against it.
    limit = limits.least_seconds(in_context, *limits.ROBERTA, int8=False)
    show(f"paper, {len(files)} pages", papers, len(files), papers.seconds - loading.seconds, limit)


if __name__ == "__main__":
    main()
