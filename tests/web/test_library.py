import tempfile

import pytest

from tests.web.library import MARKUP

TEXT = "We halved our water use. We planted ten thousand trees."


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


def upload(client, content=TEXT, **query):
    return client.post("/api/uploads/reports", params={"name": "a.txt"} | query, content=content)


def test_an_upload_is_kept_and_left_to_the_background(client, workspace, scratch):
    (added,) = upload(client, name="../up/年报.txt", company=" Elm  Mining", year="FY23").json()
    entry = workspace.entry(added["report"]["id"])
    assert added["is_new"]
    assert (entry.name, entry.company, entry.year) == ("年报.txt", "Elm Mining", 2023)
    assert (entry.state, entry.file.read_text()) == ("waiting", TEXT)
    assert client.get("/api/status").json()["waiting"] == ["update"]
    assert list(scratch.iterdir()) == []


def test_a_known_file_is_not_added_again(client, workspace):
    (added,) = upload(client, workspace.entry(1).file.read_bytes(), name="copy.pdf").json()
    assert (added["is_new"], added["report"]["name"]) == (False, "alder-2024.pdf")
    assert len(workspace.reports()) == 4


@pytest.mark.parametrize(
    ("content", "query", "words"),
    [(TEXT, {"year": "soon"}, 'The year "soon"'), ("{", {"name": "units.jsonl"}, "units.jsonl: ")],
)
def test_a_refused_upload_leaves_nothing(client, workspace, scratch, content, query, words):
    answer = upload(client, content, **query)
    assert answer.status_code == 400
    assert answer.json()["error"].startswith(words)
    assert len(workspace.reports()) == 4
    assert list(scratch.iterdir()) == []


def test_a_correction_changes_only_what_it_names(client):
    row = client.patch("/api/library/1", json={"year": "2022/23", "sector": ""}).json()
    assert (row["company"], row["year"], row["sector"]) == ("Alder Paper", 2023, None)


@pytest.mark.parametrize(
    ("report", "body", "words"),
    [
        (99, "{}", "no report '99'"),
        (10**30, "{}", "no report"),
        (1, '{"year": 1066}', "out of range"),
        (1, '{"name": "x"}', "name: extra inputs"),
        (1, "{", "not valid"),
    ],
)
def test_a_bad_correction_says_why(client, report, body, words):
    as_json = {"Content-Type": "application/json"}
    answer = client.patch(f"/api/library/{report}", content=body, headers=as_json)
    assert answer.status_code == 400
    assert words in answer.json()["error"]


def test_a_name_cannot_end_the_data_in_the_page(client, workspace):
    workspace.edit(1, company=f"</script>{MARKUP}")
    assert "<img src=x" not in client.get("/").text
