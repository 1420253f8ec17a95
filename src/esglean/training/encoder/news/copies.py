"""Augmented copies of training texts. Those that a model writes are kept on disk."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from esglean.models.hub import base_folder
from esglean.progress import Progress
from esglean.storage import cache_folder, replacing
from esglean.training.bases import model_name
from esglean.training.checkpoints import loading
from esglean.training.encoder.news.masked import MaskedModel
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.encoder.news.translation import Translator
from esglean.training.news.corpus import seed_of
from esglean.training.news.eda import eda, is_content, nearest_words, split_words
from esglean.training.recipe import Recipe

_TEXTS_A_SAVE = 96


def augmented(
    recipe: Recipe, network: NewsNetwork, texts: Sequence[str], progress: Progress
) -> list[list[str]]:
    """Each text, then its copies. They depend on the text and the settings, and on no seed."""
    settings, kinds = network.settings, []
    if settings.eda_copies:
        synonyms = _synonyms(network, texts)
        for copy in range(settings.eda_copies):
            kinds.append(
                [eda(one, synonyms, settings.changed_share, _random(one, copy)) for one in texts]
            )
    kinds += _substituted(recipe, network, texts, progress)
    if settings.translate_out:
        kinds.append(_back_translated(recipe, network, texts, progress))
    return [
        list(dict.fromkeys(filter(str.strip, each))) for each in zip(texts, *kinds, strict=True)
    ]


def _synonyms(network: NewsNetwork, texts: Sequence[str]) -> dict[str, list[str]]:
    words = sorted({word for text in texts for word in split_words(text) if is_content(word)})
    table = network.encoder.get_input_embeddings().weight.detach().cpu().numpy()
    vectors = [table[ids or [0]].mean(axis=0) for ids in network.packer.tokenise(words)]
    return nearest_words(words, np.array(vectors)) if words else {}


def _substituted(
    recipe: Recipe, network: NewsNetwork, texts: Sequence[str], progress: Progress
) -> list[list[str]]:
    settings = network.settings
    name, share = settings.masked_model or settings.base, settings.changed_share
    if not settings.substituted_copies:
        return []
    folder = (
        base_folder(model_name(recipe, name), "main") if settings.masked_model else network.base
    )
    cure = "Set `masked_model` to one that has, such as google-bert/bert-base-multilingual-cased."
    model = cache(lambda: MaskedModel(folder, name, cure))

    def copies(copy: int) -> list[str]:
        def write(some: Sequence[str]) -> list[str]:
            return [model().substituted(text, share, _random(text, copy)) for text in some]

        return _kept("Substituting", (str(folder), share, copy), texts, write, progress)

    return [copies(copy) for copy in range(settings.substituted_copies)]


def _back_translated(
    recipe: Recipe, network: NewsNetwork, texts: Sequence[str], progress: Progress
) -> list[str]:
    settings = network.settings
    legs = [
        (model_name(recipe, name), prompt)
        for name, prompt in (
            (settings.translate_out, settings.translate_out_prompt),
            (settings.translate_back, settings.translate_back_prompt),
        )
    ]
    out, back = (cache(lambda leg=leg: Translator(*leg)) for leg in legs)
    return _kept("Translating", legs, texts, lambda some: back()(out()(some)), progress)


def _kept(
    stage: str,
    key: object,
    texts: Sequence[str],
    write: Callable[[Sequence[str]], list[str]],
    progress: Progress,
) -> list[str]:
    path: Path = cache_folder() / "checkpoints" / f"copies-{seed_of(stage, key):x}.json"
    with loading(path):
        known: dict[str, str] = json.loads(path.read_bytes()) if path.exists() else {}
    missing = sorted({*texts} - known.keys(), key=lambda text: (len(text), text))
    for start in range(0, len(missing), _TEXTS_A_SAVE):
        some = missing[start : start + _TEXTS_A_SAVE]
        known |= zip(some, write(some), strict=True)
        with replacing(path) as scratch:
            scratch.write_text(json.dumps(known), encoding="utf-8")
        progress(stage, start + len(some), len(missing))
    return [known[text] for text in texts]


def _random(text: str, copy: int) -> np.random.Generator:
    return np.random.default_rng(seed_of(text, copy))
