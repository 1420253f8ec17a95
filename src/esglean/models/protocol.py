"""What every model offers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from esglean.models.card import Card
from esglean.report import Initiative


@dataclass(frozen=True)
class PageScores:
    """Calibrated probabilities: a row for each unit, a column for each label on the card."""

    topics: np.ndarray
    kinds: np.ndarray
    initiatives: tuple[Initiative, ...] = ()  # their units count from the top of the page
    vectors: np.ndarray | None = None  # a row for each unit: what retraining learns on
    doubtful: tuple[Initiative, ...] = ()  # more initiatives, for the modes that favour recall
    uncorrected: "PageScores | None" = None  # what a retrained model's base gave


class Model(Protocol):
    card: Card

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        """Score each page's units. A page's result never depends on the other pages.

        `languages` has each page's code, for a model that has an encoder for each.
        """


class Classifier(Protocol):
    """A model of whole texts. `card.labels` names its columns, and `card.thresholds` their cuts."""

    card: Card

    def probabilities(self, texts: Sequence[str]) -> Iterator[np.ndarray]:
        """A score for each label, text by text. A text's result never depends on the others."""


@dataclass(frozen=True)
class ArticleScores:
    """`issues` are probabilities. `support` holds, for each, the place of its best sentence."""

    issues: np.ndarray
    support: np.ndarray
    vector: np.ndarray  # of length one: what retraining learns on


class NewsClassifier(Protocol):
    """A model of news. `card.labels` names its columns, and `card.thresholds` their cuts."""

    card: Card

    def read(self, articles: Iterable[Sequence[str]]) -> Iterator[ArticleScores]:
        """Score each article, given as its sentences. None depends on the others."""
