import shutil

import pytest
from playwright.sync_api import expect

from esglean import Workspace
from tests.audited import build, review


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    with Workspace(build(tmp_path_factory.mktemp("audit"))) as workspace:
        review(workspace)
    return workspace.folder


@pytest.fixture
def workspace(reviewed, tmp_path):
    with Workspace(shutil.copytree(reviewed, tmp_path / "workspace")) as copy:
        yield copy


def test_an_audit_is_started_and_answered_by_keyboard(page, workspace):
    page.goto("/review")
    link = page.locator("#audit a")
    expect(link).to_contain_text("0 doubted")
    page.keyboard.press("d")
    expect(link).to_contain_text("2 doubted")
    link.click()
    for item in workspace.queue(show="doubted"):
        expect(page.locator("#words")).to_have_text(item.passage.unit.text)
        earlier = "accepted" if item.doubt.given else "rejected"
        expect(page.locator("#doubt")).to_contain_text(f"{earlier} earlier. {item.doubt.reason}")
        page.keyboard.press("a")  # confirms one, and changes the other
    expect(page.locator("#ending h2")).to_have_text("No doubted decisions are waiting")
    expect(page.locator("#saving")).to_have_text("Saved")
    page.get_by_role("button", name="Audit the decisions").click()
    expect(page.locator("#work")).to_contain_text("Doubted 0 of 64")


def test_retraining_can_leave_the_doubted_out(page):
    page.goto("/models")
    page.check("#prune")
    page.click("#retrain")
    expect(page.locator("#outcome")).to_contain_text("Left out as doubted: 2.")
