"""Learning issues from labelled news, for the one training loop."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from esglean.evaluation.issues import issue_threshold
from esglean.models.news import SINGLE
from esglean.training.encoder.news.contrastive import LOSSES
from esglean.training.encoder.news.frozen import Ids
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.news.items import Item, targets_of

_BATCHES_SORTED_TOGETHER = 16


class NewsTask:
    metric = "micro-F1"

    def __init__(
        self,
        network: NewsNetwork,
        versions: Sequence[Sequence[Ids]],
        targets: np.ndarray,
        shares: np.ndarray,
        validation: Sequence[Item],
    ) -> None:
        """`versions` has each text and its augmented copies. An epoch takes one of them."""
        self.network, self._settings = network, network.settings
        self._versions, self._validation = versions, validation
        self._targets = torch.from_numpy(targets).to(network.device)
        self._shares = torch.from_numpy(shares / shares.mean()).to(network.device)
        self._single = self._settings.head == SINGLE

    def plan(self, random: np.random.Generator) -> list[np.ndarray]:
        lengths = [len(versions[0]) for versions in self._versions]
        return batches_by_length(lengths, self._settings.batch_texts, random)

    def losses(self, batch: np.ndarray, random: np.random.Generator) -> Iterator[Tensor]:
        choices = [self._versions[place] for place in batch]
        vectors, logits = self.network([one[int(random.integers(len(one)))] for one in choices])
        targets, settings = self._targets[batch], self._settings
        if self._single:
            each = cross_entropy(logits, targets, reduction="none")
        else:  # summed over issues, so that both heads weigh alike against a contrastive loss
            each = binary_cross_entropy_with_logits(logits, targets, reduction="none").sum(dim=1)
        loss = (each * self._shares[batch]).mean()
        if settings.contrastive in LOSSES:
            contrast = LOSSES[settings.contrastive](vectors, targets > 0, settings.temperature)
            loss = settings.contrastive_weight * contrast + (1 - settings.contrastive_weight) * loss
        yield loss

    def validate(self) -> float | None:
        if not self._validation:
            return None
        scores = self.network.read([item.text for item in self._validation])[1][:, :-1]
        truth = targets_of(self._validation, self._single)[:, :-1] > 0
        sources = [item.source for item in self._validation]
        return issue_threshold(truth, scores, sources, self._single)[1]


def batches_by_length(
    lengths: Sequence[int], size: int, random: np.random.Generator
) -> list[np.ndarray]:
    """Random batches whose texts are of a length, since padding costs as much as words."""
    order, batches = random.permutation(len(lengths)), []
    for start in range(0, len(order), size * _BATCHES_SORTED_TOGETHER):
        some = order[start : start + size * _BATCHES_SORTED_TOGETHER]
        some = some[np.argsort([lengths[place] for place in some], kind="stable")]
        batches += [some[first : first + size] for first in range(0, len(some), size)]
    return [batches[place] for place in random.permutation(len(batches))]
