"""Generating a large library, through the same steps that store a real report.

Its reports are real pages drawn at random, with other numbers and with names mixed in. Each page
keeps the shipped model's vectors and, with noise, its scores: encoding them all would take hours.
"""

import hashlib
import random
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

import esglean
from benchmarks import DATA
from esglean.labelled import read_labelled
from esglean.progress import silent
from esglean.report import Box, Report, Unit
from esglean.storage import cache_folder
from esglean.workspace import library, upkeep
from esglean.workspace.database import Store, timestamp
from esglean.workspace.details import Details
from esglean.workspace.history import active_model
from esglean.workspace.readings import digest_of
from esglean.workspace.scores import editing_scores
from esglean.workspace.scoring import Scorer
from esglean.workspace.vectors import Encoded, encode, load_encoded, save_encoded, vectors_path

UNITS = 3000
YEARS = 5
_POOL_PAGES = 700


class Generator:
    def __init__(self) -> None:
        pages = read_labelled(DATA / "labelled/train.jsonl")
        drawn = random.Random(0).sample([one for one in pages if not one[0].targeted], _POOL_PAGES)
        texts = [(page, unit.text) for page, units in enumerate(drawn) for unit in units]
        self.units = [Unit(id=n, page=page, text=text) for n, (page, text) in enumerate(texts)]
        self._pages = [[one.id for one in self.units if one.page == n] for n in range(_POOL_PAGES)]
        path = cache_folder() / "benchmarks" / f"{digest_of(self.units)}.safetensors"
        if not path.exists():
            save_encoded(path, encode(esglean.load_model(), self.units, silent))
        self._encoded = load_encoded(path)

    def add(self, folder: Path, numbers: range) -> None:
        store = Store(folder)
        with store.reading() as db:
            model = active_model(store, db)
        with store.busy(), editing_scores(store, model) as cached:
            scorer = Scorer(store, model)
            for number in numbers:
                report, encoded = self._report(number)
                save_encoded(vectors_path(store, model.encoder, digest_of(report.units)), encoded)
                upkeep.admit(store, _listed(store, report, number), report, [], scorer, cached)
                if number % 100 == 99:
                    print(f"Generated {number + 1} reports", file=sys.stderr)

    def _report(self, number: int) -> tuple[Report, Encoded]:
        choose = random.Random(number)
        drawn = choose.sample(self._pages, _POOL_PAGES)
        rows = [(page, row) for page, rows in enumerate(drawn, 1) for row in rows][:UNITS]
        name = "".join(choose.choices("bcdfgklmnprstv", k=3)) + "ex"

        def varied(text: str) -> str:
            text = re.sub(r"\b(?!20\d\d)\d{2,}", lambda _: str(choose.randrange(10_000)), text)
            return text.replace("the Group", name).replace("the Company", name)

        units = tuple(
            Unit(
                id=place,
                page=page,
                text=varied(self.units[row].text),
                section=("Sustainability", f"Chapter {page // 10}"),
                boxes=tuple(
                    Box(page, (56.4, y + 0.5, 290.7, y + 12.5)) for y in (place, place + 14)
                ),
            )
            for place, (page, row) in enumerate(rows)
        )
        sha256 = hashlib.sha256(str(number).encode()).hexdigest()
        report = Report(
            source=f"{number}.txt",
            sha256=sha256,
            language="en",
            page_count=rows[-1][0],
            units=units,
        )
        places, pool = [row for _, row in rows], self._encoded
        noise = np.random.default_rng(number).normal(0, 0.3, (UNITS, pool.topics.shape[1]))
        topics = expit(logit(pool.topics[places]) + noise).astype(np.float32)
        parts = {"topics": topics, "kinds": pool.kinds[places], "vectors": pool.vectors[places]}
        return report, replace(pool, **parts, initiatives=())


def _listed(store: Store, report: Report, number: int) -> int:
    company = number // YEARS
    details = Details(f"Company {company}", 2021 + number % YEARS, f"Sector {company % 11}")
    with store.writing() as db:
        id = db.execute(
            "INSERT INTO reports (sha256, name, file, added_at, waiting) VALUES (?, ?, ?, ?, 0)",
            (report.sha256, report.source, f"files/{report.source}", timestamp()),
        ).lastrowid
        library.fill_in(db, id, details)
    return id


def build(folder: Path, reports: int) -> Generator:
    """Goes on from where an earlier run stopped."""
    generator = Generator()
    with esglean.Workspace(folder, create=True) as workspace:
        for entry in workspace.reports():
            if entry.state != "ready":
                workspace.remove(entry.id)
        generator.add(folder, range(len(workspace.reports()), reports))
    return generator
