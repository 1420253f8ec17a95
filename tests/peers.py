"""Fictional companies whose every label is known, in a workspace that is built in a moment.

    folder = build_peers(tmp_path / "workspace")  # the LIBRARY below
    folder = build_peers(tmp_path / "w", [Filing("Ash", 2024, "Paper", says(water=2, ghg=1))])

The text is real enough for figures and targets to be found in it. The scores are planted.
"""

import json
from dataclasses import dataclass, replace

import numpy as np

from esglean import TOPICS, Workspace
from esglean.progress import silent
from esglean.report import Initiative, Report, Unit
from esglean.workspace import upkeep
from esglean.workspace.database import Store
from esglean.workspace.history import active_model, card_of
from esglean.workspace.readings import digest_of
from esglean.workspace.scores import editing_scores
from esglean.workspace.scoring import Scorer
from esglean.workspace.vectors import encode, save_encoded, vectors_path

LINES_A_PAGE = 5
_WORDS = {
    "statement": "We care about {topic} at site {site}.",
    "action": "We changed how site {site} handles {topic}.",
    "target": "We aim to do better on {topic} at site {site}.",
    "figure": "Site {site} logged several audits of {topic}.",
}


@dataclass(frozen=True)
class Line:
    """One passage. With `sdgs`, it is an initiative too."""

    text: str
    topic: str | None = None
    kind: str = "statement"
    sdgs: tuple[int, ...] = ()
    score: float = 0.95


@dataclass(frozen=True)
class Filing:
    company: str | None
    year: int | None
    sector: str | None
    lines: list[Line]
    name: str | None = None


def says(kind="statement", **counts):
    """So many passages of one kind on each topic, as in `says("action", water=3)`."""
    return [
        Line(_WORDS[kind].format(topic=TOPICS[topic].name.lower(), site=f"A{n}"), topic, kind)
        for topic, count in counts.items()
        for n in range(count)
    ]


def filler(count):
    return [Line(f"See note A{n} to the accounts.") for n in range(count)]


def states(year, scope1, employees):
    return [
        Line(f"In {year}, our Scope 1 emissions were {scope1:,} tCO2e.", "ghg", "figure"),
        Line(f"At the end of {year} we had {employees:,} employees.", "people", "figure"),
    ]


LOOP = Line("We built a closed loop that reuses the water of our mills.", "water", "action", (6,))
SOLAR = Line("We installed solar panels on our roofs.", "energy", "action", (7, 13))
PLEDGE = Line("We will cut Scope 1 emissions by 30% by 2030, from 2020.", "ghg", "target")


def _mill(name, year, size, *lines):
    figures = states(year, size * 10_000 + (2025 - year) * 500, size * 150)
    return Filing(f"{name} Mills", year, "Paper", [*figures, *lines, *filler(size)])


# Six paper mills, of which Fir says nothing on water, and two banks: too few to be ranked.
LIBRARY = [
    _mill("Alder", 2023, 1, LOOP, PLEDGE, *says(water=1, waste=4)),
    _mill("Alder", 2024, 1, LOOP, SOLAR, PLEDGE, *says(water=3, waste=2)),
    _mill("Birch", 2023, 2, *says(water=2, safety=2)),
    _mill("Birch", 2024, 2, LOOP, *says("action", water=3, safety=4)),
    _mill("Cedar", 2024, 3, SOLAR, *says(water=2, waste=3), *says("figure", safety=2)),
    _mill("Dogwood", 2024, 4, LOOP, SOLAR, *says("target", ghg=3, safety=3)),
    _mill("Elm", 2024, 5, PLEDGE, *says(water=5), *says("action", safety=2)),
    _mill("Fir", 2024, 6, *says(ghg=4, safety=1, board=3)),
    Filing("Banque Céleste", 2024, "Banks", [*states(2024, 900, 4200), *says(privacy=4, board=4)]),
    Filing("Granite Bank", 2023, "Banks", [SOLAR, *says("action", privacy=2, ethics=2)]),
]


def build_peers(folder, filings=LIBRARY):
    """Makes a workspace on the lexical model, or adds to one. Reports get ids in order, from 1."""
    with Workspace(folder, create=True, model="lexical") as workspace:
        store = Store(workspace.folder)
        with store.reading() as db:
            model = active_model(store, db)
        with store.busy(), editing_scores(store, model) as cached:
            scorer = Scorer(store, model)
            for filing in filings:
                report, id = _received(workspace, filing)
                encoded = _planted(
                    encode(scorer.base, report.units, silent), card_of(model), filing
                )
                save_encoded(vectors_path(store, model.encoder, digest_of(report.units)), encoded)
                upkeep.admit(store, id, report, [], scorer, cached)
        store.close()
        workspace.update()
    return folder


def _received(workspace, filing):
    name = filing.name or f"{str(filing.company).split()[0].lower()}-{filing.year}.jsonl"
    texts = [*(line.text for line in filing.lines), f"The end of {name}."]  # no two are the same
    units = [Unit(id=n, page=n // LINES_A_PAGE + 1, text=text) for n, text in enumerate(texts)]
    file = workspace.folder / "filing.jsonl"
    file.write_text("".join(json.dumps({"page": u.page, "text": u.text}) + "\n" for u in units))
    details = {"company": filing.company, "year": filing.year, "sector": filing.sector}
    entry = workspace.receive(file, name=name, **details)[0].entry
    file.unlink()
    report = Report(
        source=name, sha256=entry.sha256, language="en", page_count=units[-1].page, units=(*units,)
    )
    return report, entry.id


def _planted(encoded, card, filing):
    topics, kinds = np.full_like(encoded.topics, 0.001), np.zeros_like(encoded.kinds)
    for place, line in enumerate([*filing.lines, Line("The end.")]):
        kinds[place, card.kinds.index(line.kind)] = 1
        if line.topic:
            topics[place, card.topics.index(line.topic)] = line.score
    initiatives = tuple(
        Initiative(units=(place,), score=0.9, sdgs=line.sdgs)
        for place, line in enumerate(filing.lines)
        if line.sdgs
    )
    return replace(encoded, topics=topics, kinds=kinds, initiatives=initiatives)
