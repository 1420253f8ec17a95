"""What the network is asked to learn."""

import torch
from torch import Tensor

from esglean.models.spans import FORBIDDEN, OUTSIDE
from esglean.training.encoder.batches import Batch
from esglean.training.encoder.crf import log_partition
from esglean.training.encoder.losses import distillation_loss, focal_loss
from esglean.training.settings import Encoder

# Topics are the main job; the other heads learn beside them.
_WEIGHTS = {"topics": 1.0, "relevant": 0.25, "goals": 0.25}
_TEMPERATURE = 2.0
_RULED_OUT = -1e4


def loss_of(
    logits: dict[str, Tensor], transitions: Tensor, batch: Batch, settings: Encoder
) -> Tensor:
    """The weighted cross-entropy of all heads, summed over the units."""
    targets = batch.targets
    has_relevant, has_tags, has_goals = targets["known"].unbind(dim=-1)

    def binary(name: str, known: Tensor | float = 1.0, gamma: float = 0.0) -> Tensor:
        # The factor keeps the discounted loss from losing weight against the other heads.
        return ((1 + gamma) * focal_loss(logits[name], targets[name], gamma) * known).sum(dim=-1)

    forbidden = transitions.new_tensor(FORBIDDEN)
    steps = transitions + forbidden + logits["tags"][:, :, None, :]
    partition = log_partition(steps, has_tags > 0, forbidden[:, OUTSIDE])
    if targets["open"].any():
        # All taggings that agree with the labelled units count as right.
        allowed = targets["moves"].sum(dim=2) + targets["open"][..., None] > 0
        agreeing = steps + torch.where(allowed, 0.0, _RULED_OUT)[:, :, None, :]
        labelled = log_partition(agreeing, has_tags > 0, forbidden[:, OUTSIDE]).sum()
    else:
        labelled = (targets["moves"] * steps * has_tags[..., None, None]).sum()
    losses = {
        "topics": binary("topics", targets["topics_known"], settings.focal_gamma).sum(),
        "relevant": (binary("relevant") * has_relevant).sum(),
        "kinds": -(targets["kinds"] * logits["kinds"].log_softmax(dim=-1)).sum(),
        "tags": partition.sum() - labelled,
        "goals": (binary("goals") * has_goals).sum(),
    }
    if "taught" in targets:
        errors = distillation_loss(logits["topics"], targets["taught"], _TEMPERATURE)
        losses["topics"] = losses["topics"] + (errors * targets["taught_weight"]).sum()
    weights = _WEIGHTS | {"kinds": settings.kind_weight, "tags": settings.tag_weight}
    return torch.stack([weights[name] * loss for name, loss in losses.items()]).sum()
