"""The one training loop. A run that is stopped and resumed ends where an unbroken one would."""

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor

from esglean.progress import Progress
from esglean.storage import replacing
from esglean.training.checkpoints import loading
from esglean.training.encoder.backbone import Backbone
from esglean.training.settings import Tuning

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 120.0


class Task(Protocol):
    """What is learnt, and from what."""

    metric: str  # the name of what `validate` gives

    @property
    def network(self) -> Backbone: ...

    def plan(self, random: np.random.Generator) -> Sequence[Any]:
        """One epoch's batches. Every epoch has as many."""

    def losses(self, batch: Any, random: np.random.Generator) -> Iterator[Tensor]:
        """The batch's loss, in parts that add up to it."""

    def validate(self) -> float | None:
        """Higher is better. None, where there is nothing to validate on."""


@dataclass
class _State:
    done: int = 0
    scores: list[float] = field(default_factory=list)  # of each epoch
    best: dict[str, Tensor] = field(default_factory=dict)  # kept only for early stopping


def fit(task: Task, settings: Tuning, seed: int, checkpoint: Path, progress: Progress) -> None:
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for each shape of batch
    network, optimiser = task.network, _optimiser(task.network, settings)
    state, saved_at = _resume(checkpoint, network, optimiser), time.monotonic()
    for epoch in range(settings.epochs):
        # Randomness comes from the position in the run, so a checkpoint needs none of it.
        plan = task.plan(np.random.default_rng([seed, epoch]))
        total = min(len(plan) * settings.epochs, settings.max_steps or 2**63)
        if epoch * len(plan) >= total or should_stop(state.scores, settings):
            break
        for batch in plan[max(state.done - epoch * len(plan), 0) : total - epoch * len(plan)]:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * rate_share(state.done, total, settings.warm_up_share)
            _step(task, batch, optimiser, np.random.default_rng([seed, state.done, 1]))
            state.done += 1
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                _save(checkpoint, network, optimiser, state)
                saved_at = time.monotonic()
            progress("Training", state.done, total)
        if epoch >= len(state.scores) and (score := task.validate()) is not None:
            log.info("Epoch %d: %s %.3f on validation", epoch + 1, task.metric, score)
            if settings.patience and score > max(state.scores, default=-1):
                state.best = {k: v.detach().clone() for k, v in network.trained_weights().items()}
            state.scores.append(score)
    if state.best:
        log.info("Keeping the weights of epoch %d", np.argmax(state.scores) + 1)
        network.load_state_dict(state.best, strict=False)


def rate_share(step: int, total: int, warm_up_share: float) -> float:
    """A linear rise to the peak, then a linear fall towards 0."""
    rise = max(round(warm_up_share * total), 1)
    return (step + 1) / rise if step < rise else (total - step) / (total - rise)


def should_stop(scores: Sequence[float], settings: Tuning) -> bool:
    """After `patience` epochs without a gain, or a fall of over `max_drop` below the best."""
    if not settings.patience or not scores:
        return False
    since_best = len(scores) - 1 - int(np.argmax(scores))
    return since_best >= settings.patience or max(scores) - scores[-1] > settings.max_drop


def _step(
    task: Task, batch: Any, optimiser: torch.optim.Optimizer, random: np.random.Generator
) -> None:
    torch.manual_seed(int(random.integers(2**31)))
    task.network.train()
    optimiser.zero_grad()
    for loss in task.losses(batch, random):
        loss.backward()
    torch.nn.utils.clip_grad_norm_(task.network.trained_weights().values(), 1.0)
    optimiser.step()


def _optimiser(network: Backbone, settings: Tuning) -> torch.optim.Optimizer:
    weights = network.trained_weights()
    inner = [weight for name, weight in weights.items() if name.startswith("encoder.")]
    outer = [weight for name, weight in weights.items() if not name.startswith("encoder.")]
    groups = [
        {"params": inner, "peak": settings.learning_rate},
        {"params": outer, "peak": settings.head_learning_rate},
    ]
    return torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)


def _save(path: Path, network: Backbone, optimiser: torch.optim.Optimizer, state: _State) -> None:
    saved = {"weights": network.trained_weights(), "optimiser": optimiser.state_dict()}
    with replacing(path) as scratch:
        torch.save(saved | {"state": vars(state)}, scratch)


def _resume(path: Path, network: Backbone, optimiser: torch.optim.Optimizer) -> _State:
    if not path.exists():
        return _State()
    with loading(path):
        saved = torch.load(path, map_location=network.device, weights_only=True)
        state = _State(**saved["state"])
    network.load_state_dict(saved["weights"], strict=False)
    optimiser.load_state_dict(saved["optimiser"])
    log.info("Resuming at step %d from %s", state.done, path)
    return state
