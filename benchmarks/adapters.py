"""Adapters against full fine-tuning, on the validation companies.

python -m benchmarks.adapters [RECIPE...]

It trains each recipe that is not trained yet: minutes on a GPU, hours without one.
"""

import sys
from pathlib import Path

from esglean.progress import silent
from esglean.training.corpus import load_corpus
from esglean.training.encoder.fitting import fit_network
from esglean.training.recipe import read_recipe

RECIPES = [
    "english-full",
    "english-adapters",
    "english-pages",
    "english-links",
    "english-taught",
    "english-merged",
    "english-large",
]


def main() -> None:
    for path in sys.argv[1:] or [f"recipes/{name}.toml" for name in RECIPES]:
        recipe = read_recipe(Path(path))
        corpus = load_corpus(recipe)
        trainer = fit_network(recipe, corpus, silent)
        weights = sum(weight.numel() for weight in trainer.network.trained_weights().values())
        score = trainer.validate()
        print(f"{recipe.name:20}{weights / 1e6:7.1f} million trained weights, micro-F1 {score:.3f}")


if __name__ == "__main__":
    main()
