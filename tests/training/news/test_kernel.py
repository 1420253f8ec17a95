import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import linear_kernel, rbf_kernel

from esglean.models.kernel import KernelMember
from esglean.models.lexical import vectoriser
from esglean.training.news.items import Item, targets_of
from esglean.training.news.kernel import fit_kernel
from esglean.training.news.settings import News


@pytest.mark.parametrize("with_vectors", [False, True])
def test_the_kernel_member_is_scikit_learns_kernel_ridge(with_vectors):
    items = [
        Item("wells run dry", ("E05",)),
        Item("wells and rivers run low", ("E05", "E07"), share=0.5),
        Item("miners strike and wages run low", ("S01",)),
        Item("miners injured near rivers", ("S02",)),
    ]
    texts = [*(item.text for item in items), "rivers run dry"]
    vectors = np.random.default_rng(0).normal(size=(5, 3))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    likeness = linear_kernel(vectoriser().fit(texts[:4]).transform(texts))
    likeness += with_vectors * rbf_kernel(vectors, gamma=1)
    targets, shares = targets_of(items, False), [item.share for item in items]
    mean = np.average(targets, axis=0, weights=shares)
    oracle = KernelRidge(alpha=1, kernel="precomputed").fit(
        likeness[:4, :4], targets - mean, shares
    )

    member = KernelMember(*fit_kernel(items, vectors[:4] if with_vectors else None, News(base="")))
    expected = (oracle.predict(likeness[:, :4]) + mean).clip(0, 1)
    assert member.probabilities(texts, vectors, False) == pytest.approx(expected, abs=0.002)
