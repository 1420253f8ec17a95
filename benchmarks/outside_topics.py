"""Topics on sentences that people labelled: ESGBERT's water and biodiversity test sets.

python -m benchmarks.outside_topics [MODEL...]

Needs pyarrow (pip install pyarrow). Each sentence is read alone, and no model learnt from these
sets. Sets and the authors' scores: Schimanski et al. 2024. Splits: Calamai et al. 2025.
"""

import csv
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from pyarrow import parquet
from sklearn.metrics import precision_recall_curve

import esglean
from benchmarks.accuracy import show
from benchmarks.outside import FOLDER, analysed_alone
from esglean.evaluation.metrics import score_topics
from esglean.workspace.scores import OWN_THRESHOLD

SETS = {"esgbert_category_water": "water", "esgbert_category_biodiversity": "ecology"}
OWN = {"water": "any-water", "ecology": "any-species"}


def split_of(folder: str, split: str) -> tuple[list[str], np.ndarray]:
    table = parquet.read_table(FOLDER / folder / f"{split}.parquet").to_pydict()
    return table["text"], np.array(table["label"], dtype=bool)


def authors_f1(folder: str) -> float:
    with (FOLDER / "performances.csv").open(encoding="utf-8", newline="") as file:
        rows = {(row["dataset_name"], row["model_type"]): row for row in csv.DictReader(file)}
    return float(rows[folder, "ref"]["performance"]) / 100


def best_cut(truth: np.ndarray, scores: list[float]) -> float:
    precisions, recalls, cuts = precision_recall_curve(truth, scores)
    return cuts[np.argmax((precisions * recalls / (precisions + recalls).clip(1e-9))[:-1])]


def own_scores(texts: list[str], model: str, topic: str) -> list[float]:
    """Of an own topic with no decisions, in a workspace that holds only these sentences."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "sentences.jsonl")
        file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        with esglean.Workspace(Path(folder, "study"), create=True, model=model) as workspace:
            (added,) = workspace.add(file, company="Many", workers=1)
            workspace.add_topics(Path(__file__).with_suffix(".toml"))
            return [unit.scores[topic] for unit in workspace.report(added.entry.id).report.units]


def main() -> None:
    for name in sys.argv[1:] or ["default"]:
        model = esglean.load_model(name)
        for folder, topic in SETS.items():
            (texts, truth), (others, labels) = (split_of(folder, one) for one in ("test", "dev"))
            print(
                f"{name}, {topic}: {truth.sum()} of {len(truth)}; authors {authors_f1(folder):.3f}"
            )
            cut = best_cut(labels, [unit.scores[topic] for unit in analysed_alone(others, model)])
            balanced, generous = (
                analysed_alone(texts, model, one) for one in ("balanced", "recall")
            )
            own, tried = (own_scores(one, name, OWN[topic]) for one in (texts, others))
            own_cut = best_cut(labels, tried)
            answers = {
                "as shipped": [topic in unit.topics for unit in balanced],
                "--mode recall": [topic in unit.topics for unit in generous],
                f"cut at {cut:.3f}, from their dev split": [
                    unit.scores[topic] >= cut for unit in balanced
                ],
                "an own topic": [score >= OWN_THRESHOLD for score in own],
                f"an own topic, cut at {own_cut:.3f}": [score >= own_cut for score in own],
            }
            for title, flags in answers.items():
                sentences = list(map(str, range(len(truth))))
                columns = truth[:, None], np.array(flags)[:, None]
                show(title, score_topics(*columns, [topic], sentences).micro)


if __name__ == "__main__":
    main()
