import csv
import io
import json
from dataclasses import replace

import pytest
from lxml import html

import esglean
from esglean.export.pdf.highlights import highlights_of
from esglean.export.selection import Selection
from esglean.report import Box
from tests.export.samples import sample, with_every_unit, with_figures, written


def lines_of(report, tmp_path, **options):
    return list(map(json.loads, written(report, tmp_path / "a.jsonl", **options).splitlines()))


def test_json_has_every_candidate_and_the_targets(tmp_path):
    (report,) = json.loads(written(with_figures(), tmp_path / "a.json"))["reports"]
    assert len(report["figures"]) == 5
    assert report["figures"][1] == {
        **{"metric": "scope1", "year": 2023, "value": 11_000, "unit": "tCO2e", "printed": "11.0"},
        **{"page": 4, "boundary": None, "method": None, "score": 0.9, "chosen": True},
        **{"unit_id": 6, "span": [18, 22], "boxes": [{"page": 4, "box": [1, 2, 3, 4]}]},
        "flags": [{"code": "sum", "message": "Its parts add up to 9."}],
    }
    assert [(one["amount"], one["target_year"]) for one in report["targets"]] == [(30, 2030)]


def test_a_row_for_each_candidate_the_chosen_one_first(tmp_path):
    rows = lines_of(with_figures(), tmp_path, figures=True)
    assert [(row["metric"], row["year"], row["value"], row["choice"]) for row in rows] == [
        ("scope1", 2024, 12_500, "chosen"),
        ("scope1", 2024, 300, "rival"),
        ("scope1", 2023, 11_000, "chosen"),
        ("water_withdrawal", 2024, 4000, "unsure"),
        ("fatalities", 2024, 0, "chosen"),
    ]
    assert all(row["text"][slice(*row["span"])] == row["printed"] for row in rows)
    *_, last = csv.DictReader(
        io.StringIO(written(with_figures(), tmp_path / "a.csv", figures=True))
    )
    assert [*last, "boxes"] == [*rows[0]]
    assert (last["value"], last["page_label"], last["text"][:2]) == ("0.0", "A8", "'=")


def test_topics_narrow_figures_and_targets(tmp_path, caplog):
    water = lines_of(with_figures(), tmp_path, figures=True, topics="water")
    assert [row["metric"] for row in water] == ["water_withdrawal"]
    assert len(lines_of(with_figures(), tmp_path, targets=True, topics="ghg")) == 1
    assert not lines_of(with_figures(), tmp_path, targets=True, topics="water")
    assert not lines_of(with_figures(), tmp_path, figures=True, topics="tax")
    assert not lines_of(sample(), tmp_path, figures=True)
    assert caplog.messages == [
        "a.pdf: No targets were found on water.",
        "a.pdf: No metric is on tax, so there are no key figures.",
        "a.pdf: No key figures were found.",
    ]


def test_the_table_tells_zero_unsure_and_not_found_apart(tmp_path):
    text = " ".join(written(with_figures(), tmp_path / "a.txt").split())
    assert "Scope 1 emissions (tCO2e) 2024 12,500 4 12.5 [1 rival]" in text
    assert "2023 11,000 4 11.0 ! Its parts add up to 9." in text
    assert "Water withdrawal (m3) 2024 unsure 7 perhaps 4 " in text
    assert "fatalities 2024 0 6 0 Not found: Scope 2" in text
    assert "8 ghg reduce 30% - 2030 We will cut" in text
    assert "4,000" not in text


@pytest.mark.parametrize("only", ["figures", "targets", "initiatives"])
@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_one_part_leaves_out_the_others(only, name, tmp_path):
    text = written(with_figures(), tmp_path / name, **{only: True})
    marks = {"figures": "12,500", "targets": "reduce 30%", "initiatives": "rain tanks"}
    assert [part for part, mark in marks.items() if mark in text] == [only]
    assert "were found" not in text


def test_two_parts_are_refused(tmp_path):
    with pytest.raises(esglean.UsageError, match="--figures and --targets each leave out"):
        esglean.write(with_figures(), tmp_path / "a.csv", figures=True, targets=True)


def test_the_page_marks_each_number_in_its_passage(tmp_path):
    page = html.fromstring(written(with_figures(), tmp_path / "a.html"))
    rows = page.xpath("//section[@class='figures']//tbody/tr")
    values = [row.xpath("normalize-space(td[@class='number'])") for row in rows]
    assert values == ["12,500 tCO2e", "11,000 tCO2e", "unsure", "0"]
    assert rows[0].xpath(".//mark/text()") == ["12.5", "300"]
    assert "0 <b>fatalities</b>." in rows[3].text_content()


def test_the_pdf_marks_chosen_numbers_or_else_their_passages():
    line = Box(4, (0.0, 0.0, 9.0, 9.0))
    report = with_every_unit(with_figures(), boxes=(line,))
    unplaced = replace(report.figures[2], boxes=())
    report = replace(report, figures=(*report.figures[:2], unplaced, *report.figures[3:]))
    marks = list(highlights_of(report, Selection(tuple(esglean.TOPICS), "figures")))
    assert [mark.boxes for mark in marks] == [[line.box], [(1, 2, 3, 4)], [(1, 2, 3, 4)]]
    assert marks[1].note.splitlines() == [
        "Scope 1 emissions, 2023: 11,000 tCO2e",
        "Printed: 11.0",
        "Check: Its parts add up to 9.",
        "Not reviewed",
    ]
    (target,) = highlights_of(report, Selection(tuple(esglean.TOPICS), "targets"))
    assert target.note == "Target: reduce 30%, by 2030"
