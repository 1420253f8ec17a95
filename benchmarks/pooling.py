"""Mean pooling against dynamic modes and wavelets, over a frozen encoder, each unit alone.

python -m benchmarks.pooling

That is how EigenSent was proposed. `benchmarks.methods` tries them inside the trained network.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.preprocessing import StandardScaler

import esglean
from benchmarks.methods import PLAIN
from esglean.evaluation.metrics import best_threshold, label_matrix
from esglean.models.pooling import POOLINGS
from esglean.models.runtime import Runtime
from esglean.training.corpus import load_corpus

EVERY = 5  # of the training units, one in so many is used
PENALTIES = (0.001, 0.01)


def pooled(runtime: Runtime, texts: list[str]) -> dict[str, np.ndarray]:
    poolings = {"mean": lambda tokens: tokens.mean(axis=0)} | POOLINGS
    rows = []
    for ids in runtime.packer.tokenise(texts):
        tokens = runtime.tokens(runtime.packer.pack([ids], 256)[0].ids)[1:]
        rows.append([pool(tokens) for pool in poolings.values()])
    alone = dict(zip(poolings, map(np.array, zip(*rows, strict=True)), strict=True))
    return alone | {
        f"mean and {name}": np.hstack([alone["mean"], alone[name]]) for name in POOLINGS
    }


def scores(seen: np.ndarray, truth: np.ndarray, unseen: np.ndarray, penalty: float) -> np.ndarray:
    fits = (LogisticRegression(C=penalty, max_iter=200).fit(seen, column) for column in truth.T)
    return np.column_stack([fit.predict_proba(unseen)[:, 1] for fit in fits])


def main() -> None:
    frozen = esglean.describe_model("goals")  # its encoder is the base, untouched
    runtime, corpus = Runtime(frozen.folder, frozen.card), load_corpus(PLAIN)
    training = [unit for page in corpus.training for unit in page][::EVERY]
    validation = [unit for page in corpus.validation for unit in page]
    seen, unseen = (pooled(runtime, [one.text for one in side]) for side in (training, validation))
    taught, truth = (
        label_matrix([one.topics for one in side], list(esglean.TOPICS))
        for side in (training, validation)
    )
    for name in seen:
        scaler = StandardScaler().fit(seen[name])
        features = scaler.transform(seen[name]), taught, scaler.transform(unseen[name])
        precision, f1 = max(
            (average_precision_score(truth.ravel(), one.ravel()), best_threshold(truth, one)[1])
            for one in (scores(*features, penalty) for penalty in PENALTIES)
        )
        print(f"{name:20}micro-F1 {f1:.3f}  average precision {precision:.3f}", flush=True)


if __name__ == "__main__":
    main()
