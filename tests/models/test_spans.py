import re
from itertools import pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.crf import forward_backward, viterbi
from esglean.models.spans import FORBIDDEN, OVERLAP_WORTH, best_spans, span_chances
from esglean.training.encoder.crf import log_partition


def every_tagging(emissions, transitions):
    """By brute force: the spans of each well-formed tagging, with its weight."""
    for tags in product(range(5), repeat=len(emissions)):
        letters = "".join("OBIES"[tag] for tag in tags)
        if re.fullmatch("(O|S|BI*E)*", letters):
            score = sum(emissions[place, tag] for place, tag in enumerate(tags))
            score += sum(transitions[a, b] for a, b in pairwise((0, *tags)))
            yield [match.span() for match in re.finditer("S|BI*E", letters)], np.exp(score)


@given(st.integers(1, 4), st.integers(2, 5), st.integers(0, 1000))
def test_a_chain_agrees_with_brute_force(length, tag_count, seed):
    random = np.random.default_rng(seed)
    steps, closing = random.normal(size=(length, tag_count, tag_count)), random.random(tag_count)
    weights = {
        tags: np.exp(steps[range(length), (0, *tags[:-1]), tags].sum() + closing[tags[-1]])
        for tags in product(range(tag_count), repeat=length)
    }
    total = sum(weights.values())
    assert tuple(viterbi(steps, closing)) == max(weights, key=weights.get)
    marginals = sum(weight * np.eye(tag_count)[list(tags)] for tags, weight in weights.items())
    assert np.exp(sum(forward_backward(steps, closing))) == pytest.approx(marginals / total)

    padded = torch.tensor(np.vstack([steps, np.ones((2, tag_count, tag_count))]))[None].float()
    present = (torch.arange(length + 2) < length)[None]
    found = log_partition(padded, present, torch.tensor(closing).float())
    assert found.item() == pytest.approx(np.log(total), abs=1e-4)


@given(st.integers(1, 5), st.integers(1, 6), st.floats(0.1, 0.8), st.integers(0, 1000))
def test_spans_and_their_chances_agree_with_brute_force(length, longest, cost, seed):
    random = np.random.default_rng(seed)
    emissions, transitions = 2 * random.normal(size=(length, 5)), random.normal(size=(5, 5))
    taggings = list(every_tagging(emissions, transitions))
    total = sum(weight for _, weight in taggings)
    chances, worth, overlaps = span_chances(emissions, transitions, longest), {}, {}
    for start in range(length):
        for end in range(start + 1, min(start + longest, length) + 1):
            exact = sum(w for spans, w in taggings if (start, end) in spans) / total
            hit = sum(w for spans, w in taggings if any(a < end and start < b for a, b in spans))
            assert chances.exact[start, end - start - 1] == pytest.approx(exact, abs=1e-9)
            overlaps[start, end] = hit / total
            worth[start, end] = exact + OVERLAP_WORTH * hit / total - cost

    allowed = [spans for spans, _ in taggings if all(span in worth for span in spans)]
    best = max(allowed, key=lambda spans: sum(map(worth.get, spans)))
    assert best_spans(chances, cost) == pytest.approx({span: overlaps[span] for span in best})


def test_an_initiative_with_unsure_ends_is_found_where_the_likeliest_tagging_has_none():
    # Nothing has weight 1.2; the first unit alone, the second alone and both have 1 each.
    emissions = np.log([[1.2**0.5, 1, 1e-9, 1e-9, 1.2**-0.5], [1.2**0.5, 1e-9, 1e-9, 1, 1.2**-0.5]])
    transitions = np.diag([0, 0, 0, 0, -20.0])
    steps = transitions + FORBIDDEN + emissions[:, None, :]
    assert viterbi(steps, FORBIDDEN[:, 0]).tolist() == [0, 0]
    found = best_spans(span_chances(emissions, transitions, 5), cost=0.45)
    assert found == pytest.approx({(0, 2): 3 / 4.2})
