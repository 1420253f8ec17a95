"""The linear-chain CRF's partition function, for training."""

import torch
from torch import Tensor

from esglean.models.spans import FORBIDDEN, OUTSIDE, TAG_COUNT


def step_scores(emissions: Tensor, transitions: Tensor) -> Tensor:
    """[pages, units, previous tag, tag]: what each move scores at each unit."""
    return transitions + emissions.new_tensor(FORBIDDEN) + emissions[:, :, None, :]


def log_partition(steps: Tensor, present: Tensor) -> Tensor:
    """For each page, the log of the summed scores of all its taggings.

    The steps are multiplied in pairs, so the loop is logarithmic in the page's length.
    """
    stay = (torch.eye(TAG_COUNT, device=steps.device) - 1) * 1e4
    steps = torch.where(present[..., None, None], steps, stay)
    while steps.shape[1] > 1:
        if steps.shape[1] % 2:
            steps = torch.cat([steps, stay.expand(len(steps), 1, -1, -1)], dim=1)
        steps = torch.logsumexp(steps[:, ::2, :, :, None] + steps[:, 1::2, None, :, :], dim=3)
    return torch.logsumexp(steps[:, 0, OUTSIDE] + steps.new_tensor(FORBIDDEN[:, OUTSIDE]), dim=1)
