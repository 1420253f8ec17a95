"""How well a topic is learnt from its description and 100 decisions, by a model that never saw it.

python -m benchmarks.own_topics MODEL_FOLDER [--validation] [--keep FOLDER]

MODEL_FOLDER is what recipes/english-held-out.toml trains. A simulated analyst reviews the queue of
a real workspace of the validation companies. The topic is then scored on the test companies.
With --validation, each half of the validation companies is scored after a review of the other.
"""

import argparse
import json
import shutil
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import average_precision_score

import esglean
from benchmarks import DATA
from benchmarks.reviewer import FETCHED
from esglean.labelled import LabelledPage, LabelledUnit, read_labelled
from esglean.training.corpus import load_corpus
from esglean.training.own.features import Features, cues_of, unit_rows
from esglean.training.recipe import read_recipe
from esglean.workspace.own.learning import load_head
from esglean.workspace.own.terms import count_terms
from esglean.workspace.readings import place_of
from esglean.workspace.records import Tally
from esglean.workspace.scores import OWN_THRESHOLD, viewing

HELD_OUT = ("water", "safety", "giving", "privacy", "supply")
PAUSES = (0, 20, 50, 100)  # decisions
TARGET = 0.8
REVIEWER = "simulated"


@dataclass(frozen=True)
class Measured:
    """Other companies' units: as the held-out model sees them, and the default model's scores."""

    units: list[LabelledUnit]
    features: Features
    pages: np.ndarray
    trained: dict[str, np.ndarray]


@dataclass(frozen=True)
class Pause:
    """`left` relevant passages remain in the library, and `tally` is the product's guess at it."""

    precision: float
    f1: float
    left: int
    tally: Tally


def measured(pages: list[LabelledPage], model: Path) -> Measured:
    texts, default = [[unit.text for unit in page] for page in pages], esglean.load_model()
    held_out = esglean.load_model(model)
    results = list(held_out.score(texts))
    vectors = unit_rows(np.concatenate([one.vectors for one in results]))
    talk = np.concatenate([one.kinds for one in results])[:, held_out.card.kinds.index("statement")]
    scores = np.concatenate([one.topics for one in default.score(texts)])
    units = [unit for page in pages for unit in page]
    words = count_terms(unit.text for unit in units)
    return Measured(
        units,
        Features(vectors, words, cues_of(np.zeros(len(units)), None, talk)),
        np.repeat(np.arange(len(pages)), list(map(len, pages))),
        dict(zip(default.card.topics, scores.T, strict=True)),
    )


def build_library(folder: Path, pages: list[LabelledPage], model: Path) -> dict[int, list]:
    """Each report's labelled units, by its id in the workspace. The files hold no labels."""
    labels = {}
    with esglean.Workspace(folder, create=True, model=model) as workspace:
        for report, run in groupby(pages, key=lambda page: page[0].report):
            its, file = list(run), folder.with_name(f"{report}.jsonl")
            rows = [{"page": n, "text": one.text} for n, page in enumerate(its, 1) for one in page]
            file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
            (added,) = workspace.add(file, company=its[0][0].company, workers=1)
            assert added.entry.unit_count == len(rows)
            labels[added.entry.id] = [unit.topics for page in its for unit in page]
    return labels


def review(folder: Path, labels: dict[int, list], topic: str, others: Measured) -> list[Pause]:
    shipped, id = esglean.TOPICS[topic], f"own-{topic}"
    truth = np.array([topic in unit.topics for unit in others.units])
    left = sum(topic in topics for report in labels.values() for topics in report)
    pauses = []
    with esglean.Workspace(folder) as workspace:
        definition = esglean.TopicDefinition(
            id=id, name=shipped.name, description=shipped.description
        )
        workspace.add_topics(definition)
        for decided in range(0, PAUSES[-1] + 1, FETCHED):
            items = workspace.queue(id, reviewer=REVIEWER, limit=FETCHED)  # which also learns
            if decided in PAUSES:
                with viewing(workspace._store) as view:
                    scores = load_head(view.db, id).scores(others.features, others.pages)
                flagged = scores >= OWN_THRESHOLD
                f1 = 2 * (flagged & truth).sum() / (flagged.sum() + truth.sum())
                precision = average_precision_score(truth, scores)
                pauses.append(Pause(precision, f1, left, workspace.tally(id)[id]))
            for passage in (item.passage for item in items if decided < PAUSES[-1]):
                is_relevant = topic in labels[passage.report.id][place_of(passage.id)]
                answer = "accept" if is_relevant else "reject"
                workspace.decide(passage.id, id, answer, reviewer=REVIEWER)
                left -= is_relevant
    return pauses


def splits(validation: bool) -> dict[str, tuple[list[LabelledPage], list[LabelledPage]]]:
    """The library, and the pages that are scored."""
    pages = load_corpus(read_recipe(Path("recipes/lexical.toml"))).validation
    if not validation:
        return {"test": (pages, read_labelled(DATA / "labelled/test.jsonl", ["en"]))}
    companies = sorted({page[0].company for page in pages})
    halves = companies[: len(companies) // 2], companies[len(companies) // 2 :]
    first, second = ([page for page in pages if page[0].company in half] for half in halves)
    return {"first": (first, second), "second": (second, first)}


def print_results(rows: list[tuple[str, float, list[Pause]]]) -> None:
    print("| Topic | Fully trained |", " | ".join(f"After {count}" for count in PAUSES), "|")
    print("|---" * (2 + len(PAUSES)) + "|")
    trained = np.array([one for _, one, _ in rows])
    own = np.array([[pause.precision for pause in pauses] for _, _, pauses in rows])
    topics = np.array([topic for topic, _, _ in rows])
    for topic in HELD_OUT:
        figures = trained[topics == topic].mean(), *own[topics == topic].mean(axis=0)
        print(f"| {topic} |", " | ".join(f"{one:.2f}" for one in figures), "|")
    shares = (own / trained[:, None]).mean(axis=0)
    print("| Mean share of fully trained | |", " | ".join(f"{one:.1%}" for one in shares), "|")
    print(f"\nThe target of {TARGET:.0%} is {'met' if shares[-1] >= TARGET else 'missed'}.")
    for place, count in enumerate(PAUSES):
        at = [pauses[place] for _, _, pauses in rows]
        held = sum(one.tally.low <= one.left <= one.tally.high for one in at)
        factor = np.exp(
            np.median([abs(np.log((one.tally.remaining + 1) / (one.left + 1))) for one in at])
        )
        print(
            f"After {count}: F1 of the flags {np.mean([one.f1 for one in at]):.2f}. The count of "
            f"those left was off by a median factor of {factor:.1f}, and its range held in "
            f"{held} of {len(at)} reviews."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--validation", action="store_true")
    parser.add_argument("--keep", type=Path, help="Keep the libraries here, to run again quickly.")
    options, rows = parser.parse_args(), []
    if seen := set(HELD_OUT).intersection(esglean.describe_model(options.model).card.topics):
        parser.error(f"the model was trained on {', '.join(sorted(seen))}, which would flatter it")
    for name, (library, scored) in splits(options.validation).items():
        with TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)) / name
            labels, others = (
                build_library(folder, library, options.model),
                measured(scored, options.model),
            )
            for topic in HELD_OUT:
                copy = shutil.copytree(folder, Path(scratch, topic))
                truth = [topic in unit.topics for unit in others.units]
                trained = average_precision_score(truth, others.trained[topic])
                rows.append((topic, trained, review(copy, labels, topic, others)))
    print_results(rows)


if __name__ == "__main__":
    main()
