"""Where a recipe's checkpoints live."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from esglean.errors import ModelError
from esglean.storage import cache_folder, sha256_of
from esglean.training.recipe import Recipe, first_stage


def checkpoint_folder(recipe: Recipe) -> Path:
    """Named after all that decides the weights, so a changed recipe or file starts afresh."""
    data, first = recipe.data, first_stage(recipe)
    decisive = [
        recipe.seed,
        asdict(recipe.method) | {"licence": None},
        data.languages,
        data.validation_share,
        data.training_share,
        [(file.name, sha256_of(file)) for file in recipe.data_files()],  # a name can be a company's
        first and checkpoint_folder(first).name,
    ]
    digest = hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()
    return cache_folder() / "checkpoints" / f"{recipe.name}-{digest[:12]}"


@contextmanager
def loading(checkpoint: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each kind of damage has an error class of its own
        raise ModelError(
            f"{checkpoint}: the checkpoint is damaged. Delete it, and train again."
        ) from error
