"""Kinds on sentences that people labelled: ESGBERT's action set and the net-zero set, test splits.

python -m benchmarks.outside [MODEL...]

Needs pyarrow (pip install pyarrow). The models run as they ship, each sentence alone, and were
neither trained nor tuned on these sets. Sets: Schimanski et al. Splits and published rows:
Calamai et al. 2025.
"""

import csv
import json
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pyarrow import parquet

import esglean
from benchmarks import DATA
from esglean.evaluation.bootstrap import Estimate
from esglean.evaluation.metrics import score_topics
from esglean.models.protocol import Model
from esglean.report import Unit

FOLDER = DATA / "public" / "esgbert"
PUBLISHED_SYSTEMS = (
    dict.fromkeys(["tfidf + LogReg", "distilRoBERTa", "longformer"], "trained on the set")
    | dict.fromkeys(["gpt-4o-mini", "Llama-8B", "Llama-70B"], "a prompted language model")
    | dict.fromkeys(["random", "majority"], "baseline")
)


@dataclass(frozen=True)
class Check:
    folder: str
    positive_labels: set[int | str]
    rules: dict[str, Callable[[Unit], bool]]
    note: str


CHECKS = [
    Check(
        "esgbert_action500",
        {1},
        {"kind is action": lambda unit: unit.kind == "action"},
        "Both answer yes or no, but the set's labellers did not use our definition of an action.",
    ),
    Check(
        "netzero_reduction",
        {"reduction", "net-zero"},
        {
            "kind is target": lambda unit: unit.kind == "target",
            "target, and topic ghg": lambda unit: unit.kind == "target" and "ghg" in unit.topics,
        },
        "NOT THE SAME TASK. The published rows choose among reduction, net-zero and none; ours\n"
        "only tell either target from none, which is easier. The set counts only emission\n"
        "targets, while our kind covers any goal or plan.",
    ),
]


def analysed_alone(texts: list[str], model: Model, mode: str = "balanced") -> tuple[Unit, ...]:
    """Units with no page are read with no context."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sentences.jsonl")
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return esglean.analyse(path, model=model, mode=mode).units


def accuracy_and_macro_f1(truth: list[bool], answers: list[bool]) -> tuple[Estimate, Estimate]:
    """The sets name no reports, so the bootstrap draws sentences."""
    one_hot = (np.eye(2, dtype=bool)[np.array(side, dtype=int)] for side in (truth, answers))
    scores = score_topics(*one_hot, ["no", "yes"], list(map(str, range(len(truth)))))
    return scores.micro.recall, scores.macro.f1


def show(system: str, accuracy: Estimate, macro_f1: Estimate, remark: str) -> None:
    cells = [
        f"{one.value:.3f}" + ("" if one.low is None else f" [{one.low:.2f}, {one.high:.2f}]")
        for one in (accuracy, macro_f1)
    ]
    print(f"  {system:34}{cells[0]:21}{cells[1]:21}{remark}")


def show_published(folder: str, size: int) -> None:
    with (FOLDER / "performances.csv").open(encoding="utf-8", newline="") as file:
        # The row without an accuracy quotes a score from the set's own paper.
        rows = [r for r in csv.DictReader(file) if r["dataset_name"] == folder and r["accuracy"]]
    for row in sorted(rows, key=lambda row: -float(row["performance"])):
        system, accuracy = row["model_type"], float(row["accuracy"])
        remark = f"published, {PUBLISHED_SYSTEMS[system]}"
        if abs(accuracy * size - round(accuracy * size)) > 1e-6:
            remark += f"; its accuracy fits no count of these {size} sentences"
        macro_f1 = Estimate(*(float(row[key]) for key in ("performance", "f1_lower", "f1_upper")))
        show(system, Estimate(accuracy), macro_f1, remark)


def main() -> None:
    models = [esglean.load_model(name) for name in sys.argv[1:] or ["default"]]
    for check in CHECKS:
        table = parquet.read_table(FOLDER / check.folder / "test.parquet").to_pydict()
        truth = [label in check.positive_labels for label in table["label"]]
        print(f"{check.folder}: {len(truth)} sentences, {sum(truth)} positive\n{check.note}")
        print(f"  {'':34}{'Accuracy':21}Macro-F1")
        for model in models:
            units = analysed_alone(table["text"], model)
            for name, rule in check.rules.items():
                scores = accuracy_and_macro_f1(truth, list(map(rule, units)))
                show(f"{model.card.name}: {name}", *scores, "never saw the set")
        show_published(check.folder, len(truth))
        print()


if __name__ == "__main__":
    main()
