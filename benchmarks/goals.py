"""Accuracy for each goal on the SDG Classification Expert Group's benchmark, never trained on.

python -m benchmarks.goals [MODEL]
"""

import sys

import numpy as np

from benchmarks import DATA
from esglean.models.catalogue import load_classifier
from esglean.taxonomy import SDGS
from esglean.training.goals.sources import columns

BENCHMARK = DATA / "public" / "sdg-benchmark" / "benchmark-half.csv"
RESAMPLES = 10_000


def mean_with_interval(right_by_goal: list[np.ndarray]) -> tuple[float, float, float]:
    """The mean of the goals' accuracies, and its 95% interval from resampling each goal's texts."""
    random = np.random.default_rng(0)
    draws = [random.choice(right, (RESAMPLES, len(right))).mean(axis=1) for right in right_by_goal]
    low, high = np.quantile(np.mean(draws, axis=0), [0.025, 0.975])
    return float(np.mean([right.mean() for right in right_by_goal])), float(low), float(high)


def main() -> None:
    model = load_classifier(sys.argv[1] if len(sys.argv) > 1 else "goals")
    texts, asked, answers = zip(*columns(BENCHMARK, "text", "sdg", "label"), strict=True)
    truth = np.array([{"true": True, "false": False}[answer.lower()] for answer in answers])
    flagged = np.array(
        [
            scores[model.card.labels.index(goal)] >= model.card.thresholds[goal]
            for goal, scores in zip(asked, model.probabilities(texts), strict=True)
        ]
    )
    right = flagged == truth
    rows = {goal: np.array(asked) == str(goal) for goal in SDGS if str(goal) in asked}
    print(f"{'goal':45}texts  accuracy  missed  wrongly flagged")
    for goal, own in rows.items():
        wrong = truth[own & ~right]
        print(
            f"{goal:2} {SDGS[goal].name:42}{own.sum():5}{right[own].mean():10.3f}"
            f"{wrong.sum():8}{(~wrong).sum():17}"
        )
    mean, low, high = mean_with_interval([right[own] for own in rows.values()])
    print(f"mean over {len(rows)} goals: {mean:.3f} [{low:.3f}, {high:.3f}] on {len(texts)} texts")
    print(f"precision {truth[flagged].mean():.3f}, recall {flagged[truth].mean():.3f}")


if __name__ == "__main__":
    main()
