import json
import re
import unicodedata
from itertools import count
from xml.etree import ElementTree

import pytest

import esglean

TIME = "2031-02-03T04:05:06.700000Z"


def choice(name, *choices):
    return {
        "from_name": name,
        "to_name": "passage",
        "type": "choices",
        "value": {"choices": choices},
    }


def annotation(id, *results, **more):
    about = {"completed_by": 7, "lead_time": 4.2, "created_at": TIME, "updated_at": TIME}
    return {"id": id, "result": results} | about | more


def uploaded(tasks):
    """Label Studio numbers what it imports, and gives it a new author and time."""
    ids = count(1)
    for number, task in enumerate(tasks, start=1):
        task["id"] = number
        task["annotations"] = [
            annotation(next(ids), *one["result"], completed_by=1, lead_time=None)
            for one in task["annotations"]
        ]
    return tasks


def minimal(tasks):
    return [
        task["data"]
        | {"id": task["id"], "annotator": one["completed_by"], "annotation_id": one["id"]}
        | {key: one[key] for key in ("created_at", "updated_at", "lead_time")}
        | {result["from_name"]: next(iter(result["value"].values()))[0] for result in one["result"]}
        for task in tasks
        for one in reversed(task["annotations"])
        if not one.get("was_cancelled")
    ]


def task_on(tasks, start):
    return next(one for one in tasks if one["data"]["text"].startswith(start))


@pytest.fixture
def imported(tmp_path):
    def import_(workspace, tasks, **options):
        (tmp_path / "project.json").write_text(json.dumps(tasks, indent=2))
        return workspace.import_decisions(tmp_path / "project.json", **options)

    return import_


def test_tasks_fit_the_configuration(reviewed, exported, command):
    xml = command("export", "-w", reviewed.folder, "label-studio", "--format", "xml").out
    controls = {
        one.get("name"): {choice.get("value") for choice in one}
        for one in ElementTree.fromstring(xml).iter()
        if one.get("toName") == "passage"
    }
    tasks = exported(reviewed, "label-studio")
    for task in tasks:
        assert all(isinstance(task["data"][key], str) for key in re.findall(r"\$(\w+)", xml))
        for one in task["annotations"] + task["predictions"]:
            for result in one["result"]:
                assert set(result["value"].get("choices", ())) <= controls[result["from_name"]]
    disputed = task_on(tasks, "We built")
    assert disputed["data"]["before"].startswith("Freshwater")
    answers = disputed["predictions"] + disputed["annotations"]
    assert [one["result"][0]["value"]["choices"] for one in answers] == [["Yes"], ["Yes"], ["No"]]


@pytest.mark.parametrize("layout", [list, uploaded, lambda tasks: minimal(uploaded(tasks))])
def test_our_own_export_comes_back_as_it_was(reviewed, empty_workspace, exported, imported, layout):
    tasks = layout(exported(reviewed, "label-studio"))
    done = imported(reviewed, tasks)
    assert (done.format, done.new, done.known) == ("label-studio", 0, 7)
    assert imported(empty_workspace, tasks).new == 7
    assert set(empty_workspace.decisions()) < set(reviewed.decisions())


@pytest.mark.parametrize("layouts", [(list, minimal), (minimal, list)])
def test_annotations_become_decisions_once(reviewed, exported, imported, find, layouts):
    tasks = uploaded(exported(reviewed, "label-studio", topics="water"))
    note = {"from_name": "note", "type": "textarea", "value": {"text": ["a target"]}}
    target, loop = task_on(tasks, "By 2030"), task_on(tasks, "We built")
    target["annotations"] += [
        annotation(100, choice("answer", "No"), choice("kind", "target"), note),
        annotation(101, choice("answer", "Yes"), was_cancelled=True),
    ]
    loop["annotations"].append(annotation(102, *loop["annotations"][0]["result"]))  # a copy
    assert [imported(reviewed, layout(tasks)).new for layout in layouts] == [3, 0]

    passage = find(reviewed, "By 2030")
    ((topic, verdict),) = passage.verdicts.items()
    assert (topic, verdict.accepted, verdict.note) == ("water", False, "a target")
    assert (verdict.reviewer, verdict.made_at) == ("label-studio-7", TIME.replace("Z", "+00:00"))
    assert passage.kind_verdict.value == "target"
    assert not find(reviewed, "Water consumption").verdicts  # it has only a prediction

    edited = {
        "updated_at": "2031-03-01T00:00:00Z",
        "updated_by": {"id": 8, "email": "b@example.org"},
    }
    target["annotations"][0] |= {"result": [choice("answer", "Yes")]} | edited
    assert imported(reviewed, tasks).new == 1
    verdict = find(reviewed, "By 2030").verdicts["water"]
    assert (verdict.accepted, verdict.reviewer) == (True, "b@example.org")


def test_other_tasks_are_matched_by_their_text(workspace, imported, find):
    def task(id, text, *results, **data):
        return {"id": id, "data": {"text": text} | data, "annotations": [annotation(id, *results)]}

    tasks = [
        task(1, "we aim to reach net zero  emissions by 2050", choice("labels", "Energy", "Mood")),
        task(2, "公司的温室气体排放量下降了百分之五，用水量保持不变。", choice("water", "No")),
        task(3, "The dividend was raised to 1.20 euros a share.", choice("a", "no"), topic="waste"),
        task(4, "See the notes.", choice("labels", "water")),
        task(5, "Nobody wrote this.", choice("labels", "water")),
        task(6, "Water", choice("labels", "water"), company="Another Firm"),
    ]
    done = imported(workspace, tasks, reviewer="analyst")
    assert [(one.topic, one.answer, one.reviewer) for one in workspace.decisions()].count(
        ("energy", "accept", "analyst")
    ) == 1
    assert list(find(workspace, "We aim").verdicts) == ["energy"]
    assert not find(workspace, "公司").verdicts["water"].accepted
    assert not find(workspace, "The dividend").verdicts["waste"].accepted
    assert done.unmatched == (
        'task 4, "See the notes." (in 2 places)',
        'task 5, "Nobody wrote this." (not found)',
        'task 6, "Water" (not found)',
    )
    assert any("mean nothing here: Mood" in warning for warning in done.warnings)
    assert imported(workspace, tasks[0]).known == 1  # one task by itself


def test_faults(workspace, exported, imported):
    tasks = uploaded(exported(workspace, "label-studio"))
    assert "no decisions in it" in imported(workspace, tasks).warnings[0]
    tasks[0]["annotations"] = [
        annotation(n, choice("answer", "No"), completed_by=n) for n in (1, 2)
    ]
    tasks[1]["annotations"] = [annotation(3, choice("answer", "Yes", "No"))]
    with pytest.raises(esglean.InputError, match=r"line \d+: .*both Yes and No"):
        imported(workspace, tasks)
    assert not list(workspace.decisions())
    assert "2 annotators" in imported(workspace, tasks[:1], reviewer="analyst").warnings[0]
    assert {one.reviewer for one in workspace.decisions()} == {"label-studio-1", "label-studio-2"}


def test_parted_accents_make_no_second_decision(reviewed, exported, imported):
    task = uploaded(exported(reviewed, "label-studio"))[0]
    for form, new in (("NFC", 1), ("NFD", 0)):
        note = {"type": "textarea", "value": {"text": [unicodedata.normalize(form, "Vérifié")]}}
        task["annotations"] = [annotation(9, choice("answer", "Yes"), note)]
        assert imported(reviewed, [task]).new == new
