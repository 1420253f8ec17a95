import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.testclient import TestClient

from esglean.errors import UsageError
from esglean.web import limits, pages
from esglean.web.access import Access, checked_hosts, chosen_token
from esglean.workspace.facade import Workspace
from tests.web.conftest import PORT, TOKEN
from tests.web.library import MARKUP

URL = f"http://127.0.0.1:{PORT}"


@pytest.fixture
def stranger(app):
    return TestClient(app, URL, follow_redirects=False)


@pytest.fixture
def visitor(stranger):
    """As a browser: it has the cookie, and no Bearer header."""
    stranger.get(f"/?token={TOKEN}")
    return stranger


def test_every_route_needs_the_token(stranger):
    routes = [route for router in pages.routers() for route in router.routes]
    calls = [
        (method, route.path.replace("{", "").replace("}", ""))
        for route in routes
        for method in route.methods
    ]
    assert ("DELETE", "/api/library/report") in calls
    for method, path in [*calls, ("GET", "/static/shell.js"), ("GET", "/nowhere")]:
        for headers in ({}, {"Authorization": f"Bearer {TOKEN[:-1]}"}):
            answer = stranger.request(method, path, headers=headers | {"Origin": URL})
            assert answer.status_code == 401, path
            assert "Alder" not in answer.text


def test_the_token_becomes_a_cookie_and_leaves_the_address(stranger):
    answer = stranger.get(f"/search?q=net+zero&token={TOKEN}")
    assert (answer.status_code, answer.headers["location"]) == (303, "/search?q=net+zero")
    cookie = f"esglean-token-{PORT}={TOKEN}; HttpOnly; Path=/; SameSite=lax"
    assert answer.headers["set-cookie"] == cookie
    assert "Alder Paper" in stranger.get("/search?q=net+zero").text


def test_the_exchange_never_leads_to_another_site(stranger):
    answer = stranger.get(f"{URL}//other.invalid/%5Cx?token={TOKEN}")
    assert answer.headers["location"] == "/other.invalid/%5Cx"


@pytest.mark.parametrize(
    ("query", "cause"), [("", "needs its token"), ("?token=é", "wrong or out of date")]
)
def test_without_the_token_a_page_says_what_to_do(stranger, query, cause):
    answer = stranger.get(f"/{query}")
    assert cause in answer.text
    assert "<code>esglean serve</code>" in answer.text
    assert "set-cookie" not in answer.headers


def test_a_foreign_host_is_refused_even_with_the_token(client):
    answer = client.get("/api/library", headers={"Host": f"other.invalid:{PORT}"})
    assert answer.status_code == 403
    assert "--allow-host" in answer.json()["error"]


@pytest.mark.parametrize(
    ("host", "at_home", "widely"),
    [
        ("localhost:9000", True, True),
        ("127.0.0.2", True, True),
        ("[::1]:8347", True, True),
        ("Desk.Invalid.:8347", True, True),
        ("192.0.2.7:8347", False, True),
        ("127.0.0.1.other.invalid", False, False),
        ("localhost@other.invalid", False, False),
        ("localhost:1/x", False, False),
        ("", False, False),
    ],
)
def test_which_hosts_count(host, at_home, widely):
    names = checked_hosts(["desk.invalid"])
    assert Access(TOKEN, PORT, names).is_host(host) == at_home
    assert Access(TOKEN, PORT, names, widely=True).is_host(host) == widely


@given(st.text())
def test_no_other_text_is_the_token(text):
    assert not Access(TOKEN, PORT).is_token(text)


def test_tokens_are_random_unless_one_is_set(monkeypatch):
    monkeypatch.delenv("ESGLEAN_TOKEN", raising=False)
    assert chosen_token() != chosen_token()
    monkeypatch.setenv("ESGLEAN_TOKEN", TOKEN)
    assert chosen_token() == TOKEN
    monkeypatch.setenv("ESGLEAN_TOKEN", "short")
    with pytest.raises(UsageError, match="ESGLEAN_TOKEN must have 16"):
        chosen_token()


def test_a_change_must_come_from_the_app(visitor, workspace):
    for origin in (None, "null", "http://other.invalid", f"http://127.0.0.1:{PORT + 1}"):
        headers = {"Origin": origin} if origin else {}
        assert visitor.delete("/api/library/1", headers=headers).status_code == 403
    assert len(workspace.reports()) == 4
    assert visitor.delete("/api/library/1", headers={"Origin": URL}).status_code == 200
    assert len(workspace.reports()) == 3


def test_every_answer_carries_the_policy(client, stranger):
    paths = ("/", "/api/status", "/static/shell.js", "/nowhere")
    for answer in (*map(client.get, paths), stranger.get("/")):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none';")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["referrer-policy"] == "same-origin"


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/docs", 404, "nothing at this address"),
        ("/openapi.json", 404, "nothing at this address"),
        ("/static/%2e%2e/app.py", 404, "nothing at this address"),
        ("/search?q=water&page=x", 400, "page: input should be a valid integer"),
        ("/api/export/everything", 400, "choice: input should be"),
    ],
)
def test_a_bad_address_gets_a_message(client, path, status, words):
    for accepted, kind in (("text/html", "text/html"), ("application/json", "application/json")):
        answer = client.get(path, headers={"Accept": accepted})
        assert answer.status_code == status
        assert answer.headers["content-type"].startswith(kind)
        assert words in answer.text


def test_a_bug_shows_no_traceback(app, client, monkeypatch):
    monkeypatch.setattr(Workspace, "reports", lambda _: 1 / 0)
    patient = TestClient(app, URL, headers=client.headers, raise_server_exceptions=False)
    answer = patient.get("/")
    assert answer.status_code == 500
    assert "report it as a bug" in answer.text
    assert "ZeroDivision" not in answer.text
    assert "content-security-policy" in answer.headers


@pytest.mark.parametrize("body", [b"x" * 3000, iter([b"x" * 1000] * 3)], ids=["stated", "chunked"])
def test_a_large_upload_is_refused(client, workspace, monkeypatch, body):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 2048)
    answer = client.post("/api/uploads/reports?name=big.txt", content=body)
    assert answer.status_code == 413
    assert "the limit for an upload" in answer.json()["error"]
    assert len(workspace.reports()) == 4


def test_a_stated_length_is_enough_for_a_refusal(client):
    stated = {"Content-Length": str(limits.MAX_UPLOAD_BYTES + 1)}
    answer = client.post("/api/uploads/reports?name=big.txt", content=b"x", headers=stated)
    assert "larger than 512 MB" in answer.json()["error"]


def test_other_bodies_have_a_small_limit(client):
    parts = [b'{"company": "', b"x" * limits.MAX_BODY_BYTES, b'"}']
    for body in (b"".join(parts), iter(parts)):
        answer = client.patch("/api/library/1", content=body)
        assert answer.status_code == 413
        assert "larger than 1 MB" in answer.json()["error"]


def test_each_browser_has_its_reviewer_whose_name_stays_text(visitor, client):
    name = f"审核员\r\nX-Extra: 1; {MARKUP}"
    answer = visitor.put("/api/reviewer", json={"name": name}, headers={"Origin": URL})
    assert answer.json() == {"name": f"审核员 X-Extra: 1; {MARKUP}"}
    assert "x-extra" not in answer.headers
    assert "<b>审核员 X-Extra: 1; &lt;img src=x" in visitor.get("/search").text
    assert "<b>analyst</b>" in client.get("/search").text
    assert client.put("/api/reviewer", json={"name": " "}).status_code == 400
