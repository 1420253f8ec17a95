"""What the news benchmarks share: recipes with changed settings, and scores with intervals."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from esglean.evaluation.issues import issue_f1, top_only
from esglean.training.news.items import OUTPUTS, targets_of
from esglean.training.recipe import read_recipe

RECIPES = Path(__file__).parents[2] / "recipes" / "news"
# ML-ESG's 35 issues are all but these.
_NOT_IN_ML_ESG = "S05 S12 S13 S14 G05 G06 G07 G08 G11 NN".split()
PARTS = {
    "more_labels": {"more_labels": ()},
    "partners": {"partners": ()},
    "descriptions": {"description_weight": 0.0},
    "kernel": {"kernel_share": 0.0},
}


def recipe_with(name, seed=None, **changes):
    """Each change goes to [news], or to [data] if it is a setting of that."""
    recipe = read_recipe(RECIPES / f"{name}.toml")
    of_data = {key: changes.pop(key) for key in list(changes) if hasattr(recipe.data, key)}
    return replace(
        recipe,
        seed=recipe.seed if seed is None else seed,
        data=replace(recipe.data, **of_data),
        method=replace(recipe.method, **changes),
    )


def recipe_without(name, parts):
    return recipe_with(name, **{key: value for one in parts for key, value in PARTS[one].items()})


def top_of_35(scores):
    allowed = [code not in _NOT_IN_ML_ESG for code in OUTPUTS[: scores.shape[1]]]
    return top_only(np.where(allowed, scores, -1))


def f1_of(items, flagged, kind):
    return issue_f1(_truth(items, flagged), flagged)[kind]


def f1_with_interval(items, flagged, kind):
    """95%, from a bootstrap over articles."""
    truth = _truth(items, flagged)
    _, article_of = np.unique([item.article for item in items], return_inverse=True)
    count, random = article_of.max() + 1, np.random.default_rng(0)
    resampled = []
    for times in random.multinomial(count, np.full(count, 1 / count), 1000):
        rows = np.repeat(np.arange(len(items)), times[article_of])
        resampled.append(issue_f1(truth[rows], flagged[rows])[kind])
    low, high = np.percentile(resampled, [2.5, 97.5])
    return f"{issue_f1(truth, flagged)[kind]:.3f} ({low:.2f}–{high:.2f})"


def summary(values):
    return f"{np.mean(values):.3f} ± {np.std(values, ddof=1):.3f}"


def _truth(items, flagged):
    return targets_of(items, single=False)[:, : flagged.shape[1]] > 0
