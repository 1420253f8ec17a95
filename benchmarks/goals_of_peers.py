"""The likely SDGs of a company against its sector's base rate, leaving that company out.

python -m benchmarks.goals_of_peers [WORKSPACE]

Without a workspace, on the model-labelled pages of each company's last report in labelled/.
labels/sectors.tsv, model-labelled too, has the sectors that reports/SOURCES.tsv lacks.
"""

import csv
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

import esglean
from benchmarks import DATA
from esglean.labelled import company_of, read_labelled
from esglean.profiles.comparison.choosing import choose
from esglean.profiles.portraits.outlook import outlook
from esglean.profiles.portraits.peers import Neighbourhood
from esglean.workspace.deeds import goals_by_report

RESAMPLES = 10_000
_SHRINKING = 4  # companies' worth of the overall rate in a sector's
_SMALL, _DRAWS = 10, 100


class Companies(NamedTuple):
    talk: np.ndarray
    acts: np.ndarray
    sectors: np.ndarray

    def only(self, rows: np.ndarray) -> "Companies":
        return Companies(*(one[rows] for one in self))


Method = Callable[[Companies, np.ndarray, np.ndarray], np.ndarray]


def base_rate(weight: float) -> Method:
    def rate(others: Companies, in_sector: np.ndarray, _: np.ndarray) -> np.ndarray:
        acting = others.acts[in_sector].sum(axis=0) + weight * others.acts.mean(axis=0)
        return acting / (in_sector.sum() + weight)

    return rate


def by_amount(others: Companies, in_sector: np.ndarray, own: np.ndarray) -> np.ndarray:
    """A line through the amount of talk, whatever its topics: long reports have more goals."""
    slopes, starts = np.polyfit(np.log1p(others.talk.sum(axis=1)), others.acts, 1)
    return (starts + slopes * np.log1p(own.sum())).clip(0.02, 0.98)


METHODS: dict[str, Method] = {
    "likely SDGs": lambda others, peers, own: outlook(others.talk, others.acts, peers, own).chances,
    "sector's base rate": base_rate(1e-9),  # the overall rate, for one alone in its sector
    "the same, shrunk": base_rate(_SHRINKING),
    "overall base rate": base_rate(1e9),
    "amount of talk alone": by_amount,
}


def labelled(name: str, strictly: bool = False) -> Companies:
    """`strictly` leaves out of the talk every sentence that is part of an initiative."""
    sectors = {
        company_of(Path(row["file"]).stem): row["sector"]
        for row in _rows(DATA / "reports/SOURCES.tsv")
    }
    sectors |= {row["company"]: row["sector"] for row in _rows(Path("labels/sectors.tsv"))}
    units = [unit for page in read_labelled(DATA / "labelled" / name) for unit in page]
    last = {company_of(report): report for report in sorted({unit.report for unit in units})}
    row_of, topics = {report: at for at, report in enumerate(last.values())}, list(esglean.TOPICS)
    talk, acts = np.zeros((len(last), len(topics))), np.zeros((len(last), len(esglean.SDGS)))
    for unit in (one for one in units if one.report in row_of):
        acts[row_of[unit.report], [goal - 1 for goal in unit.sdgs]] = 1
        if unit.kind in ("target", "statement") and not (strictly and unit.initiative):
            talk[row_of[unit.report], list(map(topics.index, unit.topics))] += 1
    return Companies(talk, acts, np.array([sectors[company] for company in last]))


def of_workspace(folder: str) -> Companies:
    with esglean.Workspace(folder) as workspace:
        summary = workspace.summaries.counts()
        (members,) = choose(summary.reports, None, None, None, "all").groups
        around = Neighbourhood(summary, members, members[0].company)
        goals = goals_by_report(workspace._store, {one.id for one in summary.reports}, None)
    sectors = np.array([one.sector or one.company for one in members])
    return Companies(around.talk(), around.acts(goals).astype(float), sectors)


def scores(method: Method, asked: Companies, known: Companies | None = None) -> np.ndarray:
    """For each company, the Brier score, and how often a goal of its own outranks another."""
    rows = []
    for at, (talk, acts, sector) in enumerate(zip(*asked, strict=True)):
        others = known or asked.only(np.arange(len(asked.talk)) != at)
        chances = method(others, others.sectors == sector, talk).round(6)
        hits, misses = acts.sum(), (1 - acts).sum()
        won = rankdata(chances) @ acts - hits * (hits + 1) / 2
        rows.append((np.mean((chances - acts) ** 2), won / (hits * misses or np.nan)))
    return np.array(rows)


def report(title: str, found: dict[str, np.ndarray]) -> None:
    ours = found["likely SDGs"]
    print(f"\n{title}: {len(ours)} companies")
    print(f"{'':22}{'Brier':7}{'ours minus it':26}{'AUC':7}ours minus it")
    draws = np.random.default_rng(0).integers(len(ours), size=(RESAMPLES, len(ours)))
    for name, its in found.items():
        line, gains = f"{name:22}", ours - its
        low, high = np.quantile(np.nanmean(gains[draws], axis=1), [0.025, 0.975], axis=0)
        for at in (0, 1):
            gain = f"{np.nanmean(gains[:, at]):+.3f} [{low[at]:+.3f}, {high[at]:+.3f}]"
            line += f"{np.nanmean(its[:, at]):<7.3f}{gain * (its is not ours):26}"
        print(line.rstrip())


def each(asked: Companies, known: Companies | None = None) -> dict[str, np.ndarray]:
    return {name: scores(method, asked, known) for name, method in METHODS.items()}


def main() -> None:
    print("Lower Brier and higher AUC are better. 95% intervals from resampling the companies.")
    if len(sys.argv) > 1:
        report("The workspace, each left out", each(of_workspace(sys.argv[1])))
        return
    train = labelled("train.jsonl")
    found = each(train)
    report("Training companies, each left out", found)
    crowded = np.array([(train.sectors == one).sum() > 5 for one in train.sectors])
    report("Those with five peers or more", {name: its[crowded] for name, its in found.items()})
    report("Without talk inside initiatives", each(labelled("train.jsonl", strictly=True)))
    report("Test companies, from the training ones", each(labelled("test.jsonl"), train))
    random = np.random.default_rng(0)
    small = [each(train.only(random.permutation(len(train.talk))[:_SMALL])) for _ in range(_DRAWS)]
    print(f"\nLibraries of {_SMALL} companies, the mean of {_DRAWS} draws: Brier, AUC")
    for name in METHODS:
        brier, auc = np.nanmean(np.vstack([one[name] for one in small]), axis=0)
        print(f"{name:22}{brier:<7.3f}{auc:.3f}")


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


if __name__ == "__main__":
    main()
