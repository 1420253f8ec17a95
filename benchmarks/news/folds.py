"""The method on ML-ESG in five folds, split by row and by article.

python -m benchmarks.news.folds english french [--without more_labels]
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks.news.scoring import PARTS, f1_with_interval, recipe_without, top_of_35
from esglean.training.news.corpus import load_news
from esglean.training.news.ensemble import fit_ensemble
from esglean.training.news.items import OUTPUTS

FOLDS = 5


def folds_of(items, by_article, count=FOLDS):
    keys = [item.article if by_article else place for place, item in enumerate(items)]
    names, key_of = np.unique(keys, return_inverse=True)
    return (np.random.default_rng(0).permutation(len(names)) % count)[key_of]


def held_out_scores(recipe, corpus, items, folds):
    """Each item's scores from a model that did not learn its fold. `corpus` is always learnt."""
    scores = np.zeros((len(items), len(OUTPUTS)))
    for fold in np.unique(folds):
        training = [item for item, own in zip(items, folds, strict=True) if own != fold]
        ensemble, _ = fit_ensemble(recipe, replace(corpus, training=training + corpus.training))
        rows = np.flatnonzero(folds == fold)
        scores[rows] = ensemble.probabilities([items[row].text for row in rows])
    return scores


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="+", help="names in recipes/news")
    parser.add_argument("--without", nargs="*", default=[], choices=PARTS)
    arguments = parser.parse_args()
    for name in arguments.recipes:
        recipe = recipe_without(name, arguments.without)
        corpus = load_news(recipe, recipe.method)
        source = corpus.training[0].source
        items = [item for item in corpus.training if item.source == source]
        others = replace(corpus, training=corpus.training[len(items) :])
        for by_article in (False, True):
            scores = held_out_scores(recipe, others, items, folds_of(items, by_article))
            f1 = f1_with_interval(items, top_of_35(scores), "weighted")
            print(f"{name}, by {'article' if by_article else 'row'}: weighted F1 {f1}", flush=True)


if __name__ == "__main__":
    main()
