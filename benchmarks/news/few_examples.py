"""Learning issues from their descriptions and a few examples, on ML-ESG's English news.

python -m benchmarks.news.few_examples
"""

from collections import Counter

import numpy as np

from benchmarks.news.folds import folds_of
from benchmarks.news.scoring import f1_of, recipe_with, summary, top_of_35
from esglean.training.news.corpus import NewsCorpus, load_news
from esglean.training.news.ensemble import fit_ensemble

ALONE = {"more_labels": (), "partners": (), "kernel_share": 0.0}


def few_of_each(items, count, seed):
    seen, chosen = Counter(), []
    for place in np.random.default_rng(seed).permutation(len(items)):
        seen[items[place].issues] += 1
        if seen[items[place].issues] <= count:
            chosen.append(items[place])
    return chosen


def main():
    recipes = [recipe_with("english", **ALONE, description_weight=one) for one in (0.0, 4.0)]
    items = load_news(recipes[0], recipes[0].method).training
    halves = folds_of(items, by_article=True, count=2)
    pool, rest = ([one for one, own in zip(items, halves, strict=True) if own == n] for n in (0, 1))

    def f1(recipe, count, seed):
        ensemble, _ = fit_ensemble(recipe, NewsCorpus(few_of_each(pool, count, seed)))
        scores = ensemble.probabilities([item.text for item in rest])
        return f1_of(rest, top_of_35(scores), "weighted")

    for count in (1, 3, 8):
        cells = [summary([f1(recipe, count, seed) for seed in range(3)]) for recipe in recipes]
        print(f"| {count} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
