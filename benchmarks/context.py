"""How much a model leans on context: the validation units alone, and shuffled among strangers.

python -m benchmarks.context [MODEL...]

The rows of a table of mixed key figures stand among strangers. A card has the score in real pages.
"""

import random
import sys
from itertools import islice
from pathlib import Path

import esglean
from esglean.assessment import predict
from esglean.training.corpus import load_corpus
from esglean.training.recipe import read_recipe


def main() -> None:
    pages = load_corpus(read_recipe(Path("recipes/english.toml"))).validation
    units = [unit for page in pages for unit in page]
    order = iter(random.Random(0).sample(units, len(units)))
    settings = {
        "alone": [[unit] for unit in units],
        "shuffled": [list(islice(order, len(page))) for page in pages],
    }
    for name in sys.argv[1:] or ["default", "english", "lexical"]:
        model = esglean.load_model(name)
        for setting, arranged in settings.items():
            result = predict(model, arranged).evaluate(model.card)
            f1, kinds = result.micro.f1.value, result.kind_accuracy
            print(f"{name}, {setting}: topic micro-F1 {f1:.3f}, kind accuracy {kinds:.3f}")


if __name__ == "__main__":
    main()
