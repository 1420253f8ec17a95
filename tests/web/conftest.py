import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from esglean.web.access import Access
from esglean.web.app import create_app
from esglean.web.background import Background
from esglean.web.server import running
from esglean.workspace.facade import Workspace
from tests.web.library import REPORTS, write_report

TOKEN = "a-token-for-the-tests"
PORT = 8347  # only a name: the test client opens no socket
_PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def built_workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    with Workspace(folder / "workspace", create=True, model="lexical") as workspace:
        for name, (company, year, sector, pages) in REPORTS.items():
            path = write_report(folder / name, pages)
            workspace.receive(path, company=company, year=year, sector=sector)
        workspace.update(workers=1)
    return folder / "workspace"


@pytest.fixture
def workspace(built_workspace, tmp_path):
    with Workspace(shutil.copytree(built_workspace, tmp_path / "workspace")) as copy:
        yield copy


@pytest.fixture
def app(workspace):
    """Its background work is never started."""
    return create_app(workspace, Access(TOKEN, PORT), Background(workspace), "analyst")


@pytest.fixture
def client(app):
    return TestClient(app, f"http://127.0.0.1:{PORT}", headers={"Authorization": f"Bearer {TOKEN}"})


@pytest.fixture
def site(workspace):
    with running(workspace, port=0, reviewer="analyst") as live:
        yield live


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the PATH")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, site):
    """Each page is in a browser of its own. Any error in its console fails the test."""
    contexts, surprises = [], []

    def note(message):
        # A refusal is an answer that the page shows, but the browser logs it too.
        is_refusal = "Failed to load" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and (not is_refusal or "status of 500" in message.text):
            surprises.append(message.text)

    def open_one(reviewer=None):
        context = browser.new_context(base_url=site.url, viewport={"width": 1440, "height": 900})
        contexts.append(context)
        context.request.get(site.address, max_redirects=0)
        if reviewer:
            own = {"Origin": site.url}
            assert context.request.put("/api/reviewer", data={"name": reviewer}, headers=own).ok
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", surprises.append)
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert surprises == []


@pytest.fixture
def page(new_page):
    return new_page()
