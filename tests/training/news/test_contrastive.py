import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from esglean.training.encoder.news.contrastive import LOSSES

# Cosines: a·b = 1, a·c = b·c = 0, a·d = b·d = -1, c·d = 0.
VECTORS = torch.tensor([[1.0, 0.0], [3.0, 0.0], [0.0, 2.0], [-1.0, 0.0]])
LABELS = torch.tensor([[1, 1, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1]]).bool()
# At temperature 1, a and b each have the denominator e + 1 + 1/e, and c has 3.
LOG_AB, LOG_C = math.log(math.e + 1 + 1 / math.e), math.log(3)


@pytest.mark.parametrize(
    ("name", "by_hand"),
    [
        ("scl", LOG_AB - 1),  # only a and b are anchors
        ("jscl", (2 * (2 / 3 * (LOG_AB - 1) + 1 / 3 * LOG_AB) + LOG_C) / 3),
        ("slcl", (2 * ((LOG_AB - 1) * 2 + LOG_AB) / 2 + 2 * LOG_C) / 3),
    ],
)
def test_values_worked_out_by_hand(name, by_hand):
    assert LOSSES[name](VECTORS, LABELS, 1.0).item() == pytest.approx(by_hand, abs=1e-5)


def in_plain_loops(name, vectors, labels, temperature):
    def closeness(i, j):
        cosine = vectors[i] @ vectors[j] / np.linalg.norm(vectors[i]) / np.linalg.norm(vectors[j])
        return math.exp(cosine / temperature)

    losses = []
    for i, own in enumerate(labels):
        others = [j for j in range(len(labels)) if j != i]
        cost = {
            j: -math.log(closeness(i, j) / sum(closeness(i, k) for k in others)) for j in others
        }
        sharing = [j for j in others if own & labels[j]]
        if name == "scl" and (same := [j for j in sharing if labels[j] == own]):
            losses.append(np.mean([cost[j] for j in same]))
        elif name == "jscl" and sharing:
            jaccard = [len(own & labels[j]) / len(own | labels[j]) for j in sharing]
            losses.append(np.average([cost[j] for j in sharing], weights=jaccard))
        elif name == "slcl" and sharing:
            losses.append(
                np.mean([sum(cost[j] for j in others if one in labels[j]) for one in own])
            )
    return np.mean(losses) if losses else 0


@given(
    st.sampled_from(list(LOSSES)),
    st.lists(st.sets(st.integers(0, 3)), min_size=1, max_size=7),
    st.sampled_from([0.05, 0.1, 1.0]),
)
def test_any_batch_matches_the_definitions(name, labels, temperature):
    vectors = torch.randn(len(labels), 5, generator=torch.Generator().manual_seed(0))
    expected = in_plain_loops(name, vectors.double().numpy(), labels, temperature)
    matrix = torch.tensor([[one in own for one in range(4)] for own in labels])
    loss = LOSSES[name](vectors.requires_grad_(), matrix, temperature)
    loss.backward()
    assert loss.item() == pytest.approx(expected, rel=1e-4, abs=1e-4)
    assert vectors.grad.isfinite().all()
