"""What each method of Deshayes and Murnaghan adds, on the validation companies.

python -m benchmarks.methods

Each row changes one switch of recipes/methods.toml. Finished runs are kept with the checkpoints.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.metrics import average_precision_score, precision_recall_curve

import esglean
from esglean.assessment import predict
from esglean.evaluation.metrics import best_threshold
from esglean.models.voting import along, soft_vote
from esglean.progress import silent
from esglean.training.calibration import fit_platt
from esglean.training.corpus import load_corpus
from esglean.training.encoder.fitting import fit_network
from esglean.training.isotonic import best_shares, fit_isotonic
from esglean.training.recipe import Recipe, read_recipe

PLAIN = read_recipe(Path("recipes/methods.toml"))
ROWS = {
    "plain": PLAIN,
    "another seed": replace(PLAIN, seed=1),
    "focal loss": replace(PLAIN, method=replace(PLAIN.method, focal_gamma=2.0)),
    "pruned labels": replace(PLAIN, data=replace(PLAIN.data, prune=True)),
    "dynamic modes": replace(PLAIN, method=replace(PLAIN.method, pooling="dmd")),
    "wavelets": replace(PLAIN, method=replace(PLAIN.method, pooling="wavelet")),
}


def precision_at(recall: float, truth: np.ndarray, scores: np.ndarray) -> float:
    precisions, recalls, _ = precision_recall_curve(truth.ravel(), scores.ravel())
    return precisions[recalls >= recall].max()


def show(title: str, truth: np.ndarray, scores: np.ndarray) -> None:
    figures = (
        best_threshold(truth, scores)[1],
        average_precision_score(truth.ravel(), scores.ravel()),
        precision_at(0.9, truth, scores),
        precision_at(0.98, truth.any(axis=1), scores.sum(axis=1)),
    )
    print(f"{title:28}" + "".join(f"{one:12.3f}" for one in figures), flush=True)


def scores_of(recipe: Recipe, truth: np.ndarray) -> np.ndarray:
    corpus = load_corpus(recipe)
    logits = fit_network(recipe, corpus, silent).predict(corpus.validation)["topics"]
    slopes, offsets = fit_platt(logits, truth)
    return expit(logits * slopes + offsets)


def voted(voters: list[np.ndarray], truth: np.ndarray, scale: str) -> np.ndarray:
    scores = [along(fit_isotonic(one.ravel(), truth.ravel()), one) for one in voters]
    shares = best_shares([one.ravel() for one in scores], truth.ravel(), scale)
    return soft_vote(scores, shares, scale)


def main() -> None:
    lexical = predict(esglean.load_model("lexical"), load_corpus(PLAIN).validation)
    truth = lexical.topics
    print(f"{'':28}{'micro-F1':>12}{'AP':>12}{'pairs @.90':>12}{'any @.98':>12}")
    for title, recipe in ROWS.items():
        show(title, truth, scores := scores_of(recipe, truth))
        for scale in ("probability", "logit") if recipe is PLAIN else ():
            show(f"vote, by {scale}", truth, voted([scores, lexical.topic_scores], truth, scale))


if __name__ == "__main__":
    main()
