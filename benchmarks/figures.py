"""Key figures against the model-labelled ones, and the time that finding them takes.

    python -m benchmarks.figures accuracy [--aside] [--misses]
    python -m benchmarks.figures speed [--model NAME]

The companies in `ASIDE` were set aside before any rule was written. Without --aside their reports
are not read, so that rules can be tried without seeing them.
"""

import argparse
import csv
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from scipy.stats import binomtest

import esglean
from benchmarks import DATA
from esglean.figures.finding import find_figures
from esglean.figures.targets.finding import find_targets
from esglean.progress import silent
from esglean.reading.isolation import read_ahead
from esglean.report import Figure

LABELS = Path(__file__).parent.parent / "labels"
# The five test companies with figures, and the four others whose names have the lowest SHA-256.
ASIDE = (
    "computershare",
    "nestle",
    "nvidia",
    "sunshine",
    "vonovia",
    "1und1",
    "bp",
    "netflix",
    "siemens",
)
TIMED = (
    "allianz-2023-sustainability",
    "bp-2023-esg-datasheet",
    "drax-2023-esg",
    "singtel-2017-sustainability",
)
TOLERANCE = 0.01


class Label(NamedTuple):
    """A `value` of None says that the report gives no such figure."""

    part: str
    report: str
    metric: str
    year: int
    value: float | None


def labels(with_aside: bool) -> Iterator[Label]:
    files = {"figures.csv": DATA / "figures/figures.csv", "labels": LABELS / "figures.csv"}
    for name, file in (*files.items(), ("labels", LABELS / "figures-aside.csv")):
        with file.open(encoding="utf-8") as stream:
            for row in csv.DictReader(stream):
                is_aside = "aside" in file.name or row["report"].split("-")[0] in ASIDE
                value = None if row["value"] == "none" else float(row["value"])
                part = f"{name}, {'set aside' if is_aside else 'development'}"
                if with_aside or not is_aside:
                    yield Label(part, row["report"], row["metric"], int(row["year"]), value)


def is_right(figure: Figure, label: Label) -> bool:
    return label.value is not None and abs(figure.value - label.value) <= TOLERANCE * label.value


def outcome(figures: Iterable[Figure], label: Label) -> tuple[str, Figure | None]:
    own = [one for one in figures if (one.metric, one.year) == (label.metric, label.year)]
    if chosen := next((one for one in own if one.chosen), None):
        return "right" if is_right(chosen, label) else "wrong", chosen
    if label.value is None:
        return "rightly none", None
    return "offered" if any(is_right(one, label) for one in own) else "missed", None


def share(count: int, total: int) -> str:
    if not total:
        return "none"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count}/{total} = {count / total:.1%} ({low:.0%} to {high:.0%})"


def accuracy(with_aside: bool, with_misses: bool) -> None:
    by_report: dict[str, list[Label]] = defaultdict(list)
    for label in labels(with_aside):
        by_report[label.report].append(label)
    files = [next((DATA / "reports").glob(f"{name}.*")) for name in by_report]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for own, read in zip(by_report.values(), read_ahead(files, None, None), strict=True):
        figures = find_figures(read(silent)[0][0])
        for label in own:
            result, chosen = outcome(figures, label)
            whole = [f"figures.csv, {one}" for one in ("all", label.metric)]
            for part in (label.part, *(whole if label.part.startswith("figures") else ())):
                counts[part][result] += 1
            if with_misses and "right" not in result and "aside" not in label.part:
                print(result, *label[1:], chosen and f"but {chosen.printed} on page {chosen.page}")
    print("| Rows | Right where chosen | All rows right | Not chosen, but among the rivals |")
    for part, count in sorted(counts.items()):
        precision = share(count["right"], count["right"] + count["wrong"])
        recall = share(count["right"] + count["rightly none"], count.total())
        print(f"| {part} | {precision} | {recall} | {count['offered']} |")


def speed(model_name: str | None) -> None:
    """The two steps are timed again on the finished report, and set against the rest."""
    model = esglean.load_model(model_name)
    esglean.analyse(DATA / f"reports/{TIMED[1]}.pdf", model=model)  # starts the worker
    wholes, parts, pages = 0.0, 0.0, 0
    for name in TIMED:
        start = time.perf_counter()
        report = esglean.analyse(DATA / f"reports/{name}.pdf", model=model)
        middle = time.perf_counter()
        find_figures(report), find_targets(report)
        whole, part = middle - start, time.perf_counter() - middle
        print(f"{name}: {whole:.2f} s, figures and targets add {part / (whole - part):.1%}")
        wholes, parts, pages = wholes + whole, parts + part, pages + report.page_count
    print(f"All: {1000 * parts / pages:.1f} ms a page, which adds {parts / (wholes - parts):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("accuracy", "speed"))
    parser.add_argument("--aside", action="store_true")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    if arguments.what == "speed":
        speed(arguments.model)
    else:
        accuracy(arguments.aside, arguments.misses)


if __name__ == "__main__":
    main()
