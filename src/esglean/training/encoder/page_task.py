"""How the page-window network learns."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import mode

import numpy as np
import torch
from torch import Tensor

from esglean.evaluation.metrics import best_threshold
from esglean.evaluation.spans import judged_spans, span_counts, span_f1
from esglean.labelled import LabelledPage, labelled_spans
from esglean.labelled.known import known_initiatives
from esglean.models.arithmetic import sigmoid
from esglean.models.spans import USUAL_COST, best_spans, span_chances
from esglean.training.encoder.batches import Batch, collate, in_batches, in_parts, plan_epoch
from esglean.training.encoder.examples import Example, cut_up, targets_of
from esglean.training.encoder.imitation import imitating, vector_loss
from esglean.training.encoder.network import Network
from esglean.training.encoder.objective import loss_of
from esglean.training.encoder.teaching import Logits, taught
from esglean.training.settings import Encoder

CPU_TOKENS = 1024  # in one pass: a whole batch at once can take more memory than a laptop has
_UNPADDED_ROOM = 4
_LONGEST_PAGE = 200  # in units. A report without pages would otherwise be a few huge steps


class PageTask:
    def __init__(
        self,
        network: Network,
        settings: Encoder,
        training: Sequence[LabelledPage],
        validation: Sequence[LabelledPage],
    ) -> None:
        self.network, self.settings, self._validation = network, settings, validation
        self._by_topic = any(unit.topics for page in validation for unit in page)
        self.metric = "topic micro-F1" if self._by_topic else "Exact Match F1"
        self._pages, self._lessons = list(training), list[Logits | None]()
        self._imitated: Network | None = None

    def imitate(self, model: Network, unlabelled: Sequence[LabelledPage]) -> None:
        self._imitated = model.eval()
        self._pages += unlabelled

    def prepare_merging(self) -> None:
        if merging := self.network.merging:
            merging.fit_relevance(self._training)
            if self.settings.merge_tokens:
                merging.find_minor(self.network.packer, self.settings.minor_words)

    def take_lessons(
        self, unlabelled: Sequence[LabelledPage], lessons: Sequence[Logits | None]
    ) -> None:
        """Before training: a teacher's logits for the training pages, then for `unlabelled`."""
        self._pages += unlabelled
        self._lessons = list(lessons)

    @cached_property
    def _training(self) -> list[Example]:
        examples = self._examples(self._pages)
        for example, lesson in zip(examples, self._lessons, strict=False):
            example.targets.update(taught(example.targets, lesson, self.settings.teacher_share))
        languages = [page[0].language for page in self._pages]
        usual = mode(languages)
        return [
            part
            for page, language in zip(examples, languages, strict=True)
            for _ in range(1 if language == usual else self.settings.minority_repeats)
            for part in cut_up(page, _LONGEST_PAGE)
        ]

    def plan(self, random: np.random.Generator) -> list[list[Example]]:
        return plan_epoch(self._training, self.settings, random)

    def losses(self, batch: list[Example], random: np.random.Generator) -> Iterator[Tensor]:
        network = self.network
        # Windows break at other places in each epoch, as they will in unseen reports.
        size = round(self.settings.window_tokens * random.uniform(0.6, 1))
        units = sum(len(page.tokens) for page in batch)
        # The first stage is surer on its own training pages than it will be on others.
        below = self.settings.skim_below * random.uniform(0.5, 2.5) if network.merging else 0.0
        room = CPU_TOKENS * (_UNPADDED_ROOM if network.unpadded else 1)
        for part in [batch] if network.device.type == "cuda" else in_parts(batch, room):
            tensors = self._collate(part, size, below)
            if self._imitated:
                tensors = imitating(tensors, self._imitated, self.settings.imitation_share)
            answer = network(tensors)
            loss = loss_of(answer, network.transitions, tensors, self.settings)
            yield (
                loss + (vector_loss(answer["vectors"], tensors) if self._imitated else 0)
            ) / units

    def validate(self) -> float | None:
        """Before calibration. Topics count at their best threshold."""
        if not self._validation:
            return None
        if not self._by_topic:
            return self._exact_match()
        targets = [targets_of(page) for page in self._validation]
        truth, known = (
            np.concatenate([one[name] for one in targets]) > 0
            for name in ("topics", "topics_known")
        )
        scores = sigmoid(self.predict(self._validation)["topics"])
        return best_threshold(truth[known], scores[known])[1]

    def predict(self, pages: Sequence[LabelledPage]) -> dict[str, np.ndarray]:
        """Logits by head, a row for each unit."""
        network, parts = self.network.eval(), []
        for group in in_batches(self._examples(pages), self.settings.batch_pages):
            batch = self._collate(group, self.settings.window_tokens, self.settings.skim_below)
            with torch.no_grad():
                parts.append({name: one[batch.present] for name, one in network(batch).items()})
        return {name: torch.cat([part[name] for part in parts]).cpu().numpy() for name in parts[0]}

    def _collate(self, pages: Sequence[Example], size: int, skim_below: float) -> Batch:
        network = self.network
        merger = network.merging.merger() if network.merging else None
        return collate(pages, network.packer, size, network.device, merger, skim_below)

    def _exact_match(self) -> float:
        transitions = self.network.transitions.detach().cpu().numpy()
        counts = []
        for page in self._validation:
            chances = span_chances(self.predict([page])["tags"], transitions)
            labelled, found = labelled_spans(page), best_spans(chances, USUAL_COST)
            counts.append(
                span_counts(labelled, judged_spans(found, labelled, known_initiatives(page)))
            )
        return span_f1(np.sum(counts, axis=0))[1]

    def _examples(self, pages: Sequence[LabelledPage]) -> list[Example]:
        tokenise = self.network.packer.tokenise
        return [Example(tokenise([unit.text for unit in page]), targets_of(page)) for page in pages]
