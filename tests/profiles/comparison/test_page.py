"""The comparison as one HTML page. tests/web has it in a browser."""

import json
from base64 import b64decode
from decimal import ROUND_HALF_UP, Decimal

import lxml.html
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from esglean import compare
from esglean.profiles.comparison.output.html import held, payload
from esglean.profiles.comparison.output.html.board import embedded
from tests.peers import Filing, Line, build_peers


def written(comparison, tmp_path):
    comparison.write(tmp_path / "peers.html")
    page = lxml.html.fromstring((tmp_path / "peers.html").read_bytes())
    data, evidence = (json.loads(page.get_element_by_id(id).text) for id in ("comparison", "held"))
    return page, data, evidence


def unpacked(column):
    kind = np.dtype(f"<i{column['bits'] // 8}")
    numbers = np.frombuffer(b64decode(column["base64"]), kind).tolist()
    return [None if one == np.iinfo(kind).min else one / column["scale"] for one in numbers]


@given(st.lists(st.none() | st.integers(-(10**7), 10**7) | st.sampled_from([-128, 128, -32768])))
def test_no_number_is_packed_as_a_missing_one(values):
    assert unpacked(payload._packed(values, 1)) == values


@given(st.floats(-100, 100) | st.integers(-99_999, 99_999).map(lambda one: one / 1000))
@example(8.549)
@example(62.5)
def test_the_page_rounds_as_the_terminal_does(value):
    (packed,) = unpacked(payload._packed([value], 100))
    assert packed == payload._short(value, 2)
    for digits in (0, 1):
        shown = Decimal(repr(packed)).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
        assert shown == Decimal(f"{value:.{digits}f}")


def test_every_number_is_the_comparisons(compared, tmp_path):
    _, data, _ = written(compared, tmp_path)
    cells = [cell for row in compared.rows for cell in row.topics.values()]
    trends = [value for cell in cells for value in cell.trend]
    assert unpacked(data["cells"].pop("trend")) == pytest.approx(trends, abs=0.015)
    for name, column in data["cells"].items():
        values = [getattr(cell, name) for cell in cells]
        wanted = [None if one is None else float(one) for one in values]
        assert unpacked(column) == pytest.approx(wanted, abs=0.015)
    for row, packed in zip(compared.rows, data["rows"], strict=True):
        for cell, fields in zip(row.figures.values(), packed["figures"], strict=True):
            figure = dict(zip(data["figure_fields"], fields, strict=False))
            assert (figure["state"], figure.get("value")) == (cell.state, cell.value)


def test_it_loads_nothing_and_has_the_figures_without_scripts(compared, tmp_path):
    page, _, _ = written(compared, tmp_path)
    assert page.xpath("//*[@src or @href]") == []
    assert str(compared.folder) not in lxml.html.tostring(page, encoding="unicode")
    (plain,) = page.xpath("//noscript")
    assert compared.method.caveat in plain.text_content()
    cells = [" ".join(one.itertext()).strip() for one in plain.xpath(".//tr[th='Fir Mills']/td")]
    assert "60,500 found, not reviewed, page 1" in cells
    assert "not found, not reviewed" in cells


def test_a_page_of_one_sector_holds_nothing_of_the_others(peers_folder, tmp_path):
    written(compare(peers_folder, sector="Banks"), tmp_path)
    text = (tmp_path / "peers.html").read_text(encoding="utf-8")
    assert ("granite-2023" in text, "Mills" in text, "alder-" in text) == (True, False, False)


def test_a_large_page_keeps_a_passage_for_each_cell(compared, tmp_path, monkeypatch):
    def sizes():
        cells = written(compared, tmp_path)[2]["cells"]
        return {key: len(best) for key, (_, *best) in cells.items()}

    filled = sum(cell.passages > 0 for row in compared.rows for cell in row.topics.values())
    roomy = sizes()
    assert (max(roomy.values()), len(roomy) > filled) == (5, True)
    monkeypatch.setattr(held, "MOST_PASSAGES", len(roomy) + 25)
    assert sizes().keys() == roomy.keys()
    assert len(roomy) < sum(sizes().values()) <= len(roomy) + 25
    monkeypatch.setattr(held, "MOST_PASSAGES", 3)
    assert list(sizes().values()) == [1] * filled


@pytest.mark.parametrize("words", ["We drew 48,000 litres. ", "取水48,000吨"])
def test_a_long_passage_is_cut_but_never_in_a_number(words, tmp_path, monkeypatch):
    lines = [Line("x" * shift + words * 30, "water") for shift in range(5)]
    folder = build_peers(tmp_path / "w", [Filing("Ash", 2024, "Paper", lines)])
    monkeypatch.setattr(held, "MOST_CHARACTERS", 10)
    texts = [one[-1] for one in written(compare(folder), tmp_path)[2]["passages"]]
    assert len(texts) == 5
    for text in texts:
        assert (len(text) <= held.SHORTEST, text[-1]) == (True, "…")
        assert text.count("4") == text.count("48,000")


def test_an_empty_library_gives_a_page_that_says_so(tmp_path):
    _, data, _ = written(compare(build_peers(tmp_path / "w", [])), tmp_path)
    assert (data["rows"], "The library is empty" in data["notes"][0]) == ([], True)


@given(st.lists(st.sampled_from(["</script>", "<!--", "<script>", "\\", '"']) | st.text()))
def test_no_text_ends_the_element_that_holds_it(parts):
    text = "".join(parts)
    assert "<" not in embedded({text: text})
    assert json.loads(embedded({text: text})) == {text: text}
