import numpy as np
import pytest

from esglean.workspace.drift.shift import Sample, measure_shift, read_places
from esglean.workspace.drift.terms import terms_of

WORDS = "river basin well intake cooling rinse meter leak drought effluent".split()


def side(is_new, companies=15, count=20, lowest=0.5, extra="", seed=0):
    random, samples = np.random.default_rng([seed, is_new]), []
    for number in range(companies):
        found = random.uniform(lowest, lowest + 0.4, random.poisson(count))
        scores = np.r_[found, np.zeros(500 - len(found))]
        name = f"{'new' if is_new else 'old'}{number}"
        texts = [" ".join([name, extra, *random.choice(WORDS, 4)]) for _ in read_places(scores)]
        samples.append(Sample(name, is_new, scores, [terms_of(text) for text in texts]))
    return samples


def verdicts(shift):
    return shift.volume.verdict, shift.scores.verdict, shift.vocabulary.verdict


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, ("steady", "steady", "steady")),
        ({"count": 60}, ("shifted", "steady", "steady")),
        ({"lowest": 0.3}, ("steady", "shifted", "steady")),
        ({"extra": "desalination"}, ("steady", "steady", "shifted")),
    ],
)
def test_each_check_sees_its_own_kind_of_change(change, expected):
    assert verdicts(measure_shift(side(True, **change) + side(False), 0.3)) == expected


def test_the_words_that_rose_and_fell_and_the_bands():
    shift = measure_shift(side(True, extra="reuse") + side(False, extra="discharge"), 0.3)
    rose, fell = shift.rose[0], shift.fell[0]
    assert (rose.word, fell.word) == ("reuse", "discharge")
    assert (rose.reference, rose.new, fell.reference, fell.new) == pytest.approx((0, 1, 1, 0))
    assert [band.low for band in shift.bands if band.new] == [0.5, 0.6, 0.7, 0.8]
    assert sum(band.reference for band in shift.bands) == pytest.approx(1)


def test_a_topic_that_vanishes_is_a_shift():
    shift = measure_shift(side(True, count=0) + side(False), 0.3)
    assert verdicts(shift) == ("shifted", "too little data", "too little data")


@pytest.mark.parametrize("companies", [0, 2, 3])
def test_too_few_companies_are_never_called_steady(companies):
    samples = side(True, companies, extra="desalination") + side(False, companies)
    assert set(verdicts(measure_shift(samples, 0.3))) == {"too little data"}


def test_a_long_report_is_read_in_an_even_spread():
    assert read_places(np.tile([0.0, 0.9], 300)).tolist() == list(range(1, 600, 20))


def test_terms_leave_out_dates_and_function_words_and_pair_chinese():
    text = "In FY24 we cut CO2 by 1,200 t at l'usine de Liège, 減少用水."
    assert terms_of(text) == {"cut", "co2", "usine", "liège", "減少", "少用", "用水"}
