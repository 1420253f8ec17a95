"""The one training loop. A run that is stopped and resumed ends where an unbroken one would."""

import logging
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from esglean.evaluation.metrics import best_threshold
from esglean.models.card import sigmoid
from esglean.models.hub import TOKENIZER_FILE
from esglean.models.windows import Packer
from esglean.progress import Progress
from esglean.storage import replacing
from esglean.training.checkpoints import loading
from esglean.training.encoder.batches import collate, in_batches, in_parts, plan_epoch
from esglean.training.encoder.examples import Example
from esglean.training.encoder.network import Network
from esglean.training.encoder.objective import loss_of
from esglean.training.recipe import Encoder

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 120.0
CPU_TOKENS = 2048  # in one pass: a whole batch at once can take more memory than a laptop has
_WARM_UP_SHARE = 0.06


class Trainer:
    def __init__(self, base: Path, settings: Encoder, seed: int) -> None:
        torch.manual_seed(seed)
        torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for each shape of batch
        self.base, self.settings, self.seed = base, settings, seed
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.packer = Packer(base / TOKENIZER_FILE)
        self.network = Network(base, settings).to(self.device)

    def fit(
        self,
        training: Sequence[Example],
        validation: Sequence[Example],
        checkpoint: Path,
        progress: Progress,
    ) -> None:
        optimiser = self._optimiser()
        done = self._resume(checkpoint, optimiser)
        saved_at = time.monotonic()
        for epoch in range(self.settings.epochs):
            # Randomness comes from the position in the run, so a checkpoint needs none of it.
            plan = plan_epoch(training, self.settings, np.random.default_rng([self.seed, epoch]))
            total = len(plan) * self.settings.epochs
            remaining = plan[max(done - epoch * len(plan), 0) :]
            for pages in remaining:
                self._step(pages, optimiser, done, total)
                done += 1
                if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                    self._save(checkpoint, optimiser, done)
                    saved_at = time.monotonic()
                progress("Training", done, total)
            if remaining:
                score = self.topic_f1(validation)
                log.info("Epoch %d: topic micro-F1 %.3f on validation", epoch + 1, score)

    def predict(self, pages: Sequence[Example]) -> dict[str, np.ndarray]:
        """Logits by head, a row for each unit."""
        self.network.eval()
        parts = []
        for group in in_batches(pages, self.settings.batch_pages):
            batch = collate(group, self.packer, self.settings.window_tokens, self.device)
            with torch.no_grad():
                parts.append(
                    {name: one[batch.present] for name, one in self.network(batch).items()}
                )
        return {name: torch.cat([part[name] for part in parts]).cpu().numpy() for name in parts[0]}

    def topic_f1(self, pages: Sequence[Example]) -> float:
        """At the best threshold, and before calibration."""
        truth = np.concatenate([page.targets["topics"] for page in pages]) > 0
        return best_threshold(truth, sigmoid(self.predict(pages)["topics"]))[1]

    def _step(
        self, pages: list[Example], optimiser: torch.optim.Optimizer, step: int, total: int
    ) -> None:
        random = np.random.default_rng([self.seed, step, 1])
        torch.manual_seed(int(random.integers(2**31)))
        share = min((step + 1) / (_WARM_UP_SHARE * total), (total - step) / total)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * share
        # Windows break at other places in each epoch, as they will in unseen reports.
        size = round(self.settings.window_tokens * random.uniform(0.6, 1))
        self.network.train()
        optimiser.zero_grad()
        units = sum(len(page.tokens) for page in pages)
        parts = [pages] if self.device.type == "cuda" else in_parts(pages, CPU_TOKENS)
        for part in parts:
            batch = collate(part, self.packer, size, self.device)
            (loss_of(self.network(batch), self.network.transitions, batch) / units).backward()
        torch.nn.utils.clip_grad_norm_(self.network.trained_weights().values(), 1.0)
        optimiser.step()

    def _optimiser(self) -> torch.optim.Optimizer:
        weights = self.network.trained_weights()
        inner = [weight for name, weight in weights.items() if name.startswith("encoder.")]
        outer = [weight for name, weight in weights.items() if not name.startswith("encoder.")]
        groups = [
            {"params": inner, "peak": self.settings.learning_rate},
            {"params": outer, "peak": self.settings.head_learning_rate},
        ]
        return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)

    def _save(self, checkpoint: Path, optimiser: torch.optim.Optimizer, done: int) -> None:
        weights = self.network.trained_weights()
        with replacing(checkpoint) as scratch:
            torch.save(
                {"done": done, "weights": weights, "optimiser": optimiser.state_dict()}, scratch
            )

    def _resume(self, checkpoint: Path, optimiser: torch.optim.Optimizer) -> int:
        if not checkpoint.exists():
            return 0
        with loading(checkpoint):
            state = torch.load(checkpoint, map_location=self.device, weights_only=True)
        self.network.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        log.info("Resuming at step %d from %s", state["done"], checkpoint)
        return int(state["done"])
