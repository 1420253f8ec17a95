import json
import shutil
from dataclasses import replace
from itertools import product

import pytest

import esglean
from esglean import TopicDefinition, UsageError, Workspace
from esglean.models.card import read_card, write_card

SITES = ["mills", "plants", "offices", "sites"]
USE = [
    "Water withdrawal at our {} fell by {}%.",
    "We cut freshwater consumption at our {} by {}%.",
]
EFFLUENT = [
    "Our {} discharged {}% less wastewater effluent into rivers.",
    "Wastewater discharge from our {} met {}% of water quality permits.",
]
OTHER = ["Revenue of our {} rose by {}%.", "Carbon emissions of our {} fell by {}%."]
COMPANIES = ["Alder", "Birch", "Cedar", "Damson"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("retraining")
    with Workspace(folder / "workspace", create=True, model="lexical") as workspace:
        for number, company in enumerate(COMPANIES, start=11):
            texts = [
                one.format(site, number) for one, site in product(USE + EFFLUENT + OTHER, SITES)
            ]
            rows = [json.dumps({"page": n, "text": text}) for n, text in enumerate(texts, start=1)]
            (folder / f"{company}.jsonl").write_text("\n".join(rows))
            workspace.add(folder / f"{company}.jsonl", company=company, year=2025)
    return folder


@pytest.fixture
def library(built, tmp_path):
    with Workspace(shutil.copytree(built / "workspace", tmp_path / "workspace")) as workspace:
        yield workspace


def review(workspace, *reports, wants_effluent=False):
    """As an analyst for whom water is about its use or, with `wants_effluent`, its discharge."""
    for report in reports:
        for passage in workspace.report(report).passages[:16]:
            is_wanted = ("discharge" in passage.unit.text) == wants_effluent
            workspace.decide(passage.id, "water", "accept" if is_wanted else "reject")


def scores(workspace, topic="water"):
    """Those of Damson, which nobody reviews."""
    return [passage.unit.scores[topic] for passage in workspace.report(4).passages]


def flagged(workspace):
    least = workspace.recall().topics["water"].threshold
    passages = (one for entry in workspace.reports() for one in workspace.report(entry.id).passages)
    return {one.id for one in passages if one.unit.scores["water"] >= least}


def test_a_disagreement_is_learnt_and_can_be_rolled_back(library):
    water, ghg = scores(library), scores(library, "ghg")
    before = flagged(library)
    review(library, 1, 2, 3)
    new = library.retrain(reviewer="analyst")
    assert (new.version, new.active, new.reviewer) == (2, True, "analyst")
    assert new.outcome.startswith("Better on 48 decisions held out by company. With fewer than 100")
    after = flagged(library)
    added, gone = len(after - before), len(before - after)
    assert gone
    assert new.outcome.endswith(f"findings in the library: {added} new, and {gone} gone.")
    assert library.models()[-1] == new
    assert new.training["new"]["log_loss"] < new.training["old"]["log_loss"] / 2
    assert (new.training["topics"], new.training["companies"]) == ({"water": 48}, 3)
    assert min(water[12:16]) > 0.9
    assert min(scores(library)[:8]) > 0.8
    assert max(scores(library)[8:]) < 0.2
    assert scores(library, "ghg") == ghg

    assert library.retrain().outcome.startswith("Nothing to do")
    assert len(library.models()) == 2
    assert library.rollback().version == 1
    assert scores(library) == water


def test_analyse_gives_what_the_workspace_gives(library, built, tmp_path):
    review(library, 1, 2)
    for report in (1, 2, 3):
        for passage in library.report(report).passages[:8]:
            library.decide_kind(passage.id, "target")
    new = library.retrain()
    assert new.training["new"]["kind_accuracy"] > new.training["old"]["kind_accuracy"]
    moved = shutil.copytree(new.folder, tmp_path / "moved")
    analysed = esglean.analyse(built / "Damson.jsonl", model=moved)
    assert analysed.model == "lexical-retrained"
    assert analysed.units[0].kind == "target"
    for unit, passage in zip(analysed.units, library.report(4).passages, strict=True):
        assert unit.scores == pytest.approx(passage.unit.scores, abs=1.1e-4)
        assert (unit.kind, set(unit.topics)) == (passage.unit.kind, set(passage.unit.topics))


def test_a_worse_model_is_recorded_but_not_used(library):
    water = scores(library)
    review(library, 1)
    review(library, 2, wants_effluent=True)
    new = library.retrain()
    assert (new.active, new.folder) == (False, None)
    assert new.outcome.startswith("Worse on 32 decisions held out by company: ")
    assert scores(library) == water


def test_one_company_cannot_be_checked_but_can_be_chosen(library):
    review(library, 1)
    new = library.retrain()
    assert not new.active
    assert "another company" in new.outcome
    assert new.training["unchecked"] == ["water"]
    library.rollback(new.version)
    assert max(scores(library)[8:16]) < 0.5


def test_the_old_head_is_judged_without_what_it_saw(library):
    review(library, 1, 2)
    first = library.retrain()
    review(library, 1)  # the same answers again, as new decisions
    second = library.retrain()
    assert second.training["against"] == first.version
    assert second.training["old"] == second.training["new"] == first.training["new"]
    assert second.active


def test_only_standing_answers_of_present_reports_teach(library):
    passages = library.report(1).passages
    library.decide(passages[0].id, "water", "skip")
    library.decide(passages[1].id, "water", "reject")
    library.undo()
    library.decide_initiative([passages[2].id], sdgs=[6])
    review(library, 2)
    library.remove(2)
    with pytest.raises(UsageError, match="no decisions on built-in topics or on kinds"):
        library.retrain()


def test_another_encoder_gets_a_head_of_its_own(library, tmp_path):
    review(library, 1, 2)
    first = library.retrain()
    other = shutil.copytree(esglean.describe_model("lexical").folder, tmp_path / "other")
    card = read_card(other)
    calibration = replace(card.calibration, offsets=[x + 1 for x in card.calibration.offsets])
    write_card(replace(card, name="other", calibration=calibration), other)
    second = library.use_model(other)
    assert (second.name, second.active) == ("other-retrained", True)
    assert second.encoder != first.encoder
    assert max(scores(library)[8:16]) < 0.3


def test_lost_vectors_are_encoded_again(library):
    review(library, 1, 2)
    shutil.rmtree(library.folder / "cache")
    assert library.retrain().active
    assert max(scores(library)[8:16]) < 0.3


def test_the_command_retrains_lists_and_goes_back(library, command):
    def retrain(*options):
        return command("retrain", "-w", library.folder, *options)

    assert retrain().code == retrain("--history", "--rollback").code == 2
    review(library, 1, 2)
    done = retrain()
    assert done.code == 0
    assert "Model 2 learnt from 32 decisions on 2 companies." in done.out
    assert f"--model`: {library.folder / 'models' / '2'}" in done.out
    assert "In use: model 1, lexical." in retrain("--rollback").out
    assert json.loads(retrain("--use", 2, "--format", "json").out)["models"][0]["active"]
    assert "in use  Better on 32" in retrain("--history").out.splitlines()[2]
    assert "There is no model 9" in retrain("--use", 9).err
    assert "Model 3 learnt from 32" in retrain("--model", "lexical").out


def test_the_command_says_that_own_topics_learn_by_themselves(library, command):
    review(library, 1, 2)
    library.add_topics([TopicDefinition(name="Rivers", description="Water in rivers.")])
    library.decide(library.report(1).passages[0].id, "rivers", "accept")
    out = command("retrain", "-w", library.folder).out
    assert "learnt from 32 decisions" in out
    assert "They learn by themselves: Rivers from 1 decision." in out
