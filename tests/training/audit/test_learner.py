import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from esglean.models.lexical import page_mixture
from esglean.training.audit import learner
from esglean.training.audit.folds import folds_of

RANDOM = np.random.default_rng(0)
SIZES = [1, 7, 12, 20, 20]
PAGES = np.repeat(range(len(SIZES)), SIZES)
WORDS = sparse.random(len(PAGES), 25, 0.2, "csr", np.float32, RANDOM)
GIVEN, KNOWN = RANDOM.random((2, len(PAGES), 3)) < [[[0.3]], [[0.7]]]


def test_it_is_ridge_regression_on_the_known_pairs_in_their_pages(monkeypatch):
    monkeypatch.setattr(learner, "_TOLERANCE", 1e-6)
    weights, bias = learner.fit_ridge(learner.in_context(WORDS, PAGES), GIVEN, KNOWN)
    features = sparse.block_diag([page_mixture(size, 0.3, 1.0) for size in SIZES]) @ WORDS.toarray()
    for topic, rows in enumerate(KNOWN.T):
        exact = Ridge(learner._PENALTY).fit(features[rows], GIVEN[rows, topic])
        assert weights[:, topic] == pytest.approx(exact.coef_, abs=1e-3)
        assert bias[topic] == pytest.approx(exact.intercept_, abs=1e-3)


def test_a_fold_s_labels_never_reach_its_own_scores():
    _, folds = folds_of({"page": PAGES.tolist()})
    changed = GIVEN.copy()
    changed[folds[0]] ^= True
    before, after = (
        np.hstack(learner.out_of_fold(WORDS, PAGES, labels, KNOWN, folds))
        for labels in (GIVEN, changed)
    )
    assert (before[folds[0]] == after[folds[0]]).all()
    assert (before[folds[1]] != after[folds[1]]).any()


@pytest.mark.parametrize(
    ("companies", "reports", "expected"),
    [("aabbcc", "abcdef", "company"), ("aaaabb", "aabbcc", "report"), ("aaaaaa", "aaabbb", "page")],
)
def test_folds_are_by_the_widest_grouping_that_has_enough(companies, reports, expected):
    groupings = {"company": companies, "report": reports, "page": "abcdee"}
    name, folds = folds_of(groupings)
    assert name == expected
    assert sorted(np.concatenate(folds)) == list(range(6))
    groups = [{groupings[name][row] for row in fold} for fold in folds]
    assert sum(map(len, groups)) == len(set(groupings[name]))
