"""Training the lexical model."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from esglean.errors import ModelError
from esglean.evaluation.metrics import label_matrix
from esglean.labelled import LabelledPage
from esglean.labelled.known import known_topics, learnable_topics
from esglean.models.card import WEIGHTS_FILE
from esglean.models.lexical import TERMS_FILE, page_mixture, vectoriser
from esglean.progress import Progress
from esglean.storage import replacing
from esglean.taxonomy import KINDS
from esglean.training.checkpoints import loading
from esglean.training.settings import Lexical

_CERTAIN = 20.0  # the logit of a label that the data always or never has


def train_lexical(
    settings: Lexical,
    pages: list[LabelledPage],
    checkpoints: Path,
    folder: Path,
    progress: Progress,
) -> None:
    """One regression for each label, each a checkpoint. The solver has no randomness."""
    units = [unit for page in pages for unit in page]
    tfidf = vectoriser(min_df=2, max_features=settings.max_terms)
    try:
        words = tfidf.fit_transform([unit.text for unit in units])
    except ValueError as error:
        raise ModelError("No word occurs in two training units. Label more units.") from error
    mixture = (settings.neighbour_weight, settings.page_weight)
    in_context = sparse.block_diag([page_mixture(len(page), *mixture) for page in pages]) @ words
    in_context = in_context.tocsr()
    has_kind = np.array([unit.kind is not None for unit in units])
    kinds = label_matrix([[unit.kind] for unit in units], list(KINDS))
    topics = learnable_topics(units)
    flagged = label_matrix([unit.topics for unit in units], topics)
    heads = {
        "topics": (in_context, flagged, known_topics(units, topics).T),
        "kinds": (words, kinds, np.tile(has_kind, (len(KINDS), 1))),
    }

    weights = {"idf": tfidf.idf_.astype(np.float32), "mixture": np.array(mixture, np.float32)}
    done = 0
    for head, (features, truth, known) in heads.items():
        columns = []
        for index, (labels, rows) in enumerate(zip(truth.T, known, strict=True)):
            checkpoint = checkpoints / f"{head}-{index}.safetensors"
            if not checkpoint.exists():
                fit = _fit(features[rows], labels[rows], settings.inverse_penalty)
                with replacing(checkpoint) as scratch:
                    scratch.write_bytes(save({"fit": fit}))
            with loading(checkpoint):
                columns.append(load_file(checkpoint)["fit"])
            done += 1
            progress("Training", done, len(topics) + len(KINDS))
        fitted = np.stack(columns, axis=1)
        weights |= {f"{head}.weight": fitted[:-1], f"{head}.bias": fitted[-1]}
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    (folder / TERMS_FILE).write_text("\n".join(tfidf.get_feature_names_out()), encoding="utf-8")


def _fit(features: sparse.csr_matrix, labels: np.ndarray, inverse_penalty: float) -> np.ndarray:
    """The weights, then the bias."""
    if labels.all() or not labels.any():
        bias = _CERTAIN if labels.any() else -_CERTAIN
        return np.append(np.zeros(features.shape[1]), bias).astype(np.float16)
    fitted = LogisticRegression(C=inverse_penalty, tol=1e-6, max_iter=500).fit(features, labels)
    return np.append(fitted.coef_, fitted.intercept_).astype(np.float16)
