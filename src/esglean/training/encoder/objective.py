"""What the network is asked to learn."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from esglean.models.spans import OUTSIDE
from esglean.training.encoder.batches import Batch
from esglean.training.encoder.crf import log_partition, step_scores

# Topics are the main job; the other heads learn beside them.
_WEIGHTS = {"topics": 1.0, "relevant": 0.25, "kinds": 0.5, "tags": 0.5, "goals": 0.25}


def loss_of(logits: dict[str, Tensor], transitions: Tensor, batch: Batch) -> Tensor:
    """The weighted cross-entropy of all heads, summed over the units."""
    targets, present = batch.targets, batch.present

    def binary(name: str) -> Tensor:
        errors = binary_cross_entropy_with_logits(logits[name], targets[name], reduction="none")
        return errors.sum(dim=-1) * present

    steps = step_scores(logits["tags"], transitions)
    in_initiative = 1 - targets["moves"][..., OUTSIDE].sum(dim=-1)
    losses = {
        "topics": binary("topics").sum(),
        "relevant": binary("relevant").sum(),
        "kinds": -(targets["kinds"] * logits["kinds"].log_softmax(dim=-1)).sum(),
        "tags": log_partition(steps, present).sum() - (targets["moves"] * steps).sum(),
        "goals": (binary("goals") * in_initiative).sum(),
    }
    return torch.stack([_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()
