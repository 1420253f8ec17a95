import json
import shutil

import pytest

from esglean import Workspace
from esglean.taxonomy import Topic
from esglean.workspace.topics import adopt_topics


@pytest.fixture(scope="session")
def built_review(built_workspace, tmp_path_factory):
    folder = shutil.copytree(built_workspace, tmp_path_factory.mktemp("review") / "workspace")
    with Workspace(folder) as workspace:
        review(workspace)
    return folder


@pytest.fixture
def reviewed(built_review, tmp_path):
    """A workspace with one decision of every sort."""
    with Workspace(shutil.copytree(built_review, tmp_path / "reviewed")) as opened:
        yield opened


def review(workspace):
    passages = workspace.report(1).passages + workspace.report(3).passages
    fresh, loop, revenue, scope, french = (
        next(one.id for one in passages if one.unit.text.startswith(start))
        for start in ("Fresh", "We built", "Revenue", "Scope 1", "Les é")
    )
    with workspace._store.writing() as db:
        adopt_topics(db, [Topic("money", "Own", "Money", "Sales and dividends")])
    first, second = {"reviewer": "analyst"}, {"reviewer": "second-analyst"}
    workspace.decide(fresh, "water", "accept", note="=see\nthe table", **first)
    workspace.decide(loop, "water", "accept", **first)
    workspace.decide(loop, "water", "reject", note="Équipement 水", **second)
    workspace.decide(revenue, "waste", "accept", **first)
    workspace.decide(revenue, "money", "accept", **first)
    workspace.decide(scope, "water", "skip", **first)
    workspace.decide(scope, "water", "accept", note="a slip", **first)
    workspace.undo(**first)
    workspace.decide(french, "water", "reject", **second)
    workspace.decide(fresh, "water", "note", note="agreed", **second)
    workspace.decide_kind(fresh, "action", **first)
    workspace.decide_initiative([fresh, loop], sdgs=[6, 12], **first)
    workspace.decide_initiative([revenue], "reject", **first)


@pytest.fixture
def exported(tmp_path):
    """An export's records."""

    def export(workspace, what="findings", **filters):
        path = tmp_path / f"{what}.{'json' if what == 'label-studio' else 'jsonl'}"
        workspace.export(path, what=what, **filters)
        text = path.read_text(encoding="utf-8")
        is_list = path.suffix == ".json"
        return json.loads(text) if is_list else list(map(json.loads, text.splitlines()))

    return export
