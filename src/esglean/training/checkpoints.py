"""Where a recipe's checkpoints live."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from esglean.storage import cache_folder, sha256_of
from esglean.training.recipe import Recipe, teacher_of


def checkpoint_folder(recipe: Recipe) -> Path:
    """Named after all that decides the weights, so a changed recipe or file starts afresh."""
    data, teacher = recipe.data, teacher_of(recipe)
    decisive = [
        recipe.seed,
        asdict(recipe.method) | {"licence": None},
        data.languages,
        data.validation_share,
        [sha256_of(recipe.locate(name)) for name in (data.labelled, data.unlabelled) if name],
        teacher and checkpoint_folder(teacher).name,
    ]
    digest = hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()
    return cache_folder() / "checkpoints" / f"{recipe.name}-{digest[:12]}"
