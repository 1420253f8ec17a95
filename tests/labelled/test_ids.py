import pytest

import esglean
from esglean.labelled import company_of, labelled_spans, read_labelled


def spans(jsonl, ids):
    (page,) = read_labelled(jsonl([{"text": "a", "page": 1, "initiative": one} for one in ids]))
    return labelled_spans(page)


@pytest.mark.parametrize(
    ("ids", "expected"),
    [(["-", "-", "a"], [(2, 3)]), ([1, 1.0, None], [(0, 2)]), ([0, 0, None], [(0, 2)])],
)
def test_ids_as_spreadsheets_write_them(jsonl, ids, expected):
    assert spans(jsonl, ids) == expected


@pytest.mark.parametrize("ids", [[0, 0, 0], [0, 1, 0], [1, 0, 0, 2]])
def test_zero_for_no_initiative_is_refused(jsonl, ids):
    with pytest.raises(esglean.InputError, match=r"line \d: .*Write null for none"):
        spans(jsonl, ids)


def test_ids_may_restart_on_each_page(jsonl):
    rows = [{"text": "a", "page": page, "initiative": 1, "tag": "S"} for page in (1, 2)]
    assert list(map(labelled_spans, read_labelled(jsonl(rows)))) == [[(0, 1)], [(0, 1)]]


def test_the_papers_keys_are_not_passed_over_in_lines(jsonl):
    with pytest.raises(esglean.InputError, match=r'line 1: .* name it "initiative"'):
        read_labelled(jsonl([{"text": "a", "topics": [], "initiative_ids": ["x"]}]))


def test_finds_in_a_report_without_initiative_labels_are_not_errors(jsonl, default_model):
    deed = {"text": "In 2024 we installed solar panels on all our depots.", "topics": ["energy"]}
    path = jsonl([deed | {"report": "a", "initiative": "x"}, deed | {"report": "b"}])
    result = esglean.evaluate(path, model=default_model).initiatives
    assert (result.found, result.exact_match.f1.value) == (1, 1)


@pytest.mark.parametrize("report", ["Acme2019", "acme_FY2020", "acme-2021-esg"])
def test_a_companys_years_stay_together(report):
    assert company_of(report) == "acme"
