"""The sentence tagger of Hirlea et al. (2022): its network, and how it learns.

It tags any sequence of sentences with any set of tags. For initiatives, tag 0 is outside.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from esglean.models.tagging import around, middle_tag, of_usual_length
from esglean.training.encoder.backbone import Backbone
from esglean.training.encoder.batches import in_batches
from esglean.training.encoder.crf import log_partition
from esglean.training.settings import Tagger

_BATCHES_SORTED_TOGETHER = 20

Tagged = tuple[Sequence[str], Sequence[int]]  # the sentences of one page, and their tags


@dataclass(frozen=True)
class Sample:
    """One sentence in its context. `separators` and `tags` have an entry for each sentence."""

    ids: list[int]
    separators: list[int]
    tags: list[int]


class TaggerNetwork(Backbone):
    def __init__(self, base: Path, settings: Tagger, tag_count: int) -> None:
        super().__init__(base, settings)
        self.heads = nn.ModuleDict({"tags": nn.Linear(self.width, tag_count)})
        # Left at zero, they make the chain a softmax for each sentence.
        self.transitions = nn.Parameter(torch.zeros(tag_count, tag_count), settings.crf)
        self.opening = nn.Parameter(torch.zeros(tag_count), settings.crf)
        self.closing = nn.Parameter(torch.zeros(tag_count), settings.crf)
        self.to(self.device)

    def forward(self, samples: Sequence[Sample]) -> Tensor:
        """Logits as [samples, sentences, tags], each from the separator before its sentence."""
        rows = [torch.tensor(sample.ids) for sample in samples]
        ids = pad_sequence(rows, batch_first=True, padding_value=-1).to(self.device)
        tokens = self.token_vectors(ids.clamp(min=0), ids >= 0)
        separators = torch.tensor([sample.separators for sample in samples], device=self.device)
        vectors = tokens.take_along_dim(separators[..., None], dim=1)
        return self.heads["tags"](self.dropout(vectors))  # type: ignore[no-any-return]

    def loss(self, logits: Tensor, tags: Tensor) -> Tensor:
        """The negative log-likelihood of the tags of all sentences, for each sample."""
        opened = self.opening + logits[:, :1, None, :].expand(-1, -1, logits.shape[2], -1)
        steps = torch.cat([opened, self.transitions + logits[:, 1:, None, :]], dim=1)
        previous = nn.functional.pad(tags[:, :-1], (1, 0))
        moves = (previous * logits.shape[2] + tags)[..., None]
        labelled = steps.flatten(2).gather(2, moves).sum(dim=(1, 2)) + self.closing[tags[:, -1]]
        return (
            log_partition(steps, torch.ones_like(tags, dtype=torch.bool), self.closing) - labelled
        )


class TaggerTask:
    metric = "sentence F1"

    def __init__(
        self,
        network: TaggerNetwork,
        settings: Tagger,
        training: Sequence[Tagged],
        validation: Sequence[Tagged],
    ) -> None:
        self.network, self.settings, self._validation = network, settings, validation
        self.samples = [sample for page in training for sample in self._samples(page).values()]

    def plan(self, random: np.random.Generator) -> list[list[Sample]]:
        size = self.settings.batch_sentences
        order = [self.samples[index] for index in random.permutation(len(self.samples))]
        # Samples of like length go together, or a batch is mostly padding.
        batches = [
            batch
            for group in in_batches(order, size * _BATCHES_SORTED_TOGETHER)
            for batch in in_batches(sorted(group, key=lambda sample: len(sample.ids)), size)
        ]
        return [batches[index] for index in random.permutation(len(batches))]

    def losses(self, batch: list[Sample], random: np.random.Generator) -> Iterator[Tensor]:
        tags = torch.tensor([sample.tags for sample in batch], device=self.network.device)
        yield self.network.loss(self.network(batch), tags).sum() / tags.numel()

    def validate(self) -> float | None:
        """F1 of "is in an initiative", on which the paper stops early."""
        if not self._validation:
            return None
        labelled = np.concatenate([tags for _, tags in self._validation]) > 0
        found = np.concatenate(self.predict(self._validation)) > 0
        return float(2 * (labelled & found).sum() / max(labelled.sum() + found.sum(), 1))

    def predict(self, pages: Sequence[Tagged]) -> list[list[int]]:
        """Each sentence's tag, from the window that has it in the middle."""
        self.network.eval()
        chain = {
            name: getattr(self.network, name).detach().cpu().numpy()
            for name in ("transitions", "opening", "closing")
        }
        found = [[0] * len(texts) for texts, _ in pages]
        samples = [
            (tags, place, sample)
            for tags, page in zip(found, pages, strict=True)
            for place, sample in self._samples(page).items()
        ]
        samples.sort(key=lambda entry: len(entry[2].ids))
        for batch in in_batches(samples, self.settings.batch_sentences):
            with torch.no_grad():
                logits = self.network([sample for *_, sample in batch]).cpu().numpy()
            for (tags, place, _), rows in zip(batch, logits, strict=True):
                tags[place] = middle_tag(rows, chain)[0]
        return found

    def _samples(self, page: Tagged) -> dict[int, Sample]:
        (texts, tags), settings, packer = page, self.settings, self.network.packer
        sentences, margin = packer.tokenise(texts), [0] * settings.context
        padded = [*margin, *map(int, tags), *margin]
        return {
            place: Sample(
                *packer.join(around(sentences, place, settings.context), settings.window_tokens),
                padded[place : place + 2 * settings.context + 1],
            )
            for place, text in enumerate(texts)
            if of_usual_length(text, settings.min_words, settings.max_words)
        }
