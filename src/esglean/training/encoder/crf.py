"""The linear-chain CRF's partition function, for training. Its terms are those of models/crf.py."""

import torch
from torch import Tensor


def log_partition(steps: Tensor, present: Tensor, closing: Tensor) -> Tensor:
    """For each chain of [chains, places, previous tag, tag], the log of the summed taggings.

    The steps are multiplied in pairs, so the loop is logarithmic in the chain's length.
    """
    stay = (torch.eye(steps.shape[-1], device=steps.device) - 1) * 1e4
    steps = torch.where(present[..., None, None], steps, stay)
    while steps.shape[1] > 1:
        if steps.shape[1] % 2:
            steps = torch.cat([steps, stay.expand(len(steps), 1, -1, -1)], dim=1)
        steps = torch.logsumexp(steps[:, ::2, :, :, None] + steps[:, 1::2, None, :, :], dim=3)
    return torch.logsumexp(steps[:, 0, 0] + closing, dim=1)
