"""Several models as one: some vote on the pages in their language, and others take the rest."""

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
    """Kinds, initiatives and vectors are those of the first voter, or of the first fallback."""

    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        self._weights = {
            name: values.astype(np.float32)
            for name, values in load_file(folder / WEIGHTS_FILE).items()
        }
        self._folders, self._device = member_folders(folder, card), device
        self._voters = self._loaded(card.recipe["voters"])
        self._lock = threading.Lock()
        self._fallback: list[Model] | ModelError | None = None

    def score(self, pages: _Pages, languages: Sequence[str] = ()) -> Iterator[PageScores]:
        is_foreign = [self._is_foreign(language) for language in languages] or [False] * len(pages)
        usual = list(compress(pages, (not one for one in is_foreign)))
        answers = zip(*(voter.score(usual) for voter in self._voters), strict=True)
        voted = (self._voted("voters", one) for one in answers)
        if not any(is_foreign):
            return voted
        foreign = list(compress(pages, is_foreign)), list(compress(languages, is_foreign))
        others = self._fallen_back(self._loaded_fallback(), *foreign)
        return (next(others if one else voted) for one in is_foreign)

    def _loaded(self, names: Sequence[str]) -> list[Model]:
        return [load_model(self._folders[name], device=self._device) for name in names]

    def _is_foreign(self, language: str) -> bool:
        if not (self.card.recipe["fallback"] and language):
            return False
        return not all(voter.card.covers(language) for voter in self._voters)

    def _voted(self, panel: str, answers: Sequence[PageScores]) -> PageScores:
        """`panel` is "voters" or "fallback". A member that answers alone is only calibrated."""
        weights, recipe = self._weights, self.card.recipe
        scores = [
            along(weights[f"curves.{name}"], answer.topics)
            for name, answer in zip(recipe[panel], answers, strict=False)
        ]
        if len(scores) == 1:
            return replace(answers[0], topics=scores[0])
        mean = soft_vote(scores, weights[f"{panel}.shares"].tolist(), recipe["scale"])
        return replace(answers[0], topics=along(weights[f"{panel}.curve"], mean))

    def _fallen_back(
        self, models: list[Model], pages: _Pages, languages: list[str]
    ) -> Iterator[PageScores]:
        """Vectors move into the first voter's space, so that what is learnt there holds here."""
        weights, (first, *others) = self._weights, models
        for page, language, answer in zip(pages, languages, first.score(pages), strict=True):
            joining = others if all(one.card.covers(language) for one in others) else []
            voted = self._voted("fallback", [answer, *(next(one.score([page])) for one in joining)])
            # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
            narrow = np.einsum("ui,ir->ur", np.asarray(answer.vectors), weights["alignment.in"])
            vectors = np.einsum("ur,ro->uo", narrow, weights["alignment.out"])
            yield replace(voted, vectors=vectors + weights["alignment.bias"])

    def _loaded_fallback(self) -> list[Model]:
        """With the first page that needs it. A failed download is not tried for every report."""
        names = self.card.recipe["fallback"]
        with self._lock:
            if self._fallback is None:
                try:
                    self._fallback = self._loaded(names)
                except ModelError as error:
                    self._fallback = error
        if isinstance(self._fallback, ModelError):
            raise MissingLanguageError(
                f"Pages in other languages need the {names[0]} model "
                f"(`esglean models fetch {names[0]}`). {self._fallback}"
            )
        return self._fallback
