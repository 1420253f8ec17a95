"""`train`: from a recipe to a model's folder."""

import logging
import shutil
import tempfile
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path

import numpy as np
from scipy.special import logit

from esglean.assessment import Predictions, predict
from esglean.errors import ModelError, OutputError
from esglean.evaluation.metrics import best_threshold
from esglean.models.assembly import GRAPH_FILE
from esglean.models.card import CARD_FILE, WEIGHTS_FILE, Base, Calibration, Card, write_card
from esglean.models.catalogue import open_model
from esglean.models.lexical import TERMS_FILE
from esglean.progress import Progress, silent
from esglean.storage import sha256_of, user_path
from esglean.taxonomy import KINDS, TOPICS
from esglean.training.calibration import fit_calibration
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import Corpus, load_corpus
from esglean.training.lexical import train_lexical
from esglean.training.recipe import Encoder, Lexical, Recipe, first_stage, read_recipe

log = logging.getLogger(__name__)

_FILE_MANAGERS_NOTES = {".DS_Store", "Thumbs.db", "desktop.ini"}


def train(
    recipe: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    *,
    restart: bool = False,
    progress: Progress = silent,
) -> Path:
    """Train a recipe's model into `output` (default: trained/NAME), and return that folder.

    A run that was stopped resumes from its last checkpoint, unless `restart` is set.
    """
    plan = read_recipe(user_path(recipe))
    folder = user_path(output or Path("trained", plan.name)).resolve()
    try:
        _check_replaceable(folder)
        corpus = load_corpus(plan)
        if restart:
            shutil.rmtree(checkpoint_folder(plan), ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".training-", dir=folder.parent) as scratch:
            draft = Path(scratch, "model")
            draft.mkdir()
            card = _uncalibrated_card(plan, corpus, _write_weights(plan, corpus, draft, progress))
            # Calibrated on the model as it ships: half-precision weights, in ONNX Runtime.
            raw = predict(open_model(draft, card), corpus.validation, progress)
            card = _calibrated(card, raw)
            if not any(unit.kind for page in corpus.training for unit in page):
                log.warning('No training unit has a "kind", so this model gives none.')
                card = replace(card, kinds=[])
            write_card(card, draft)
            if folder.exists():
                folder.rename(Path(scratch, "replaced"))
            draft.rename(folder)
    except OSError as error:
        raise OutputError(
            f"{error.filename or folder}: cannot be written ({error.strerror}). "
            "Check the folder's permissions and free space."
        ) from error
    return folder


def _check_replaceable(folder: Path) -> None:
    own = {CARD_FILE, WEIGHTS_FILE, GRAPH_FILE, TERMS_FILE} | _FILE_MANAGERS_NOTES
    if folder.exists() and (folder.is_file() or {item.name for item in folder.iterdir()} - own):
        raise OutputError(f"{folder}: it holds something other than a model. Name a new folder.")


def _write_weights(plan: Recipe, corpus: Corpus, draft: Path, progress: Progress) -> Base | None:
    if isinstance(plan.method, Lexical):
        train_lexical(plan.method, corpus.training, checkpoint_folder(plan), draft, progress)
        return None
    try:
        from esglean.training.encoder.fitting import train_encoder
    except ImportError as error:
        raise ModelError(
            f"Training an encoder needs {error.name}. In esglean's folder, run: "
            "pip install '.[train]'"
        ) from error
    return train_encoder(plan, plan.method, corpus, draft, progress)


def _uncalibrated_card(plan: Recipe, corpus: Corpus, base: Base | None) -> Card:
    first = first_stage(plan)
    labelled = plan.locate(plan.data.labelled)
    return Card(
        name=plan.name,
        type="encoder" if isinstance(plan.method, Encoder) else "lexical",
        description=plan.description,
        languages=[code.strip().lower().replace("_", "-") for code in plan.data.languages],
        base=base,
        data={
            "credit": plan.data.credit,
            "sha256": {labelled.name: sha256_of(labelled)},
            "units": {part: sum(map(len, pages)) for part, pages in vars(corpus).items()},
            "validation_companies": sorted({page[0].company for page in corpus.validation}),
        },
        recipe={"seed": plan.seed}
        | asdict(plan.method)
        | ({"start_from": {"seed": first.seed} | asdict(first.method)} if first else {}),
        topics=list(TOPICS),
        kinds=list(KINDS),
        calibration=Calibration(
            slopes=[1.0] * len(TOPICS), offsets=[0.0] * len(TOPICS), kind_temperature=1.0
        ),
        thresholds=dict.fromkeys(TOPICS, 0.5),
    )


def _calibrated(card: Card, raw: Predictions) -> Card:
    topic_logits = logit(raw.topic_scores.clip(1e-15, 1 - 1e-15))
    kind_logits = np.log(raw.kind_scores.clip(1e-300))
    calibration = fit_calibration(topic_logits, raw.topics, kind_logits, raw.kinds)
    scores = calibration.topics(topic_logits)
    # Once scores are calibrated, one cut is best for micro-F1; a cut for each topic overfits.
    threshold, _ = best_threshold(raw.topics, scores)
    card = replace(card, calibration=calibration, thresholds=dict.fromkeys(TOPICS, threshold))
    result = replace(raw, topic_scores=scores).evaluate(card)
    log.info("Validation: topic micro-F1 %.3f at threshold %.2f", result.micro.f1.value, threshold)
    measured = {
        "topic_micro_f1": result.micro.f1.value,
        "topic_macro_f1": result.macro.f1.value,
        "kind_accuracy": result.kind_accuracy,
    }
    rounded = {name: round(value, 4) for name, value in measured.items() if value is not None}
    return replace(card, scores={"validation": rounded})
