"""Generating a library of companies to compare.

Its reports are real pages drawn at random, as in `library.py`, and one page of key figures.
Each sector and company leans towards some topics. To keep it cheap, figures are sought on that
page alone, and the reports have no vectors, so it cannot be retrained.
"""

import hashlib
import multiprocessing
import random
import sys
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.special import expit, logit

import esglean
from benchmarks.workspace.library import Generator
from esglean.report import Box, Report, Unit
from esglean.workspace import library, readings, upkeep
from esglean.workspace.database import Db, Store, timestamp
from esglean.workspace.details import Details
from esglean.workspace.history import active_model
from esglean.workspace.scores import editing_scores
from esglean.workspace.scoring import Scorer
from esglean.workspace.vectors import Encoded, save_encoded, vectors_path

YEARS = (2022, 2023, 2024)
MEAN_UNITS = 2500
SECTORS = (
    *("Banks", "Chemicals", "Food", "Health care", "Insurance", "Mining"),
    *("Real estate", "Retail", "Software", "Telecom", "Utilities"),
)
_FIGURES = {
    "In {year}, our Scope 1 emissions were {:,.0f} tCO2e.": 200_000,
    "In {year}, our market-based Scope 2 emissions were {:,.0f} tCO2e.": 60_000,
    "In {year}, our Scope 3 emissions were {:,.0f} tCO2e.": 2_000_000,
    "Our total energy consumption was {:,.0f} MWh in {year}.": 900_000,
    "Our total water withdrawal was {:,.0f} cubic metres in {year}.": 3_000_000,
    "The total waste generated in {year} was {:,.0f} tonnes.": 40_000,
    "At the end of {year} we had {:,.0f} employees.": 20_000,
}


def build(folder: Path, companies: int) -> None:
    """Goes on from where an earlier run stopped. The process that writes is one of its own."""
    writer = multiprocessing.Process(target=_write, args=(folder, companies))
    writer.start()
    writer.join()
    if writer.exitcode:
        raise SystemExit("The library could not be generated.")


def _write(folder: Path, companies: int) -> None:
    readings._UNITS_A_STEP = readings.MAX_UNITS  # no reviewer waits for a turn
    with esglean.Workspace(folder, create=True) as workspace:
        for entry in (entries := workspace.reports()):
            if entry.state != "ready":
                workspace.remove(entry.id)
        if numbers := range(sum(one.state == "ready" for one in entries), companies * len(YEARS)):
            _add(Store(folder), Generator(), numbers)
        with patch.object(readings, "units_of", _first_units):
            workspace.figures.update()
        workspace.update()


def _first_units(db: Db, reading: int) -> tuple[Unit, ...]:
    ids = [readings.passage_id(reading, place) for place in range(len(_FIGURES))]
    return tuple(unit for _, unit in sorted(readings.units_by_id(db, ids).items()))


def _add(store: Store, generator: Generator, numbers: range) -> None:
    pages = [list(units) for _, units in groupby(generator.units, lambda unit: unit.page)]
    with store.reading() as db:
        model = active_model(store, db)
    with store.busy(), editing_scores(store, model) as cached:
        scorer = Scorer(store, model)
        for number in numbers:
            company, year = number // len(YEARS), YEARS[number % len(YEARS)]
            report, encoded = _report(company, year, pages, generator._encoded)
            digest = readings.digest_of(report.units)
            save_encoded(vectors_path(store, model.encoder, digest), encoded)
            with store.writing() as db:
                id = db.execute(
                    "INSERT INTO reports (sha256, name, file, added_at) VALUES (?, ?, ?, ?)",
                    (report.sha256, report.source, f"files/{report.source}", timestamp()),
                ).lastrowid
                sector = SECTORS[company % len(SECTORS)]
                library.fill_in(db, id, Details(f"Company {company:03}", year, sector))
            upkeep.admit(store, id, report, [], scorer, cached)
            if number % 100 == 99:
                print(f"Generated {number + 1} reports", file=sys.stderr)


def _report(
    company: int, year: int, pages: list[list[Unit]], pool: Encoded
) -> tuple[Report, Encoded]:
    own, yearly = random.Random(company), random.Random(f"{company} {year}")
    length = round(MEAN_UNITS * own.uniform(0.2, 1.8))
    drawn = enumerate(yearly.sample(pages, len(pages)), start=2)
    pooled = [(page, unit) for page, units in drawn for unit in units][:length]
    figures = [
        (1, text.format(size * own.lognormvariate(0, 1) * yearly.uniform(0.9, 1.1), year=year))
        for text, size in _FIGURES.items()
    ]
    units = tuple(
        Unit(id=place, page=page, text=text, boxes=(Box(page, (56.4, 70.5, 290.7, 82.5)),))
        for place, (page, text) in enumerate([*figures, *((at, one.text) for at, one in pooled)])
    )
    name = f"company-{company:03}-{year}.txt"
    sha256 = hashlib.sha256(name.encode()).hexdigest()
    report = Report(
        source=name, sha256=sha256, language="en", page_count=pooled[-1][0], units=units
    )
    rows, topic_count = [0] * len(figures) + [one.id for _, one in pooled], pool.topics.shape[1]
    leanings = sum(
        np.random.default_rng(seed).normal(-0.2, spread, topic_count)
        for seed, spread in (([0, company % len(SECTORS)], 0.8), ([1, company], 1.2))
    )
    topics = expit(logit(pool.topics[rows]) + leanings).astype(np.float32)
    vectors = np.zeros((0, 0), np.float16)
    return report, replace(
        pool, topics=topics, kinds=pool.kinds[rows], vectors=vectors, initiatives=()
    )
