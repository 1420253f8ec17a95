"""From a goals recipe to a model's files and card."""

import logging
import shutil
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from esglean.models.arithmetic import sigmoid
from esglean.models.assembly import assembled_folder
from esglean.models.card import WEIGHTS_FILE, Base, Calibration, Card
from esglean.models.classifier import read_passages, text_logits
from esglean.models.hub import BASE_WEIGHTS_FILE
from esglean.models.runtime import Runtime
from esglean.progress import Progress, tracked
from esglean.storage import cache_folder, sha256_of
from esglean.taxonomy import SDGS
from esglean.training.bases import find_base
from esglean.training.encoder.export import export_encoder
from esglean.training.goals.corpus import GoalsCorpus, load_goals_corpus
from esglean.training.goals.heads import fit_heads
from esglean.training.goals.settings import Goals
from esglean.training.goals.validation import calibrate, validation_scores
from esglean.training.goals.vectors import opening_passages
from esglean.training.recipe import Recipe

log = logging.getLogger(__name__)


def train_goals(recipe: Recipe, settings: Goals, folder: Path, progress: Progress) -> Card:
    """Write the model's graph and weights into `folder`, and return its card."""
    corpus = load_goals_corpus(recipe, settings)
    source, base = find_base(recipe, settings)
    export_encoder({}, source, settings.window_tokens, folder)
    card = _card(recipe, settings, corpus, base)
    runtime = Runtime(folder, card)
    # It is filed under weights that are about to change. Windows refuses while it is mapped.
    shutil.rmtree(assembled_folder(folder, card), ignore_errors=True)

    size = settings.window_tokens
    store = cache_folder() / "checkpoints" / f"vectors-{base.sha256[BASE_WEIGHTS_FILE][:12]}"
    texts = [sample.text for sample in corpus.training]
    heads = fit_heads(
        corpus.training, opening_passages(runtime, texts, size, store, progress), settings
    )

    as_shipped = {name: values.astype(np.float32) for name, values in heads.items()}
    texts = [sample.text for sample in corpus.validation]
    read = tracked(read_passages(runtime, texts, size), len(texts), "Calibrating", progress)
    logits = np.array([text_logits(passages, as_shipped) for passages in read])
    curve, threshold = calibrate(corpus.validation, logits)
    scores = validation_scores(
        corpus.validation, sigmoid(curve[0] * logits + curve[1]) >= threshold
    )
    log.info(
        "Validation: balanced accuracy %.3f at threshold %.2f",
        scores["balanced_accuracy"],
        threshold,
    )

    weights = load_file(folder / WEIGHTS_FILE) | heads | {"calibration": curve}
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    return replace(
        card, thresholds=dict.fromkeys(card.labels, threshold), scores={"validation": scores}
    )


def _card(recipe: Recipe, settings: Goals, corpus: GoalsCorpus, base: Base) -> Card:
    own_files = map(recipe.locate, filter(None, (settings.written, settings.relabelled)))
    return Card(
        name=recipe.name,
        type="classifier",
        description=recipe.description,
        languages=[code.strip().lower().replace("_", "-") for code in recipe.data.languages],
        base=base,
        data={
            "credit": recipe.data.credit,
            "sha256": recipe.data_hashes() | {path.name: sha256_of(path) for path in own_files},
            "units": {"training": len(corpus.training), "validation": len(corpus.validation)},
            "sources": dict(Counter(sample.source for sample in corpus.training).most_common()),
            "excluded": corpus.excluded,
        },
        recipe={"seed": recipe.seed} | asdict(settings),
        topics=[],
        kinds=[],
        calibration=Calibration(slopes=[], offsets=[], kind_temperature=1.0),
        thresholds={},
        labels=[str(goal) for goal in SDGS],
    )
