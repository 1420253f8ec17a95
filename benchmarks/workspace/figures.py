"""How long the key figures of a large library take to read and to decide.

    python -m benchmarks.workspace.figures FOLDER [--companies 500]

It generates the library in FOLDER once. Each company has five reports, each of which states
eleven metrics for its year and the year before, one in twenty of them restated. The reports are
stored and searched as real ones are, but not scored.
"""

import argparse
import hashlib
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import esglean
from esglean.report import Report, Unit
from esglean.workspace import library
from esglean.workspace.database import Store, timestamp
from esglean.workspace.details import Details
from esglean.workspace.readings import store_reading

YEARS = range(2020, 2025)
REPEATS = 7
_SENTENCES = {
    "In {year}, our Scope 1 emissions were {:,.0f} tCO2e.": 200_000,
    "In {year}, our market-based Scope 2 emissions were {:,.0f} tCO2e.": 60_000,
    "In {year}, our location-based Scope 2 emissions were {:,.0f} tCO2e.": 80_000,
    "In {year}, our Scope 3 emissions were {:,.0f} tCO2e.": 2_000_000,
    "Our total energy consumption was {:,.0f} MWh in {year}.": 900_000,
    "Our total water withdrawal was {:,.0f} cubic metres in {year}.": 3_000_000,
    "The total waste generated in {year} was {:,.0f} tonnes.": 40_000,
    "In {year}, {:.1f}% of our electricity was renewable.": 50,
    "In {year}, women made up {:.1f}% of our workforce.": 40,
    "At the end of {year} we had {:,.0f} employees.": 20_000,
    "There were {:.0f} fatalities in {year}.": 3,
}


def generate(store: Store, companies: int) -> None:
    for company in range(companies):
        for year in YEARS:
            report = _report(company, year)
            reading = store_reading(store, report, [])
            with store.writing(bulk=True) as db:
                id = db.execute(
                    "INSERT INTO reports (sha256, name, file, added_at, waiting, reading) "
                    "VALUES (?, ?, '', ?, 0, ?)",
                    (report.sha256, report.source, timestamp(), reading),
                ).lastrowid
                details = Details(f"Company {company:03}", year, f"Sector {company % 11}")
                library.fill_in(db, id, details)


def _report(company: int, year: int) -> Report:
    name, units = f"company-{company:03}-{year}.txt", []
    for text, size in _SENTENCES.items():
        for stated in (year, year - 1):
            draw = random.Random(f"{company} {stated} {text}")
            value = size * draw.uniform(0.5, 1.5)
            value *= 1.1 if stated < year and draw.random() < 0.05 else 1
            units.append(Unit(id=len(units), page=1, text=text.format(value, year=stated)))
    sha256 = hashlib.sha256(name.encode()).hexdigest()
    return Report(source=name, sha256=sha256, language="en", page_count=1, units=tuple(units))


def timed(name: str, call: Callable[[], object], repeats: int = REPEATS) -> None:
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        call()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    wall, cpu = (1000 * statistics.median(one) for one in (walls, cpus))
    print(f"| {name} | {wall:,.0f} | {cpu:,.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--companies", type=int, default=500)
    arguments = parser.parse_args()
    with esglean.Workspace(arguments.folder, create=True, model="lexical") as workspace:
        if not workspace.facets().report_count:
            generate(Store(workspace.folder), arguments.companies)
        figures, cell = workspace.figures, ("Company 000", YEARS[-2], "scope1")
        figures.update()
        print("| Call | Median ms | CPU ms |\n|---|---|---|")
        timed("`standing()`, the first time", figures.standing, 1)
        timed("`standing()`", figures.standing)
        timed("`standing(year=...)`", lambda: figures.standing(year=YEARS[-1]))
        timed("`standing(company=...)`", lambda: figures.standing(company=cell[0]))
        timed("`queue()`", figures.queue)
        timed("`cell(...)`", lambda: figures.cell(*cell))
        timed("`decide(...)`", lambda: figures.decide(*cell))
        whole = figures.queue(limit=0)
        print(f"\n{sum(whole.counts.values()):,} cells, {whole.flagged:,} flagged: {whole.counts}")


if __name__ == "__main__":
    main()
