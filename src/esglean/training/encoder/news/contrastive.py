"""The three supervised contrastive losses of Wang et al. (2023).

Each takes a batch's vectors and its yes-or-no labels. They differ only in how much each other
text j counts as a positive for the anchor i, and share

    loss(i) = -sum over j of weight(i, j) * log(exp(cos(i, j) / t) / sum over k != i of the same)

which is averaged over the anchors that have a positive.
"""

import torch
from torch import Tensor
from torch.nn.functional import normalize


def strict_loss(vectors: Tensor, labels: Tensor, temperature: float) -> Tensor:
    """SCL: the texts with exactly the anchor's labels share a weight of one."""
    return _loss(vectors, _shared_out((_jaccard(labels) == 1).float()), temperature)


def jaccard_loss(vectors: Tensor, labels: Tensor, temperature: float) -> Tensor:
    """JSCL: a weight of one is shared in proportion to the Jaccard index of the labels."""
    return _loss(vectors, _shared_out(_jaccard(labels)), temperature)


def stepwise_loss(vectors: Tensor, labels: Tensor, temperature: float) -> Tensor:
    """SLCL, the paper's equation 2: a sum over each label's positives, averaged over labels."""
    return _loss(vectors, _shared(labels) / labels.sum(1, keepdim=True).clamp(min=1), temperature)


LOSSES = {"scl": strict_loss, "jscl": jaccard_loss, "slcl": stepwise_loss}


def _loss(vectors: Tensor, weights: Tensor, temperature: float) -> Tensor:
    units = normalize(vectors, dim=1)
    itself = torch.eye(len(units), dtype=torch.bool, device=units.device)
    logs = (units @ units.T / temperature).masked_fill(itself, -1e9).log_softmax(dim=1)
    return -(weights * logs).sum() / (weights.sum(dim=1) > 0).sum().clamp(min=1)


def _shared(labels: Tensor) -> Tensor:
    """How many labels each two texts have in common. A text is not its own positive."""
    return (labels.float() @ labels.float().T).fill_diagonal_(0)


def _jaccard(labels: Tensor) -> Tensor:
    counts, shared = labels.sum(dim=1), _shared(labels)
    return shared / (counts[:, None] + counts[None] - shared).clamp(min=1)


def _shared_out(weights: Tensor) -> Tensor:
    return weights / weights.sum(dim=1, keepdim=True).clamp(min=1e-12)
