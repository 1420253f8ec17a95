"""The method on the shared task's Chinese headlines: its training split, then its development set.

python -m benchmarks.news.chinese [--without partners kernel]
"""

import argparse

from benchmarks import DATA
from benchmarks.news.scoring import PARTS, f1_of, f1_with_interval, recipe_without
from esglean.training.news.corpus import load_news
from esglean.training.news.ensemble import fit_ensemble
from esglean.training.news.items import read_items, read_names

DEVELOPMENT = DATA / "public/dynamicesg/shared_task_2023/ML-ESG_Chinese_Dev.json"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="*", default=[], choices=PARTS)
    recipe = recipe_without("chinese", parser.parse_args().without)
    corpus = load_news(recipe, recipe.method)
    ensemble, validation = fit_ensemble(recipe, corpus)
    held_out = validation.by_source()[corpus.training[0].source]["micro_f1"]
    items = read_items(DEVELOPMENT, read_names(None))
    flagged = validation.flagged(ensemble.probabilities([item.text for item in items]))
    print(
        f"Held-out training rows: micro-F1 {held_out:.3f}. "
        f"Development set, the paper's 45 labels: {f1_with_interval(items, flagged, 'micro')}, "
        f"macro-F1 {f1_of(items, flagged, 'macro'):.3f}; "
        f"the 44 issues: {f1_of(items, flagged[:, :-1], 'micro'):.3f}"
    )


if __name__ == "__main__":
    main()
