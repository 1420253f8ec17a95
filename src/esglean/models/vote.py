"""Several models as one: some vote on the pages in their language, and another takes the rest."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from esglean.errors import MissingLanguageError, ModelError
from esglean.models.card import WEIGHTS_FILE, Card
from esglean.models.catalogue import load_model
from esglean.models.folders import member_folders
from esglean.models.protocol import Model, PageScores
from esglean.models.voting import along, soft_vote

_Pages = Sequence[Sequence[str]]


class VoteModel:
    """Kinds, initiatives and vectors are those of the first voter, or of the fallback."""

    def __init__(self, folder: Path, card: Card) -> None:
        self.card = card
        self._weights = {
            name: values.astype(np.float32)
            for name, values in load_file(folder / WEIGHTS_FILE).items()
        }
        self._folders = member_folders(folder, card)
        self._voters = {name: load_model(self._folders[name]) for name in card.recipe["voters"]}
        self._lock = threading.Lock()
        self._fallback: Model | ModelError | None = None

    def score(self, pages: _Pages, languages: Sequence[str] = ()) -> Iterator[PageScores]:
        is_foreign = [self._is_foreign(language) for language in languages] or [False] * len(pages)
        voted = self._voted(list(compress(pages, (not one for one in is_foreign))))
        if not any(is_foreign):
            return voted
        others = self._fallen_back(self._loaded_fallback(), list(compress(pages, is_foreign)))
        return (next(others if one else voted) for one in is_foreign)

    def _is_foreign(self, language: str) -> bool:
        if not (self.card.recipe["fallback"] and language):
            return False
        return not all(voter.card.covers(language) for voter in self._voters.values())

    def _voted(self, pages: _Pages) -> Iterator[PageScores]:
        weights = self._weights
        for answers in zip(*(voter.score(pages) for voter in self._voters.values()), strict=True):
            scores = [
                along(weights[f"curves.{name}"], answer.topics)
                for name, answer in zip(self._voters, answers, strict=True)
            ]
            mean = soft_vote(scores, weights["shares"].tolist(), self.card.recipe["scale"])
            yield replace(answers[0], topics=along(weights["curve"], mean))

    def _fallen_back(self, model: Model, pages: _Pages) -> Iterator[PageScores]:
        """Vectors move into the first voter's space, so that what is learnt there holds here."""
        weights = self._weights
        curve = weights[f"curves.{self.card.recipe['fallback']}"]
        for answer in model.score(pages):
            # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
            narrow = np.einsum("ui,ir->ur", np.asarray(answer.vectors), weights["alignment.in"])
            vectors = np.einsum("ur,ro->uo", narrow, weights["alignment.out"])
            vectors += weights["alignment.bias"]
            yield replace(answer, topics=along(curve, answer.topics), vectors=vectors)

    def _loaded_fallback(self) -> Model:
        """With the first page that needs it. A failed download is not tried for every report."""
        name = self.card.recipe["fallback"]
        with self._lock:
            if self._fallback is None:
                try:
                    self._fallback = load_model(self._folders[name])
                except ModelError as error:
                    self._fallback = error
        if isinstance(self._fallback, ModelError):
            raise MissingLanguageError(
                f"Pages in other languages need the {name} model (`esglean models fetch {name}`). "
                f"{self._fallback}"
            )
        return self._fallback
