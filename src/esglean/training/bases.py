"""The published encoder that a recipe names."""

from pathlib import Path

from esglean.models.card import Base
from esglean.models.hub import BASE_WEIGHTS_FILE, TOKENIZER_FILE, base_folder
from esglean.storage import sha256_of
from esglean.training.goals.settings import Goals
from esglean.training.recipe import Recipe
from esglean.training.settings import Tuning


def find_base(recipe: Recipe, settings: Tuning | Goals) -> tuple[Path, Base]:
    """Its folder, and its entry for the card."""
    name = model_name(recipe, settings.base)
    folder = base_folder(name, settings.revision)
    return folder, Base(
        name=str(name),
        # The hub's cache names a folder after its commit, which pins a branch such as main.
        revision="" if isinstance(name, Path) else folder.name,
        licence=settings.licence,
        sha256={file: sha256_of(folder / file) for file in (TOKENIZER_FILE, BASE_WEIGHTS_FILE)},
    )


def model_name(recipe: Recipe, name: str) -> str | Path:
    """A recipe names a folder, or a model on the hub."""
    local = recipe.locate(name)
    return local.resolve() if local.is_dir() or name.startswith((".", "/", "~")) else name
