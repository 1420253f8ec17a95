import re
from itertools import pairwise, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.spans import best_spans
from esglean.training.encoder.crf import log_partition, step_scores


def every_tagging(emissions, transitions):
    """By brute force: the spans of each well-formed tagging, with its weight."""
    for tags in product(range(5), repeat=len(emissions)):
        letters = "".join("OBIES"[tag] for tag in tags)
        if re.fullmatch("(O|S|BI*E)*", letters):
            score = sum(emissions[place, tag] for place, tag in enumerate(tags))
            score += sum(transitions[a, b] for a, b in pairwise((0, *tags)))
            yield [match.span() for match in re.finditer("S|BI*E", letters)], np.exp(score)


@given(st.integers(1, 5), st.integers(0, 1000))
def test_decoding_and_training_agree_with_brute_force(length, seed):
    random = np.random.default_rng(seed)
    emissions, transitions = 2 * random.normal(size=(length, 5)), random.normal(size=(5, 5))
    taggings = list(every_tagging(emissions, transitions))
    total = sum(weight for _, weight in taggings)
    best = max(taggings, key=lambda tagging: tagging[1])[0]
    assert best_spans(emissions, transitions) == pytest.approx(
        {span: sum(w for spans, w in taggings if span in spans) / total for span in best}
    )

    padded = torch.tensor(np.vstack([emissions, np.ones((2, 5))]), dtype=torch.float32)[None]
    steps = step_scores(padded, torch.tensor(transitions, dtype=torch.float32))
    present = (torch.arange(length + 2) < length)[None]
    assert log_partition(steps, present).item() == pytest.approx(np.log(total), abs=1e-4)
