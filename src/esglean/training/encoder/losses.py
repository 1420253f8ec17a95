"""Losses on yes-or-no labels, pair by pair."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits


def focal_loss(logits: Tensor, targets: Tensor, gamma: float) -> Tensor:
    """Cross-entropy that discounts what is already right (Lin et al., 2017). Gamma 0 is plain."""
    entropy = binary_cross_entropy_with_logits(logits, targets, reduction="none")
    if not gamma:
        return entropy
    error = (targets - logits.sigmoid()).abs().clamp(min=1e-12)  # or the slope at 0 is infinite
    return entropy * error.pow(gamma)


def distillation_loss(logits: Tensor, taught: Tensor, temperature: float) -> Tensor:
    """Against a teacher's logits. Heat brings out how it ranks the labels that it rejects."""
    softened = (taught / temperature).sigmoid()
    return temperature * focal_loss(logits / temperature, softened, 0)
