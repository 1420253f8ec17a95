import json
import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import esglean
from esglean.evaluation.agreement import cohens_kappa, initiative_counts


def rows(ids, report="acme", page=1):
    """One unit for each character: an initiative's id, or a dot for none."""
    return [
        {"report": report, "page": page, "unit": place, "text": f"Unit {place} of page {page}"}
        | {"initiative": None if name == "." else f"{page}{name}"}
        for place, name in enumerate(ids)
    ]


@pytest.fixture
def both(jsonl):
    return lambda a, b: (jsonl(a, "a.jsonl"), jsonl(b, "b.jsonl"))


def test_the_papers_table(both, command):
    a, b = [], []
    for report, (first, second, matched) in {"x": (144, 133, 102), "y": (138, 87, 82)}.items():
        pages = [("aa.", ".bb")] * matched
        pages += [("a", ".")] * (first - matched) + [(".", "b")] * (second - matched)
        for page, (ours, theirs) in enumerate(pages, start=1):
            a += rows(ours, report, page)
            b += rows(theirs, report, page)
    table = " ".join(command("agreement", *both(a, b)).out.split())
    assert "x 144 133 102 0 58.29% 76.69% y 138 87 82 0 57.34% 94.25%" in table
    assert "mean of reports 57.81% 85.47% pooled 282 220 184 0 57.86% 83.64%" in table
    assert "Topics were not compared" in table


def test_one_long_initiative_matches_only_one_of_three(both):
    pooled = esglean.agreement(*both(rows("aaa.d"), rows("xyz.d"))).initiatives.pooled
    assert (pooled.a, pooled.b, pooled.matched, pooled.exact) == (2, 4, 2, 1)
    assert (pooled.lower, pooled.upper) == (0.5, 1)


@given(st.lists(st.tuples(*[st.sampled_from([None, 0, 1, 2, 3])] * 2), min_size=1, max_size=9))
def test_matching_finds_the_most_pairs(units):
    most = max(sum(pair in units for pair in enumerate(order)) for order in permutations(range(4)))
    assert initiative_counts(*zip(*units, strict=True))[2] == most


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abd")), min_size=1))
def test_kappa_agrees_with_scikit_learn(pairs):
    first, second = np.array(pairs).T
    if len({*first, *second}) == 1:
        assert cohens_kappa(first, second) is None
    else:
        assert cohens_kappa(first, second) == pytest.approx(cohen_kappa_score(first, second))


def test_topics_and_kinds(both, command):
    def labelled(topics, kinds):
        return [
            row | {"topics": ["water"] * flag, "kind": kind}
            for row, flag, kind in zip(rows("...."), topics, kinds, strict=True)
        ]

    a = labelled([1, 1, 1, 0], ["action", "target", "action", None])
    b = labelled([1, 1, 0, 0], ["action", "target", None, None])
    data = json.loads(command("agreement", *both(a, b), "--format", "json").out)
    assert data["topics"]["water"] == {"a": 3, "b": 2, "both": 2, "kappa": 0.5}
    assert data["topics"]["ghg"]["kappa"] is None
    unused = [0] * (4 * len(esglean.TOPICS) - 3)
    pooled = cohen_kappa_score([1, 1, 1, *unused], [1, 1, 0, *unused])
    assert data["pooled_topics"]["kappa"] == pytest.approx(pooled)
    assert data["kinds"] == {"a": 2, "b": 2, "both": 2, "kappa": 1}
    assert list(data["not_compared"]) == ["initiatives"]


def test_other_pages_are_left_out_and_the_order_is_free(both):
    a = rows("aa.b", page=1) + rows("c.", page=2) + rows(".dd", "other")
    b = rows("aa.b", page=1) + rows("eee", page=3) + rows(".dd", "other")
    random.Random(0).shuffle(b)
    result = esglean.agreement(*both(a, b))
    assert (result.unit_count, result.only_in_a, result.only_in_b) == (7, 2, 3)
    assert (result.initiatives.pooled.exact, result.initiatives.pooled.lower) == (3, 1)


def test_a_side_that_found_nothing_agrees_on_nothing(both):
    result = esglean.agreement(
        *both(rows("a.") + rows("..", "empty"), rows("..") + rows("..", "empty"))
    )
    assert list(result.initiatives.reports) == ["acme"]
    assert (result.initiatives.mean.lower, result.initiatives.mean.upper) == (0, 0)


def test_a_whole_report_is_compared_with_units_on_pages(jsonl):
    a = rows("aa.")
    sentences = [{"text": f" {row['text']}\n", "initiative_ids": []} for row in a]
    sentences[0]["initiative_ids"] = ["N1"]
    whole = jsonl([{"tokenised_sentences": sentences}], "ben.json")
    result = esglean.agreement(jsonl(a), whole)
    assert (result.unit_count, result.initiatives.pooled.matched) == (3, 1)


@pytest.mark.parametrize(
    ("other", "cause"),
    [(rows("a", "beta"), "other names, such as 'acme' and 'beta'"), (rows("a", page=2), "paired")],
)
def test_files_that_share_no_unit_are_refused(both, command, other, cause):
    outcome = command("agreement", *both(rows("a"), other))
    assert (outcome.code, outcome.out) == (1, "")
    assert "shares no unit with" in outcome.err
    assert cause in outcome.err
