import csv
import io
import json
import shutil

import numpy as np
import pytest
from lxml import etree

import esglean
from esglean.models.modes import NAMED_MODES, Point, checked_mode

ROWS = [
    {"text": "Freshwater withdrawal fell by 18% to 305,000 cubic metres.", "topics": ["water"]},
    {"text": "The river beside the mill runs low in summer.", "topics": ["water"]},
    {"text": "Our lost-time injury rate fell to 2.6.", "topics": ["safety"]},
    {"text": "Revenue rose by 4% to 412 million euros.", "topics": []},
]


def pairs(report):
    return {(one.unit.id, one.topic) for one in report.findings()}


def test_the_sum_decides_whether_a_unit_is_flagged_and_its_best_topic_comes_along():
    scores = np.array([[0.02, 0.03, 0.025], [0.05, 0, 0], [0.9, 0.04, 0.01], [0.03, 0.03, 0.03]])
    flags = Point(mode="recall", threshold=0.04, unit_threshold=0.07).flagged(scores)
    assert flags.astype(int).tolist() == [[0, 1, 0], [0, 0, 0], [1, 1, 0], [1, 0, 0]]


@pytest.mark.parametrize(
    ("typed", "mode"), [(" Recall", "recall"), ("F8", "f8"), ("0,050", "0.05")]
)
def test_a_mode_is_read_as_people_type_it(typed, mode):
    assert checked_mode(typed) == mode


@pytest.mark.parametrize("typed", ["high", "f11", "0", "8", "nan", ""])
def test_an_unknown_mode_is_wrong_usage(command, jsonl, typed):
    outcome = command("analyse", jsonl(ROWS), "--model", "lexical", "--mode", typed)
    assert (outcome.code, outcome.out) == (2, "")
    assert "Use balanced, recall" in outcome.err


def test_recall_mode_only_adds(fictional_pdf, fictional_report, default_model):
    generous = esglean.analyse(fictional_pdf, model=default_model, mode="recall")
    assert (fictional_report.mode, generous.mode) == ("balanced", "recall")
    assert pairs(fictional_report) < pairs(generous)
    sure = tuple(one for one in generous.initiatives if not one.doubtful)
    assert sure == fictional_report.initiatives != generous.initiatives
    units = [unit for one in generous.initiatives for unit in one.units]
    assert units == sorted(set(units))


def test_every_output_names_the_mode(command, jsonl):
    def run(format):
        options = "--model", "lexical", "--mode", "recall", "--format", format
        return command("analyse", jsonl(ROWS), *options).out

    assert json.loads(run("json"))["reports"][0]["mode"] == "recall"
    assert {row["mode"] for row in csv.DictReader(io.StringIO(run("csv")))} == {"recall"}
    assert "mode recall" in run("table")
    assert "mode recall" in run("html")


def test_evaluate_follows_the_mode(command, jsonl):
    path = jsonl(ROWS)
    strict, generous = (
        esglean.evaluate(path, model="lexical", mode=one) for one in (0.999, "recall")
    )
    assert strict.any_topic.recall.value < generous.any_topic.recall.value == 1
    assert generous.any_topic.support == 3
    assert generous.precision_at_high_recall == strict.precision_at_high_recall
    assert generous.precision_at_high_recall.keys() == {"water", "safety"}
    shown = command("evaluate", path, "--model", "lexical", "--mode", "recall").out
    assert all(part in shown for part in ("mode recall", "any topic", "recall reaches 0.98"))


def test_an_older_card_loads_and_says_what_it_lacks(command, jsonl, tmp_path):
    folder = shutil.copytree(esglean.describe_model("lexical").folder, tmp_path / "old")
    card = json.loads((folder / "card.json").read_text())
    del card["points"]
    (folder / "card.json").write_text(json.dumps(card))
    assert esglean.analyse(jsonl(ROWS), model=folder, mode=0.05).findings()
    refusal = command("analyse", jsonl(ROWS), "--model", folder, "--mode", "recall")
    assert refusal.code == 2
    assert "no point for the mode 'recall'" in refusal.err


@pytest.mark.parametrize(
    "name", [one.card.name for one in esglean.list_models() if one.card.topics]
)
def test_each_shipped_card_has_its_table(name):
    points = {one.mode: one for one in esglean.tradeoff(model=name).points}
    assert tuple(points) == NAMED_MODES
    assert points["balanced"].recall < points["f2"].recall < points["f10"].recall
    assert points["recall"].recall > 0.9


def test_a_threshold_from_a_labelled_files_table_gives_its_row(command, jsonl):
    path = jsonl(ROWS)
    rows = json.loads(command("tradeoff", path, "--model", "lexical", "--format", "json").out)
    row = next(one for one in rows["points"] if one["beta"] == 8)
    micro = esglean.evaluate(path, model="lexical", mode=row["mode"]).micro
    wanted = pytest.approx((row["precision"], row["recall"]), abs=1e-4)
    assert (micro.precision.value, micro.recall.value) == wanted


def test_the_chart_and_the_table_are_written(command, jsonl, tmp_path):
    path = jsonl(ROWS, "<b>&.jsonl")
    for name in ("a.svg", "a.html", "a.csv"):
        assert command("tradeoff", path, "--model", "lexical", "-o", tmp_path / name).code == 0
    assert len(etree.parse(tmp_path / "a.svg").xpath("//@data-mode")) == 11
    assert "<b>" not in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert len((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()) == 12
    assert command("tradeoff", path, "-o", path, "--format", "json").code == 2
    assert "Label some" in command("tradeoff", jsonl(ROWS[3:]), "--model", "lexical").err
