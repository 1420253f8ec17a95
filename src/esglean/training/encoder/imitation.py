"""A network learns to give what its earlier stage gives, on the very same windows."""

from dataclasses import replace

import torch
from torch import Tensor

from esglean.models.spans import FORBIDDEN, OUTSIDE
from esglean.training.encoder.batches import Batch
from esglean.training.encoder.crf import log_partition
from esglean.training.encoder.network import Network

_VECTOR_WEIGHT = 2.0


def imitating(batch: Batch, model: Network, share: float) -> Batch:
    """The model's answers get `share` of each label's weight, and all of it where there is none."""
    with torch.no_grad():
        answer = model(batch)
    targets, present = batch.targets, batch.present[..., None].float()
    has_relevant, has_tags, has_goals = targets["known"].split(1, dim=-1)
    relevant = answer["relevant"].sigmoid()
    moves = _expected_moves(answer["tags"], model.transitions.detach(), batch.present)
    # A page's tags are one labelling, so a page with open units keeps none of its own.
    has_tags = (has_tags * (1 - targets["open"].amax(dim=1)[:, None, None]))[..., None]
    in_initiative = 1 - moves[..., OUTSIDE].sum(dim=-1, keepdim=True)

    def blend(name: str, given: Tensor, known: Tensor) -> Tensor:
        return torch.lerp(given, targets[name], known * (1 - share))

    blended = {
        "topics_known": targets["topics_known"] * (1 - share),
        "taught": answer["topics"],
        "taught_weight": present - targets["topics_known"] * (1 - share),
        "relevant": blend("relevant", relevant, has_relevant),
        "kinds": blend("kinds", relevant * answer["kinds"].softmax(dim=-1), has_relevant) * present,
        "goals": blend("goals", answer["goals"].sigmoid(), has_goals),
        "moves": blend("moves", moves, has_tags),
        "known": torch.cat([present, present, in_initiative.maximum(has_goals) * present], dim=-1),
        "open": torch.zeros_like(targets["open"]),
        "vectors": answer["vectors"],
    }
    return replace(batch, targets=targets | blended)


def vector_loss(vectors: Tensor, batch: Batch) -> Tensor:
    """Vectors carry more than the heads ask of them, and workspaces learn new topics from that."""
    wanted, given = batch.targets["vectors"][batch.present], vectors[batch.present]
    return _VECTOR_WEIGHT * (given - wanted).square().sum() / wanted.square().sum(dim=-1).mean()


def _expected_moves(logits: Tensor, transitions: Tensor, present: Tensor) -> Tensor:
    """The chance of each pair of tags at each unit, which is the partition function's gradient."""
    forbidden = transitions.new_tensor(FORBIDDEN)
    steps = (transitions + forbidden + logits[:, :, None, :]).requires_grad_()
    with torch.enable_grad():
        total = log_partition(steps, present, forbidden[:, OUTSIDE]).sum()
    return torch.autograd.grad(total, steps)[0]
