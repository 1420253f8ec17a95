"""What each part of the method adds, alone, over three seeds.

python -m benchmarks.news.ablation chinese    # the paper's ablation
python -m benchmarks.news.ablation english    # augmentation, with back-translation
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks.news.chinese import DEVELOPMENT
from benchmarks.news.folds import folds_of, held_out_scores
from benchmarks.news.scoring import f1_of, recipe_with, summary, top_of_35
from esglean.training.news.corpus import NewsCorpus, load_news
from esglean.training.news.ensemble import fit_ensemble
from esglean.training.news.items import read_items, read_names

SEEDS = (0, 1, 2)
PLAIN = {"pretraining_epochs": 0, "substituted_copies": 0, "contrastive": "none"}
CHINESE = {
    "plain": PLAIN,
    "further pre-training": PLAIN | {"pretraining_epochs": 3},
    "EDA": PLAIN | {"eda_copies": 1},
    "contextual substitution": PLAIN | {"substituted_copies": 1},
    "SCL": PLAIN | {"contrastive": "scl"},
    "JSCL": PLAIN | {"contrastive": "jscl"},
    "SLCL": PLAIN | {"contrastive": "slcl"},
    "the paper's choice": {},
    "self-training": PLAIN | {"self_training_share": 0.5},
    "descriptions": PLAIN | {"description_weight": 4.0},
}
UNTRANSLATED = {"translate_out": "", "translate_back": ""}
ENGLISH = {
    "plain": UNTRANSLATED,
    "EDA": UNTRANSLATED | {"eda_copies": 1},
    "contextual substitution": UNTRANSLATED | {"substituted_copies": 1},
    "back-translation": {},
}


def chinese():
    """An ensemble of the three seeds is made of the very same networks."""
    items = read_items(DEVELOPMENT, read_names(None))
    texts = [item.text for item in items]
    for name, changes in CHINESE.items():
        recipes = [recipe_with("paper", seed, **changes) for seed in SEEDS]
        corpus = load_news(recipes[0], recipes[0].method)
        runs = [fit_ensemble(recipe, corpus) for recipe in recipes]
        scores = [ensemble.probabilities(texts) for ensemble, _ in runs]
        checks = [validation for _, validation in runs]
        flagged = [check.flagged(one) for check, one in zip(checks, scores, strict=True)]
        pooled = replace(
            checks[0],
            items=[item for check in checks for item in check.items],
            scores=np.vstack([check.scores for check in checks]),
        )
        together = f1_of(items, pooled.flagged(np.mean(scores, axis=0)), "micro")
        micro, macro = ([f1_of(items, one, kind) for one in flagged] for kind in ("micro", "macro"))
        print(f"| {name} | {summary(micro)} | {summary(macro)} | {together:.3f} |", flush=True)


def english():
    """On one headline for each article, since translating the paragraphs takes too long."""
    for name, changes in ENGLISH.items():
        results = []
        for seed in SEEDS:
            recipe = recipe_with("back-translation", seed, **changes)
            rows = reversed(load_news(recipe, recipe.method).training)
            items = list(
                {one.article: replace(one, text=one.text.split("\n")[0]) for one in rows}.values()
            )
            halves = folds_of(items, by_article=True, count=2)
            scores = held_out_scores(recipe, NewsCorpus([]), items, halves)
            results.append(f1_of(items, top_of_35(scores), "weighted"))
        print(f"| {name} | {summary(results)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["chinese", "english"])
    chinese() if parser.parse_args().language == "chinese" else english()
