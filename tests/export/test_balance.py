import json
import re

from esglean.report import Balance
from tests.export.samples import sample, with_every_unit, written


def test_each_finding_counts_once_under_its_kind():
    assert sample().balance() == {
        "water": Balance(action=1, figure=1, target=1),
        "waste": Balance(figure=1),
        "safety": Balance(action=1),
    }


def test_json_gives_the_balance_of_the_chosen_topics(tmp_path):
    (report,) = json.loads(written(sample(), tmp_path / "a.json", topics="water"))["reports"]
    kinds = {"action": 1, "figure": 1, "target": 1, "statement": 0}
    assert report["balance"] == {"water": kinds | {"deeds": 2, "talk": 1, "deeds_share": 0.6667}}


def test_the_table_splits_each_bar_into_deeds_and_talk(tmp_path):
    assert re.search(r"water +3 +2 +1 +▇{16}░{8}\s", written(sample(), tmp_path / "a.txt"))


def test_a_model_without_kinds_has_no_balance_and_says_so(tmp_path):
    report = with_every_unit(sample(), kind=None)
    assert report.balance() == {}
    for name in ("a.txt", "a.html"):
        content = written(report, tmp_path / name)
        assert "The model gives no kinds" in content
        assert not re.search("Deeds|None", content)
