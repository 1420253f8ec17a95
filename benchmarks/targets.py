"""Targets against model-labelled samples, from companies set aside.

python -m benchmarks.targets [MODEL]

`targets.toml` has the labels. A unit is named by its page and a digest of its text.
"""

import hashlib
import random
import re
import sys
import time
import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import esglean
from benchmarks import DATA
from esglean.figures.targets.changes import TargetChange, compare_targets
from esglean.figures.targets.finding import find_targets, stated_targets
from esglean.report import Report, Target, Unit

LABELS = Path(__file__).with_suffix(".toml")
FIELDS = ("direction", "amount", "unit", "base_year", "target_year", "topic", "subject")

# The sample is drawn without the rules, so that it can show what they miss.
_CUE = re.compile(
    r"target|goal|\baim|objecti[fv]|ambition|pledge|\bby (?:the end of )?(?:FY ?)?20|d.ici|horizon"
    r"|目標|目标|承諾|承诺|力争|年前",
    re.IGNORECASE,
)
_MEASURED = re.compile(r"\d|z[eé]ro|neutral|零|中和", re.IGNORECASE)

Analysed = Callable[[str], Report]


def key_of(page: int | None, text: str) -> str:
    return f"{page}:{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def sample(report: Report, size: int) -> list[Unit]:
    """Units with a number, and a word of aims in them, their headers or their lead-in."""
    texts = {unit.id: unit.text for unit in report.units}

    def around(unit: Unit) -> str:
        headers = (header for cell in unit.cells for header in cell.headers)
        return " ".join((unit.text, texts.get(unit.lead_in, "")[-60:], *headers))

    pool = [
        unit for unit in report.units if _MEASURED.search(unit.text) and _CUE.search(around(unit))
    ]
    return random.Random(0).sample(pool, min(size, len(pool)))


def parse(label: str) -> dict:
    """Such as "reduce|30|percent|2019|2030|ghg|emissions", where "/" parts right answers."""
    fields = dict(zip(FIELDS, label.split("|"), strict=True))
    for name in ("amount", "base_year", "target_year"):
        fields[name] = float(fields[name]) if fields[name] else None
    return fields


def is_right(field: str, label: dict, found: Target) -> bool:
    value = getattr(found, field)
    if field == "subject":
        return any(word in (value or "").lower() for word in label[field].split("/"))
    if field == "topic":
        return value in label[field].split("/")
    if field == "unit":
        return (value or "").lower() == label[field].lower()
    return value == label[field]


def score_fields(labels: dict, analysed: Analysed) -> Counter:
    """A unit's targets are paired with its labels by amount, then by what else they share."""
    counts: Counter = Counter()
    for name, units in labels.items():
        report = analysed(name)
        places = {key_of(unit.page, unit.text): unit.id for unit in report.units}
        stated = list(stated_targets(report))
        for key, wanted in units.items():
            if key not in places:
                counts["units no longer read alike"] += 1
                continue
            found = [one for one in stated if one.unit_id == places[key]]
            left = list(map(parse, wanted))
            counts.update(units=1, labelled=len(left), found=len(found))
            while left and found:
                _, i, j = max(
                    (sum((1 + 9 * (f == "amount")) * is_right(f, a, b) for f in FIELDS), i, j)
                    for i, a in enumerate(left)
                    for j, b in enumerate(found)
                )
                label, one = left.pop(i), found.pop(j)
                right = [field for field in FIELDS if is_right(field, label, one)]
                counts.update(["paired", *right])
                counts["all"] += len(right) == len(FIELDS)
    return counts


def changes_of(pair: dict, analysed: Analysed) -> dict[str, TargetChange]:
    """Those that raise an alarm, by status, earlier unit and amount."""
    changes = compare_targets(
        [analysed(pair["earlier"])], [analysed(pair["later"])], year=pair["year"]
    )
    return {
        f"{one.status} {key_of(old.page, old.text)} {old.target.printed or ''}".strip(): one
        for one in changes
        if (old := one.earlier) and one.status in ("changed", "vanished")
    }


def show_fields(title: str, counts: Counter) -> None:
    paired = counts["paired"]
    print(f"\n{title}: {counts['units']} units, {counts['labelled']} targets")
    print(f"  {'precision':12}{paired / max(counts['found'], 1):.2f} of {counts['found']}")
    print(f"  {'recall':12}{paired / max(counts['labelled'], 1):.2f}")
    for field in (*FIELDS, "all"):
        print(f"  {field:12}{counts[field] / max(paired, 1):.2f} of {paired}")
    if lost := counts["units no longer read alike"]:
        print(f"  {lost} labelled units are now read differently, and were left out")


def run(analysed: Analysed) -> None:
    labels = tomllib.loads(LABELS.read_text(encoding="utf-8"))

    def without_kinds(name: str) -> Report:
        report = analysed(name)
        return replace(report, units=tuple(replace(unit, kind=None) for unit in report.units))

    units = labels["units"]
    show_fields("All", score_fields(units, analysed))
    for language in ("en", "fr", "zh"):
        own = {name: one for name, one in units.items() if analysed(name).language[:2] == language}
        show_fields(language, score_fields(own, analysed))
    show_fields("Without kinds", score_fields(units, without_kinds))

    print(f"\n{'later report':34}{'split':10}{'status':10}right  wrong  not labelled")
    for pair in labels["pairs"]:
        changes = changes_of(pair, analysed)
        for status in ("changed", "vanished"):
            keys = {key for key in changes if key.startswith(status)}
            right, wrong = len(keys & set(pair["right"])), len(keys & set(pair["wrong"]))
            print(
                f"{pair['later']:34}{pair['split']:10}{status:10}"
                f"{right:5}{wrong:7}{len(keys) - right - wrong:14}"
            )

    reports = list(map(analysed, units))
    started = time.process_time()
    for report in reports:
        find_targets(report)
    pages = sum(report.page_count for report in reports)
    print(f"\n{1000 * (time.process_time() - started) / pages:.2f} ms a page, over {pages} pages")


def main() -> None:
    model = esglean.load_model(*sys.argv[1:2])
    run(cache(lambda name: esglean.analyse(DATA / "reports" / f"{name}.pdf", model=model)))


if __name__ == "__main__":
    main()
