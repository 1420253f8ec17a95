"""Where a model's topics go wrong, on the English validation units.

python -m benchmarks.errors [MODEL]
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

import esglean
from esglean.assessment import predict
from esglean.labelled import LabelledPage
from esglean.training.corpus import load_corpus
from esglean.training.recipe import read_recipe

SHORT = 60  # characters
SHOWN = 6
COMMON = 25


def form_of(text: str) -> str:
    if len(text) <= SHORT:
        return "short"
    return "sentence" if text.rstrip("\"'”’)").endswith((".", "!", "?")) else "row or fragment"


def f1(truth: np.ndarray, flagged: np.ndarray) -> float:
    return 2 * (truth & flagged).sum() / (truth.sum() + flagged.sum())


def on_page(pages: list[LabelledPage], truth: np.ndarray) -> np.ndarray:
    """For each unit, the topics that some unit of its page is labelled with."""
    lengths = list(map(len, pages))
    starts = np.cumsum([0, *lengths[:-1]])
    return np.repeat(np.logical_or.reduceat(truth, starts), lengths, axis=0)


def causes(truth: np.ndarray, flagged: np.ndarray) -> dict[str, np.ndarray]:
    missed, false = truth & ~flagged, flagged & ~truth
    some_right, relevant, any_flag = (
        one.any(axis=1, keepdims=True) for one in (truth & flagged, truth, flagged)
    )
    return {
        "a further topic, missed or added": (missed | false) & some_right,
        "the wrong topic": (missed | false) & ~some_right & relevant & any_flag,
        "a relevant unit with no flag": missed & ~any_flag,
        "a flag on a unit with no topic": false & ~relevant,
    }


def main() -> None:
    model = esglean.load_model(*sys.argv[1:2])
    pages = load_corpus(read_recipe(Path("recipes/lexical.toml"))).validation
    labelled, topics = predict(model, pages), model.card.topics
    truth, flagged = labelled.topics, model.card.flagged(labelled.topic_scores)
    missed, false, errors = truth & ~flagged, flagged & ~truth, (truth ^ flagged).sum()
    print(f"micro-F1 {f1(truth, flagged):.3f}: {missed.sum()} missed, {false.sum()} false")
    for cause, pairs in causes(truth, flagged).items():
        print(f"  {cause:36}{pairs.sum() / errors:5.0%} of the errors")
    nearby = (false & on_page(pages, truth)).sum() / false.sum()
    print(f"  false flags whose topic is elsewhere on the page: {nearby:.0%}")
    forms = np.array([form_of(unit.text) for page in pages for unit in page])
    for form in sorted(set(forms)):
        rows = forms == form
        print(f"  {form:20}{truth[rows].sum():6} labels  F1 {f1(truth[rows], flagged[rows]):.3f}")
    swaps = missed.T.astype(int) @ false
    mixed = Counter(
        {(topics[i], topics[j]): one for (i, j), one in np.ndenumerate(np.triu(swaps + swaps.T))}
    )
    print("  mixed up:", ", ".join(f"{a} and {b} {n}" for (a, b), n in mixed.most_common(SHOWN)))
    columns = zip(topics, truth.T, flagged.T, strict=True)
    weakest = sorted((f1(one, ours), name) for name, one, ours in columns if one.sum() >= COMMON)
    print("  weakest:", ", ".join(f"{name} {one:.2f}" for one, name in weakest[:SHOWN]))


if __name__ == "__main__":
    main()
