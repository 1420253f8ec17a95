"""From a recipe to a trained network, by way of its first stage where it names one."""

import logging
from pathlib import Path

from safetensors.torch import load_file, save_file
from transformers import logging as transformers_logging

from esglean.labelled import LabelledPage
from esglean.models.card import Base
from esglean.models.hub import BASE_WEIGHTS_FILE, TOKENIZER_FILE, base_folder
from esglean.progress import Progress
from esglean.storage import replacing, sha256_of
from esglean.training.checkpoints import checkpoint_folder, loading
from esglean.training.corpus import Corpus
from esglean.training.encoder.examples import Example, targets_of
from esglean.training.encoder.export import export_network
from esglean.training.encoder.loop import Trainer
from esglean.training.recipe import Encoder, Recipe, first_stage

log = logging.getLogger(__name__)


def train_encoder(
    recipe: Recipe, settings: Encoder, corpus: Corpus, folder: Path, progress: Progress
) -> Base:
    """Write the model's graph and weights into `folder`, and say what base they need."""
    transformers_logging.disable_progress_bar()
    transformers_logging.set_verbosity_error()
    trainer = fit_network(recipe, settings, corpus, progress)
    export_network(trainer.network, trainer.base, settings.window_tokens, folder)
    name = base_of(recipe, settings)
    return Base(
        name=str(name),
        # The hub's cache names a folder after its commit, which pins a branch such as main.
        revision=trainer.base.name if isinstance(name, str) else "",
        licence=settings.licence,
        sha256={
            file: sha256_of(trainer.base / file) for file in (TOKENIZER_FILE, BASE_WEIGHTS_FILE)
        },
    )


def fit_network(recipe: Recipe, settings: Encoder, corpus: Corpus, progress: Progress) -> Trainer:
    """Train, or take up what an earlier run of the same recipe on the same data left."""
    folder = checkpoint_folder(recipe)
    finished, checkpoint = folder / "finished.safetensors", folder / "unfinished.pt"
    trainer = Trainer(
        base_folder(base_of(recipe, settings), settings.revision), settings, recipe.seed
    )
    if finished.exists():
        log.info("%s is already trained: using %s", recipe.name, finished)
        with loading(finished):
            trainer.network.load_state_dict(load_file(finished), strict=False)
        return trainer

    training = examples_of(corpus.training, trainer)
    if first := first_stage(recipe):
        assert isinstance(first.method, Encoder)
        start = fit_network(first, first.method, corpus, progress).network
        trainer.network.load_state_dict(start.state_dict())
    log.info("Training %s on %d pages (%s)", recipe.name, len(training), trainer.device)
    trainer.fit(training, examples_of(corpus.validation, trainer), checkpoint, progress)
    with replacing(finished) as scratch:
        save_file(
            {name: weight.cpu() for name, weight in trainer.network.trained_weights().items()},
            scratch,
        )
    checkpoint.unlink(missing_ok=True)
    return trainer


def examples_of(pages: list[LabelledPage], trainer: Trainer) -> list[Example]:
    return [
        Example(trainer.packer.tokenise([unit.text for unit in page]), targets_of(page))
        for page in pages
    ]


def base_of(recipe: Recipe, settings: Encoder) -> str | Path:
    """The base as a folder where the recipe names one, else as its name on the hub."""
    local = recipe.locate(settings.base)
    is_path = local.is_dir() or settings.base.startswith((".", "/", "~"))
    return local.resolve() if is_path else settings.base
