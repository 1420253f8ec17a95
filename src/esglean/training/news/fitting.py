"""From a news recipe to a model's files and card."""

import logging
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

from safetensors.numpy import load_file, save

from esglean.models.card import WEIGHTS_FILE, Calibration, Card, write_card
from esglean.models.folders import MEMBERS_FOLDER, encoder_key
from esglean.models.lexical import TERMS_FILE
from esglean.progress import Progress
from esglean.taxonomy import ISSUES
from esglean.training.bases import find_base
from esglean.training.encoder.export import export_network
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.news.corpus import NewsCorpus, load_news
from esglean.training.news.ensemble import Validation, fit_ensemble
from esglean.training.news.settings import News
from esglean.training.recipe import Recipe

log = logging.getLogger(__name__)


def train_news(recipe: Recipe, settings: News, folder: Path, progress: Progress) -> Card:
    """Write the model into `folder`, and return its card."""
    corpus = load_news(recipe, settings)
    ensemble, validation = fit_ensemble(recipe, corpus, progress)
    card = _card(recipe, settings, corpus, validation)
    for source, scores in card.scores["validation"].items():
        log.info("Validation on %s: micro-F1 %.3f", source, scores["micro_f1"])

    if len(ensemble.members) == 1:
        export_network(ensemble.members[0][1], settings.window_tokens, folder)
        weights = load_file(folder / WEIGHTS_FILE)
    else:
        keys = dict(
            _write_member(f"{own.name}-{number}", own, network, card, folder)
            for number, (own, network) in enumerate(ensemble.members, start=1)
        )
        card = replace(card, base=None, members=keys, recipe=card.recipe | {"voters": list(keys)})
        weights = {}
    if ensemble.kernel:
        terms, kernel_weights = ensemble.kernel
        (folder / TERMS_FILE).write_text("\n".join(terms), encoding="utf-8")
        weights |= kernel_weights
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    return card


def _write_member(
    name: str, recipe: Recipe, network: NewsNetwork, whole: Card, folder: Path
) -> tuple[str, str]:
    """Its name and its key."""
    home, settings = folder / MEMBERS_FOLDER / name, network.settings
    home.mkdir(parents=True)
    export_network(network, settings.window_tokens, home)
    alone = asdict(replace(settings, kernel_share=0))
    base = find_base(recipe, settings)[1]
    write_card(replace(whole, name=name, base=base, recipe=alone, scores={}), home)
    return name, encoder_key(home)


def _card(recipe: Recipe, settings: News, corpus: NewsCorpus, validation: Validation) -> Card:
    return Card(
        name=recipe.name,
        type="news",
        description=recipe.description,
        languages=[code.strip().lower().replace("_", "-") for code in recipe.data.languages],
        base=find_base(recipe, settings)[1],
        data={
            "credit": recipe.data.credit,
            "sha256": recipe.data_hashes(),
            "texts": dict(Counter(item.source for item in corpus.training)),
        },
        recipe={"seed": recipe.seed} | asdict(settings),
        topics=[],
        kinds=[],
        calibration=Calibration(slopes=[], offsets=[], kind_temperature=1.0),
        thresholds=dict.fromkeys(ISSUES, validation.threshold),
        labels=list(ISSUES),
        scores={"validation": validation.by_source()},
    )
