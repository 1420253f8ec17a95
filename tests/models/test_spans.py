import re
from itertools import pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.crf import forward_backward, viterbi
from esglean.models.spans import FORBIDDEN, best_spans, span_chances, tags_of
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


@given(st.integers(1, 5), st.floats(0.2, 1), st.integers(0, 1000))
def test_spans_and_their_chances_agree_with_brute_force(length, cost, seed):
    random = np.random.default_rng(seed)
    emissions, transitions = 2 * random.normal(size=(length, 5)), random.normal(size=(5, 5))
    taggings = list(every_tagging(emissions, transitions))
    total = sum(weight for _, weight in taggings)
    chances, worth, overlaps = span_chances(emissions, transitions), {}, {}
    for start in range(length):
        for end in range(start + 1, length + 1):
            exact = sum(w for spans, w in taggings if (start, end) in spans) / total
            hit = sum(w for spans, w in taggings if any(a < end and start < b for a, b in spans))
            assert chances.exact[start, end - start - 1] == pytest.approx(exact, abs=1e-9)
            overlaps[start, end] = hit / total
            own = set(range(start, end))
            others = [(w, set(range(*span))) for spans, w in taggings for span in spans]
            likeness = sum(w * len(own & other) / len(own | other) for w, other in others) / total
            worth[start, end] = exact + likeness - cost

    best = max((spans for spans, _ in taggings), key=lambda spans: sum(map(worth.get, spans)))
    assert best_spans(chances, cost) == pytest.approx({span: overlaps[span] for span in best})


def test_an_initiative_with_unsure_ends_is_found_where_the_likeliest_tagging_has_none():
    # Nothing has weight 1.2; the first unit alone, the second alone and both have 1 each.
    emissions = np.log([[1.2**0.5, 1, 1e-9, 1e-9, 1.2**-0.5], [1.2**0.5, 1e-9, 1e-9, 1, 1.2**-0.5]])
    transitions = np.diag([0, 0, 0, 0, -20.0])
    steps = transitions + FORBIDDEN + emissions[:, None, :]
    assert viterbi(steps, FORBIDDEN[:, 0]).tolist() == [0, 0]
    found = best_spans(span_chances(emissions, transitions), cost=0.5)
    assert found == pytest.approx({(0, 2): 3 / 4.2})


@given(st.integers(1, 20), st.floats(0.2, 1))
def test_a_certain_initiative_is_neither_dropped_nor_cut_up(length, cost):
    span = (1, 1 + length)
    emissions = 30 * np.eye(5)[tags_of([span], length + 3)]
    assert list(best_spans(span_chances(emissions, np.zeros((5, 5))), cost)) == [span]
