import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from esglean.errors import InputError
from esglean.training.news.corpus import NewsCorpus
from esglean.training.news.items import OUTPUTS, Item, read_items, read_names, targets_of
from esglean.training.news.linear import fit_linear


@pytest.mark.parametrize(
    ("labels", "issues"),
    [
        ("E05 s02", ("E05", "S02")),
        ("E05; S02; E05", ("E05", "S02")),
        (["E05 - 水 | (Water)", "S00"], ("E05",)),
        ("Water stress; Stress hydrique", ("E05",)),
        ("Thirsty Plant", ("E05",)),
        (["Not Related to ESG"], ("NN",)),
        ("E00", ()),
    ],
)
def test_labels_as_data_sets_write_them(tmp_path, labels, issues):
    (tmp_path / "names.csv").write_text("code,name_en\nE05,Thirsty Plants\n")
    (tmp_path / "news.json").write_text(json.dumps([{"title": "A", "body": "B", "labels": labels}]))
    (item,) = read_items(tmp_path / "news.json", read_names(tmp_path / "names.csv"))
    assert (item.text, item.issues) == ("A\nB", issues)


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ("text,issues\nWells run dry,E99\n", 'line 2: "E99" is not an issue'),
        ("text,issues\nWells run dry,\n", "line 2: .* is empty. Give its issues, or NN"),
        ("text,issues\n,E05\n", "line 2: it has no text"),
        ("text,topic\nWells run dry,E05\n", 'no column is named "issues"'),
    ],
)
def test_a_fault_names_its_line(tmp_path, table, problem):
    (tmp_path / "news.csv").write_text(table)
    with pytest.raises(InputError, match=problem):
        read_items(tmp_path / "news.csv", read_names(None))


def test_only_a_ranked_items_later_issues_count_for_less():
    items = [Item("", ("S02", "E05"), ranked=ranked) for ranked in (True, False)]
    columns = [OUTPUTS.index("S02"), OUTPUTS.index("E05")]
    assert targets_of(items, False, 0.5)[:, columns].tolist() == [[1, 0.5], [1, 1]]
    assert targets_of(items, True)[:, columns].tolist() == [[1, 0], [1, 0]]


@given(st.lists(st.integers(0, 9), min_size=2).filter(lambda n: len(set(n)) > 1), st.integers(0, 5))
def test_no_article_is_on_both_sides(articles, turn):
    items = [Item(f"row {row}", (), str(article)) for row, article in enumerate(articles)]
    part = NewsCorpus(items, unlabelled=[item.text for item in items]).holding_out(0.2, turn)
    assert part.training
    assert part.validation
    assert not {one.article for one in part.training} & {one.article for one in part.validation}
    assert part.unlabelled == [item.text for item in part.training]


def test_five_turns_hold_out_each_article_once():
    corpus = NewsCorpus([Item(str(n), (), str(n)) for n in range(20)])
    held = [item for turn in range(5) for item in corpus.holding_out(0.2, turn).validation]
    assert sorted(held, key=lambda item: int(item.text)) == corpus.training


@pytest.mark.parametrize("single", [True, False])
def test_the_head_is_scikit_learns_logistic_regression(single):
    random = np.random.default_rng(0)
    features = random.normal(size=(200, 4))
    labels = (features[:, :3] + random.normal(size=(200, 3))).argmax(axis=1)
    weight, _ = fit_linear(features, np.eye(3)[labels], np.ones(200), single, penalty=2)
    oracle = LogisticRegression(C=0.5, tol=1e-8).fit(features, labels if single else labels == 0)
    assert weight.T[: len(oracle.coef_)] == pytest.approx(oracle.coef_, abs=0.01)


def test_what_the_examples_do_not_touch_stays_at_its_prior():
    features, prior = np.array([[1.0, 0], [-1, 0]]), np.array([[0.0], [4.0]])
    weight, _ = fit_linear(features, np.array([[1.0], [0]]), np.ones(2), False, 1, prior)
    assert weight[0, 0] > 0
    assert weight[1, 0] == 4
