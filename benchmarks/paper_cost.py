"""The full recipe of Hirlea et al. (2022), with roberta-base, for a few steps: its cost here.

python -m benchmarks.paper_cost

A few steps teach it nothing, so no accuracy is given.
"""

import os
import resource
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import esglean
from esglean.models.catalogue import open_model
from esglean.training.corpus import Corpus, load_corpus
from esglean.training.recipe import read_recipe
from esglean.training.run import write_uncalibrated

STEPS = 10
TIMED_PAGES = 8


def main() -> None:
    recipe = read_recipe(Path("recipes/paper-initiatives.toml"))
    corpus, epoch = load_corpus(recipe), replace(recipe.method, epochs=1)
    timed = corpus.validation[:: len(corpus.validation) // TIMED_PAGES][:TIMED_PAGES]
    pages, shipped = [[unit.text for unit in page] for page in timed], esglean.load_model()
    ends = []

    def note(stage: str, done: int, total: int) -> None:
        ends.append(time.perf_counter())

    with tempfile.TemporaryDirectory() as folder:
        os.environ["ESGLEAN_CACHE"] = folder  # an earlier run's checkpoint would leave no steps
        brief = replace(recipe, method=replace(epoch, max_steps=STEPS))
        card = write_uncalibrated(brief, Corpus(corpus.training, timed[:1]), Path(folder), note)
        step = (ends[-1] - ends[0]) / (STEPS - 1)
        steps = sum(map(len, corpus.training)) / epoch.batch_sentences
        print(f"training: {step:.1f} s a step, so at most {step * steps / 3600:.1f} hours an epoch")
        print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")
        for name, model in {"the paper's": open_model(Path(folder), card), "ours": shipped}.items():
            started = time.perf_counter()
            list(model.score(pages))
            print(f"scoring, {name}: {(time.perf_counter() - started) / len(pages):.3f} s a page")


if __name__ == "__main__":
    main()
