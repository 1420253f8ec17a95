"""The ablation of Hirlea et al. (2022) on our labels, beside the page-window model.

python -m benchmarks.ablation

Each row fine-tunes the same small encoder on the same number of sentences. Rows that are trained
and scored are kept with the checkpoints, so a second run only times them.
"""

import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import esglean
from benchmarks import DATA
from esglean.assessment import predict
from esglean.evaluation.spans import span_counts, span_precision_recall_f1
from esglean.labelled import LabelledPage, labelled_spans, read_labelled
from esglean.models.catalogue import open_model
from esglean.models.protocol import Model
from esglean.models.tagging import spans_of
from esglean.progress import silent
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import Corpus, load_corpus
from esglean.training.encoder.fitting import fit_network, tagged
from esglean.training.recipe import Recipe, read_recipe
from esglean.training.run import write_uncalibrated
from esglean.training.settings import Encoder, Tagger

SENTENCES = 4000  # that each row learns from, counting repeats
LARGE, SMALL = 0.2, 0.05  # shares of the training pages, of which those with an initiative are used
TIMED_PAGES = 20
SHARED = {
    "base": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "adapter_rank": 0,
    "bfloat16": True,
    "epochs": 20,  # the number of steps ends the run
    "learning_rate": 1.5e-4,
    "head_learning_rate": 3e-3,
    "dropout": 0.0,
}
AS_SHIPPED = {"link_size": 96, "tag_weight": 1.5, "kind_weight": 1.0}


def small_tagger(**switches: object) -> Tagger:
    return Tagger(**SHARED, max_steps=SENTENCES // 16, patience=0, **switches)


ROWS = [
    ("binary, no context", LARGE, small_tagger(tags="binary", context=0, crf=False)),
    ("IOBES, no context", LARGE, small_tagger(context=0, crf=False)),
    ("IOBES, context 1, no CRF", LARGE, small_tagger(context=1, crf=False)),
    ("IOBES, context 1, CRF", LARGE, small_tagger(context=1)),
    ("IOBES, context 2, CRF", LARGE, small_tagger(context=2)),
    ("IOBES, context 1, CRF", SMALL, small_tagger(context=1)),
    ("IOBES, context 2, CRF", SMALL, small_tagger(context=2)),
    ("page windows", LARGE, Encoder(**SHARED, **AS_SHIPPED, batch_pages=1, single_share=0)),
]


def row_recipe(share: float, settings: Tagger | Encoder) -> tuple[Recipe, Corpus]:
    paper = read_recipe(Path("recipes/paper-initiatives.toml"))
    data = replace(paper.data, training_share=share)
    recipe = replace(paper, name="ablation", data=data, method=settings)
    pages = [page for page in load_corpus(recipe).training if labelled_spans(page)]
    if isinstance(settings, Encoder):
        steps = round(SENTENCES * len(pages) / sum(map(len, pages)))
        recipe = replace(recipe, method=replace(settings, max_steps=steps))
    return recipe, Corpus(pages, [])


def as_shipped(recipe: Recipe, corpus: Corpus, folder: str) -> Model:
    return open_model(Path(folder), write_uncalibrated(recipe, corpus, Path(folder), silent))


def found_by(model: Model, pages: list[LabelledPage]) -> list[list[tuple[int, int]]]:
    found = predict(model, pages).initiatives
    return [[(one.units[0], one.units[-1] + 1) for one in page] for page in found]


def rates(pages: list[LabelledPage], found: list[list[tuple[int, int]]]) -> list[float]:
    counts = sum(map(span_counts, map(labelled_spans, pages), found))
    return span_precision_recall_f1(counts).ravel().tolist()


def scored(recipe: Recipe, corpus: Corpus, test: list[LabelledPage]) -> list[float]:
    kept, settings = checkpoint_folder(recipe) / "test-scores.json", recipe.method
    if not kept.exists():
        if isinstance(settings, Tagger):  # in batches, which is quicker than as shipped
            tags = fit_network(recipe, corpus, silent).predict(tagged(test, settings))
            found = [spans_of(page, settings.tags == "iobes") for page in tags]
        else:
            with tempfile.TemporaryDirectory() as folder:
                found = found_by(as_shipped(recipe, corpus, folder), test)
        kept.write_text(json.dumps(rates(test, found)))
    return json.loads(kept.read_text())


def show(title: str, units: int, scores: list[float], model: Model, timed: list) -> None:
    started = time.perf_counter()
    found_by(model, timed)
    seconds = (time.perf_counter() - started) / len(timed)
    cells = "".join(f"{score:7.3f}" for score in scores)
    print(f"{title:28}{units:>7}{cells}{seconds:9.3f}", flush=True)


def main() -> None:
    test = read_labelled(DATA / "labelled" / "test.jsonl", ["en"])
    timed = test[:: len(test) // TIMED_PAGES][:TIMED_PAGES]
    rows = [(title, *row_recipe(share, settings)) for title, share, settings in ROWS]
    results = [scored(recipe, corpus, test) for _, recipe, corpus in rows]
    print(f"{'':28}{'units':>7}{'Min Match P, R, F1':>21}{'Exact P, R, F1':>21}{'s/page':>9}")
    for (title, recipe, corpus), scores in zip(rows, results, strict=True):
        with tempfile.TemporaryDirectory() as folder:
            model = as_shipped(recipe, corpus, folder)
            show(title, sum(map(len, corpus.training)), scores, model, timed)
    shipped = esglean.load_model()
    scores = rates(test, found_by(shipped, test))
    show("page windows, as shipped", shipped.card.data["units"]["training"], scores, shipped, timed)


if __name__ == "__main__":
    main()
