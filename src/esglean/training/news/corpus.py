"""What a news recipe learns from, and holding part of it out."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from esglean.errors import ModelError
from esglean.training.news.items import Item, read_items, read_names, read_unlabelled
from esglean.training.news.settings import News
from esglean.training.recipe import Recipe


@dataclass(frozen=True)
class NewsCorpus:
    training: Sequence[Item]
    validation: Sequence[Item] = ()
    unlabelled: Sequence[str] = ()

    def holding_out(self, share: float, turn: int) -> "NewsCorpus":
        """With whole articles moved to validation. Each `turn` takes the next ones.

        Labels that count for less only help to train: the model is not meant for their like.
        """
        articles = sorted({item.article for item in self.training if item.share == 1}, key=seed_of)
        if len(articles) < 2:
            raise ModelError("Training needs news from two articles or more. Label more.")
        count = min(max(round(share * len(articles)), 1), len(articles) - 1)
        held = {articles[(turn * count + place) % len(articles)] for place in range(count)}
        seen = {item.text for item in self.training if item.article in held}
        seen |= {item.text for item in self.validation}
        return replace(
            self,
            training=[
                one for one in self.training if one.article not in held and one.text not in seen
            ],
            validation=[*self.validation, *(one for one in self.training if one.article in held)],
            unlabelled=[text for text in self.unlabelled if text not in seen],
        )


def load_news(recipe: Recipe, settings: News) -> NewsCorpus:
    data = recipe.data
    names = read_names(recipe.locate(settings.issue_names) if settings.issue_names else None)

    def items(name: str, source: str) -> list[Item]:
        return read_items(recipe.locate(name), names, recipe.locate(source).name) if name else []

    more = [item for name in data.more_labels for item in items(name, name)]
    training = items(data.labelled, data.labelled)
    training += [replace(item, share=settings.more_labels_weight) for item in more]
    kept = np.random.default_rng(recipe.seed).random(len(training)) < data.training_share
    return NewsCorpus(
        [item for item, is_kept in zip(training, kept, strict=True) if is_kept],
        items(settings.validation, data.labelled),
        read_unlabelled(recipe.locate(data.unlabelled)) if data.unlabelled else (),
    )


def seed_of(*parts: object) -> int:
    """The same in every process, which `hash` is not."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])
