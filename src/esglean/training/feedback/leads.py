"""A lead is an accepted passage that the model doubted. Its neighbours are often relevant too."""

import numpy as np

# Chosen on the validation companies.
DOUBTED_BELOW = 0.8
REACH = 10  # units to either side, on the same page
MOST_LEADS = 200  # the latest ones. Older ones have been followed
_LIFT = 2.0  # in logits, beside a lead that scored 0


def lifted(scores: np.ndarray, lead_scores: np.ndarray) -> np.ndarray:
    """Each score, given the lowest one among the leads within reach."""
    raised = scores * np.exp(_LIFT * (1 - lead_scores))
    return np.asarray(raised / (raised + 1 - scores))
