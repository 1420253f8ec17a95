import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from sklearn.metrics import average_precision_score

from esglean.training.own.doubt import widened
from esglean.training.own.features import Features, neighbour_mixture, unit_rows
from esglean.training.own.learner import Space, Wording, fit_topic
from esglean.workspace.own.mixing import EVERY, mixed

NONE = np.arange(0)


def features(vectors):
    return Features(unit_rows(vectors), csr_matrix((len(vectors), 4)), np.zeros((len(vectors), 3)))


def test_decisions_correct_a_description_that_is_half_right():
    vectors = np.random.default_rng(0).normal(size=(2000, 12))
    truth, units, pages = vectors[:, :2].sum(axis=1) > 2.5, features(vectors), np.arange(2000)
    description = features(np.eye(12)[:1] + np.eye(12)[2:3])
    wording = Wording(description, units[NONE], np.zeros(12), has_keywords=False)
    space = Space.of(units, np.zeros(4), len(units))

    def scores(decided):
        is_open = ~np.isin(pages, decided)
        head = fit_topic(
            wording, space, units, is_open, units[NONE], units[decided], truth[decided]
        )
        return head.scores(units, pages)

    first = scores(NONE)
    decided, rest = np.split(np.argsort(-first), [100])
    before, after = (
        average_precision_score(truth[rest], s[rest]) for s in (first, scores(decided))
    )
    assert first.max() < 0.96
    assert after > 2 * before


@given(st.lists(st.integers(0, 3), min_size=1, max_size=12).map(sorted).map(np.array))
def test_neighbours_are_averaged_within_a_page(pages):
    mixture = neighbour_mixture(pages).toarray()
    assert np.allclose(mixture.sum(axis=1), 1)
    assert not mixture[pages[:, None] != pages].any()


@given(st.lists(st.booleans(), max_size=20), st.integers(1, 20), st.integers(0, 5))
def test_mixing_repeats_nothing_and_keeps_its_turns(keyworded, limit, start):
    ranked = list(range(len(keyworded)))[:limit]
    without = [place for place, has in enumerate(keyworded) if not has]
    order = mixed(ranked, without[:limit], start)
    assert len(set(order)) == len(order) == len(ranked)
    for place, item in enumerate(order):
        if (start + place + 1) % EVERY == 0 and set(without) - set(order[:place]):
            assert item in without


@given(st.integers(0, 500), st.integers(0, 500), st.integers(0, 5000))
def test_a_range_is_wider_the_fewer_the_decisions(low, span, decisions):
    early, late = (widened(low, low + span, n, 10**6) for n in (decisions, decisions + 50))
    assert early[0] <= late[0] <= low <= low + span <= late[1] <= early[1]
