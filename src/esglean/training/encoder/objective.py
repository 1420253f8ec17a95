"""What the network is asked to learn."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from esglean.models.spans import FORBIDDEN, OUTSIDE
from esglean.training.encoder.batches import Batch
from esglean.training.encoder.crf import log_partition
from esglean.training.settings import Encoder

# Topics are the main job; the other heads learn beside them.
_WEIGHTS = {"topics": 1.0, "relevant": 0.25, "goals": 0.25}


def loss_of(
    logits: dict[str, Tensor], transitions: Tensor, batch: Batch, settings: Encoder
) -> Tensor:
    """The weighted cross-entropy of all heads, summed over the units."""
    targets = batch.targets
    has_topics, has_tags, has_goals = targets["known"].unbind(dim=-1)

    def binary(name: str) -> Tensor:
        errors = binary_cross_entropy_with_logits(logits[name], targets[name], reduction="none")
        return errors.sum(dim=-1)

    forbidden = transitions.new_tensor(FORBIDDEN)
    steps = transitions + forbidden + logits["tags"][:, :, None, :]
    partition = log_partition(steps, has_tags > 0, forbidden[:, OUTSIDE])
    losses = {
        "topics": (binary("topics") * has_topics).sum(),
        "relevant": (binary("relevant") * has_topics).sum(),
        "kinds": -(targets["kinds"] * logits["kinds"].log_softmax(dim=-1)).sum(),
        "tags": partition.sum() - (targets["moves"] * steps * has_tags[..., None, None]).sum(),
        "goals": (binary("goals") * has_goals).sum(),
    }
    weights = _WEIGHTS | {"kinds": settings.kind_weight, "tags": settings.tag_weight}
    return torch.stack([weights[name] * loss for name, loss in losses.items()]).sum()
