import json
import shutil

import pytest

from esglean import UsageError, Workspace, WorkspaceError
from tests.audited import ACCEPTED, REJECTED, WATER, build, labelled_rows, review


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("auditing"))


@pytest.fixture
def library(built, tmp_path):
    with Workspace(shutil.copytree(built, tmp_path / "workspace")) as workspace:
        yield workspace


def doubted(workspace, **scope):
    return {item.passage.unit.text: item for item in workspace.queue(show="doubted", **scope)}


def answer(workspace, text, given):
    return workspace.decide(doubted(workspace)[text].passage.id, "water", given, reviewer="analyst")


def test_slips_are_found_and_queued(library):
    review(library)
    assert doubted(library) == {}
    audit = library.audit()
    assert {(one.text, one.given, one.company, one.page) for one in audit.doubts} == {
        (REJECTED, False, "Alder", 4),
        (ACCEPTED, True, "Birch", 10),
    }
    assert (audit.queued, audit.noise["water"].yes, library.doubt_count()) == (2, 32, 2)
    assert list(doubted(library)) == [one.text for one in audit.doubts]
    assert "other companies" in doubted(library)[REJECTED].doubt.reason
    assert list(doubted(library, company="Birch")) == [ACCEPTED]
    assert doubted(library, topics="ghg") == {}
    library.remove("Birch.jsonl")
    assert list(doubted(library)) == [REJECTED]


def test_an_answered_doubt_is_not_asked_again_unless_the_answer_is_undone(library):
    review(library)
    library.audit()
    answer(library, REJECTED, "skip")
    answer(library, REJECTED, "accept")
    answer(library, ACCEPTED, "accept")
    assert doubted(library) == {}
    library.undo(reviewer="analyst")
    assert list(doubted(library)) == [ACCEPTED]
    answer(library, ACCEPTED, "accept")
    library.reread("Birch.jsonl")
    library.update()
    assert library.audit().doubts == ()


def test_one_company_is_held_out_by_page(library):
    review(library)
    for name in ("Birch", "Cedar", "Damson"):
        library.remove(f"{name}.jsonl")
    audit = library.audit()
    assert ([one.text for one in audit.doubts], "other pages" in audit.method) == ([REJECTED], True)


def test_it_says_when_there_is_nothing_to_audit(library):
    for _ in range(2):
        with pytest.raises(UsageError, match="both accepted and rejected"):
            library.audit()
        library.decide(library.queue("water")[0].passage.id, "water", "accept")


def test_retraining_leaves_out_the_doubted_but_not_the_confirmed(library, command):
    review(library)
    model = json.loads(
        command("retrain", "-w", library.folder, "--drop-doubted", "--format", "json").out
    )
    assert model["models"][0]["training"]["decisions"] == 62
    assert "Left out as doubted: 2." in model["models"][0]["outcome"]
    answer(library, ACCEPTED, "accept")
    assert library.retrain(drop_doubted=True).training["decisions"] == 63
    assert library.retrain().training["decisions"] == 64


def test_a_file_s_doubts_reach_the_queue(library, jsonl, command):
    stranger = {"report": "Elm", "page": 1, "text": WATER[1].format("offices", 9), "topics": []}
    rows = [row | {"text": row["text"].replace(" ", "  ")} for row in labelled_rows()]
    path = jsonl([*rows, stranger])
    said = command("audit", path, "-w", library.folder).err
    assert "Queued 2 doubts" in said
    assert "Not found in the library: 1." in said
    assert {text: (one.doubt.given, one.doubt.file) for text, one in doubted(library).items()} == {
        REJECTED: (False, "units.jsonl"),
        ACCEPTED: (True, "units.jsonl"),
    }
    answer(library, ACCEPTED, "accept")
    assert library.audit(path).queued == 1
    assert list(doubted(library)) == [REJECTED]
    for passage in library.report(3).passages:
        library.decide(passage.id, "water", "accept" if passage.unit.page <= 8 else "reject")
    assert library.audit().doubts == ()
    assert list(doubted(library)) == [REJECTED]


def test_the_environment_s_workspace_gets_no_file_s_doubts(library, jsonl, command, monkeypatch):
    monkeypatch.setenv("ESGLEAN_WORKSPACE", str(library.folder))
    assert command("audit", jsonl(labelled_rows())).code == 0
    assert doubted(library) == {}
    review(library)
    assert "add water" in command("audit").out
    assert command("audit", "--model", "lexical").code == 2
    assert command("audit", "-o", library.folder / "doubts.json").code == 2


@pytest.mark.parametrize(("text", "cure"), [("{", "Delete it"), ('{"format": 2}', "Upgrade")])
def test_a_damaged_or_newer_list_of_doubts_is_named(library, text, cure):
    (library.folder / "doubts.json").write_text(text)
    with pytest.raises(WorkspaceError, match=cure):
        doubted(library)
