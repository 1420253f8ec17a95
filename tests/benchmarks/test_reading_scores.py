"""The scoring behind the comparison with other readers, on made-up units."""

import pytest

from benchmarks.reading.labels import Label
from benchmarks.reading.paragraphs import from_markdown, from_text
from benchmarks.reading.scoring import Output, is_whole, score

WATER = "We cut our use of water at every site."
WASTE = "Waste fell by a tenth over the year."
STAFF = "All our staff were trained in first aid."
LABELS = [
    Label(1, "sentence", "We cut our … at every site."),
    Label(1, "sentence", "Waste fell by … over the year."),
    Label(1, "sentence", "All our staff … in first aid."),
]
ROW = Label(1, "row", "Water[2] used in … 10 20 30[a]")


def verdicts(labels: list[Label], output: Output) -> tuple[list[bool], list[bool]]:
    result = score(labels, output)
    return [one[-1] for one in result.whole], [one[-1] for one in result.ordered]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WATER, True),
        ("• WE CUT OUR use of wa- ter at every site", True),
        (f"12 {WATER}3", True),
        (f"Water {WATER}", False),
        (f"{WATER} {WASTE}", False),
        ("We cut our use of water", False),
    ],
)
def test_a_sentence_is_whole_from_its_first_words_to_its_last(text: str, expected: bool) -> None:
    assert is_whole(LABELS[0], text) == expected


def test_a_row_may_keep_its_marks_but_no_stray_cell() -> None:
    assert is_whole(ROW, "Water used in m3 | 10 | 20 | 30")
    assert is_whole(ROW, "Water² used in m3 10 20 30a")
    assert not is_whole(ROW, "Water used in m3 10 20 30 4")


def test_a_wrong_cut_leaves_the_order_right() -> None:
    output = Output([f"{WATER} Waste fell", "by a tenth over the year.", STAFF])
    assert verdicts(LABELS, output) == ([False, False, True], [True, True])


@pytest.mark.parametrize(
    ("units", "ordered"),
    [
        ([WASTE, STAFF, WATER], [False, True]),
        ([WATER, STAFF, WASTE], [False, False]),
        ([WATER, STAFF], [False, False]),
        (["We cut our use Waste fell by", "at every site. over the year.", STAFF], [False, True]),
        ([], [False, False]),
    ],
)
def test_moved_lost_and_mixed_units_are_out_of_order(units: list[str], ordered: list[bool]) -> None:
    assert verdicts(LABELS, Output(units))[1] == ordered


def test_another_flow_may_come_between() -> None:
    labels = [*LABELS[:2], Label(2, "sentence", LABELS[2].text)]
    assert verdicts(labels, Output([WATER, STAFF, "Page 3", WASTE]))[1] == [True]


def test_a_repeated_row_must_come_out_twice() -> None:
    labels = [Label(1, "row", "Total 1 2")] * 2
    assert verdicts(labels, Output(["Total 1 2"] * 2)) == ([True, True], [True])
    assert verdicts(labels, Output(["Total 1 2"], ["Total 1 2"])) == ([True, False], [False])


def test_a_peers_lines_give_sentences_and_rows() -> None:
    text = (
        "Water\nWe cut our use of water at every site.1 Waste fell by\n\n"
        f"a tenth over the year.\n• {STAFF}\n\nWater used in m3   10   20   30\nFuel  1  2  3"
    )
    assert verdicts([*LABELS, ROW], from_text(text, "en")) == ([True] * 4, [True] * 3)


def test_markdown_is_stripped() -> None:
    markdown = (
        f"**Water** {WATER} _Waste_ fell by a tenth over the <u>year</u>.\n\n- {STAFF}\n\n"
        "|Water<sup>2</sup> used<br>in m3|**10**|20|30|\n|---|---|---|---|"
    )
    assert verdicts([*LABELS, ROW], from_markdown(markdown, "en")) == ([True] * 4, [True] * 3)
