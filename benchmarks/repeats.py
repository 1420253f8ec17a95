"""Precision and recall of counting a repeated initiative once.

python -m benchmarks.repeats

labels/initiative-pairs.tsv names pairs of one company's initiatives in labelled/train.jsonl, and
says whether both tell of the same programme or act. It is model-labelled. Each initiative was
paired with its nearest by words and its nearest by vector; those pairs were sampled by how many
words they share, and `weight` is how many pairs one stands for. The threshold is chosen on some
companies, and checked on the others.
"""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import DATA
from esglean.evaluation.bootstrap import resampled_totals
from esglean.labelled import company_of, labelled_spans, read_labelled
from esglean.profiles.portraits.repeats import SAME, first_tellings

PAIRS = Path("labels/initiative-pairs.tsv")
THRESHOLDS = (0.06, 0.08, 0.1, 0.12, 0.14, 0.16, 0.18, 0.2, 0.25, 0.3)

Texts = dict[str, dict[tuple[str, str], str]]  # by company, then by report and initiative


def initiatives() -> Texts:
    texts: Texts = defaultdict(dict)
    pages = read_labelled(DATA / "labelled/train.jsonl")
    for page in sorted(pages, key=lambda page: page[0].report):  # a name has its year
        for start, end in labelled_spans(page):
            key = page[0].report, str(page[start].initiative)
            texts[page[0].company][key] = " ".join(unit.text for unit in page[start:end])
    return texts


def outcomes(pairs: list[dict[str, str]], texts: Texts, least: float) -> np.ndarray:
    """For each pair, its weight as rightly joined, as joined, and as the same."""
    first = {}
    for company in {company_of(pair["report"]) for pair in pairs}:
        firsts = first_tellings(list(texts[company].values()), least)
        first.update(zip(texts[company], firsts, strict=True))
    rows = []
    for pair in pairs:
        one, other = (
            first[pair[f"{side}report"], pair[f"{side}initiative"]] for side in ("", "other_")
        )
        same = pair["same"] == "1"
        rows.append(float(pair["weight"]) * np.array([one == other and same, one == other, same]))
    return np.array(rows)


def main() -> None:
    with PAIRS.open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    texts = initiatives()
    choosing = [pair for pair in pairs if pair["part"] == "choosing"]
    print(f"Choosing, on {len(choosing)} pairs: the lowest threshold with a precision of 0.9.")
    print("threshold  precision  recall")
    for least in THRESHOLDS:
        right, joined, same = outcomes(choosing, texts, least).sum(axis=0)
        print(f"{least:9}{right / joined:11.2f}{right / same:8.2f}", "*" * (least == SAME))
    checking = [pair for pair in pairs if pair["part"] == "checking"]
    print(f"\nChecking at {SAME}, on other companies. 95% intervals from resampling the pairs.")
    for name, its in {
        "all": checking,
        "within a report": [one for one in checking if one["report"] == one["other_report"]],
        "across years": [one for one in checking if one["report"] != one["other_report"]],
    }.items():
        totals = resampled_totals(outcomes(its, texts, SAME), list(map(str, range(len(its)))))
        shares = totals[:, :1] / totals[:, 1:]
        low, high = np.quantile(shares[1:], [0.025, 0.975], axis=0)
        precision, recall = (
            f"{shares[0, at]:.2f} [{low[at]:.2f}, {high[at]:.2f}]" for at in (0, 1)
        )
        print(f"{name:16}{len(its):4} pairs  precision {precision}  recall {recall}")


if __name__ == "__main__":
    main()
