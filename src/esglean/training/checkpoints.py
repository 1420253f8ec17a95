"""Where a recipe's checkpoints live."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from esglean.errors import ModelError
from esglean.storage import cache_folder, sha256_of
from esglean.training.news.settings import News
from esglean.training.recipe import Recipe, first_stage, teacher_of

_FILES = ("labelled", "unlabelled", "more_labels", "sentences", "sentence_labels")
_IDLE = {"licence", "int8", "start_from", "teacher"}
# A news network's checkpoint is also named after the very texts that it learns.
_AROUND_NEWS = {
    *("ensemble", "partners", "self_training_share", "top_threshold"),
    *("kernel_share", "kernel_penalty", "kernel_vectors", "max_terms"),
}


def checkpoint_folder(recipe: Recipe) -> Path:
    """Named after all that decides the weights, so a changed recipe or file starts afresh."""
    data, first = recipe.data, first_stage(recipe)
    idle = _IDLE | (_AROUND_NEWS if isinstance(recipe.method, News) else set())
    decisive = [
        recipe.seed,
        type(recipe.method).__name__,
        _chosen(recipe.method, but=idle),
        _chosen(data, but={*_FILES, "credit"}),
        [(file.name, sha256_of(file)) for file in recipe.data_files()],  # a name can be a company's
        first and checkpoint_folder(first).name,
    ]
    if teacher := teacher_of(recipe):
        decisive.append(checkpoint_folder(teacher).name)
    digest = hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()
    return cache_folder() / "checkpoints" / f"{recipe.name}-{digest[:12]}"


def _chosen(section: Any, but: set[str]) -> dict[str, Any]:
    """Without the defaults, so that a new setting does not undo what was trained before it."""
    return {
        item.name: value
        for item in fields(section)
        if item.name not in but and (value := getattr(section, item.name)) != item.default
    }


@contextmanager
def loading(checkpoint: Path) -> Iterator[None]:
    try:
        yield
    except (MemoryError, PermissionError):  # no reason to delete hours of training
        raise
    except Exception as error:  # each kind of damage has an error class of its own
        raise ModelError(
            f"{checkpoint}: the checkpoint is damaged. Delete it, and train again."
        ) from error
