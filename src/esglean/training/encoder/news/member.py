"""Training one network: further pre-training, a head fitted exactly, then fine-tuning."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from transformers import logging as transformers_logging

from esglean.models.arithmetic import unit_length
from esglean.models.hub import BASE_WEIGHTS_FILE
from esglean.models.news import SINGLE
from esglean.progress import Progress, titled
from esglean.storage import cache_folder, replacing
from esglean.taxonomy import ISSUES
from esglean.training.bases import find_base
from esglean.training.checkpoints import checkpoint_folder, loading
from esglean.training.encoder.loop import fit
from esglean.training.encoder.news.copies import augmented
from esglean.training.encoder.news.frozen import Ids
from esglean.training.encoder.news.masked import MaskedModel, MaskedTask
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.encoder.news.task import NewsTask
from esglean.training.news.corpus import NewsCorpus, seed_of
from esglean.training.news.items import OUTPUTS, targets_of
from esglean.training.news.linear import fit_linear
from esglean.training.news.settings import News
from esglean.training.recipe import Recipe
from esglean.training.settings import Tuning

log = logging.getLogger(__name__)

_SHAPE = ("window_tokens", "adapter_rank", "frozen_layers", "dropout")


def fit_member(
    recipe: Recipe, corpus: NewsCorpus, domain: Sequence[str], seed: int, progress: Progress
) -> NewsNetwork:
    """Train, or take up what an earlier run left. `domain` is the text to pre-train on."""
    settings = recipe.method
    assert isinstance(settings, News)
    transformers_logging.set_verbosity_error()
    transformers_logging.disable_progress_bar()
    source, base = find_base(recipe, settings)
    stores = cache_folder() / "checkpoints" / f"states-{base.sha256[BASE_WEIGHTS_FILE][:12]}"
    torch.manual_seed(0 if settings.pretraining_epochs else seed)  # pre-training is shared
    network = NewsNetwork(source, settings, stores)

    def train(checkpoint: Path) -> None:
        if settings.pretraining_epochs:
            _pretrain(network, domain, stores, progress)
        texts = augmented(recipe, network, [item.text for item in corpus.training], progress)
        windows = iter(network.windows([text for each in texts for text in each], progress))
        versions = [[next(windows) for _ in each] for each in texts]
        targets = targets_of(corpus.training, settings.head == SINGLE, settings.lesser_issues)
        shares = np.array([item.share for item in corpus.training], dtype=np.float32)
        _fit_head(network, versions, targets, shares)
        task = NewsTask(network, versions, targets, shares, corpus.validation)
        fit(task, settings, seed, checkpoint, progress)

    key = seed_of(seed, corpus.training, corpus.validation, domain, _descriptions())
    _once(network, checkpoint_folder(recipe) / f"{key:x}", train)
    return network


def _once(network: NewsNetwork, stem: Path, train: Callable[[Path], None]) -> None:
    finished, checkpoint = stem.with_suffix(".safetensors"), stem.with_suffix(".pt")
    if finished.exists():
        with loading(finished):
            network.load_state_dict(load_file(finished), strict=False)
        return
    train(checkpoint)
    with replacing(finished) as scratch:
        save_file({name: one.cpu() for name, one in network.trained_weights().items()}, scratch)
    checkpoint.unlink(missing_ok=True)


def _pretrain(network: NewsNetwork, texts: Sequence[str], stores: Path, progress: Progress) -> None:
    """Once for all the members and recipes that would do the same."""
    own = network.settings
    settings = Tuning(
        base="",
        epochs=own.pretraining_epochs,
        learning_rate=own.pretraining_rate,
        **{name: getattr(own, name) for name in _SHAPE},
    )

    def train(checkpoint: Path) -> None:
        log.info("Pre-training %s further on %d texts", own.base, len(texts))
        cure = "Name a `base` that has, or take out `pretraining_epochs`."
        task = MaskedTask(network, MaskedModel(network.base, own.base, cure), texts)
        fit(task, settings, 0, checkpoint, titled(progress, "the language model"))

    key = seed_of(settings, sorted(texts))
    _once(network, stores / f"pretrained-{key:x}", train)


def _fit_head(
    network: NewsNetwork, versions: Sequence[Sequence[Ids]], targets: np.ndarray, shares: np.ndarray
) -> None:
    """Fine-tuning from a random head would spoil the encoder first (Kumar et al., 2022)."""
    settings, counts = network.settings, np.array([len(each) for each in versions])
    means = network.settled_means([ids for each in versions for ids in each])
    centre, prior = means.mean(axis=0), None
    if settings.description_weight:
        described = network.settled_means(network.windows(_descriptions()))
        described = described.reshape(len(ISSUES), -1, network.width)
        directions = _units((described - described.mean(axis=0)).mean(axis=1))
        prior = np.zeros((network.width, len(OUTPUTS)))
        prior[:, : len(ISSUES)] = settings.description_weight * directions.T
    weight, bias = fit_linear(
        _units(means - centre),
        targets.repeat(counts, axis=0),
        (shares / counts).repeat(counts),
        settings.head == SINGLE,
        settings.head_penalty,
        prior,
    )
    fitted = {"centre": centre, "head.weight": weight.T / network.width**0.5, "head.bias": bias}
    network.load_state_dict({name: torch.tensor(one) for name, one in fitted.items()}, strict=False)


def _descriptions() -> list[str]:
    return [
        text
        for issue in ISSUES.values()
        for text in (issue.name, issue.description, *issue.names.values())
    ]


def _units(vectors: np.ndarray) -> np.ndarray:
    return unit_length(vectors)
