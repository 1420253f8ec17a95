"""An own topic as a model of that one topic, so that it can be explained like any other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from esglean.models.protocol import Model, PageScores
from esglean.taxonomy.definitions import TopicDefinition
from esglean.training.own.learner import TopicHead
from esglean.workspace.own.gathering import encode_texts, features_of


class OwnTopicModel:
    """Each unit is scored without its page."""

    def __init__(self, base: Model, definition: TopicDefinition, head: TopicHead) -> None:
        self.card = replace(base.card, topics=[definition.id], kinds=[])
        self._base, self._definition, self._head = base, definition, head

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        texts = [text for page in pages for text in page]
        codes = [code for code, page in zip(languages, pages, strict=False) for _ in page]
        encoded = encode_texts(self._base, texts, codes)
        units = features_of(self._definition, self._base.card, texts, encoded)
        scores = self._head.scores(units, np.arange(len(texts)))
        for part in np.split(scores, np.cumsum(list(map(len, pages)))[:-1]):
            yield PageScores(part[:, None], np.zeros((len(part), 0)))
