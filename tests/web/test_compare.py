"""What the dashboard asks of the server."""

import json
import re
import shutil

import pytest

from esglean import Workspace, compare
from tests.peers import build_peers


@pytest.fixture(scope="module")
def built_peers(tmp_path_factory):
    return build_peers(tmp_path_factory.mktemp("compare") / "workspace")


@pytest.fixture
def workspace(built_peers, tmp_path):
    with Workspace(shutil.copytree(built_peers, tmp_path / "workspace")) as copy:
        yield copy


def shown(client, **query):
    page = client.get("/compare", params=query).text
    return json.loads(re.search(r'id="comparison">(.*?)</script>', page)[1])


def test_the_page_has_the_formula_and_follows_the_year_and_the_peers(client):
    page = client.get("/compare").text
    assert "risk = 50 × shortfall + 50 × talk" in page
    assert "disclosure, not conduct" in page
    earlier = shown(client, year=2023)
    assert [row["company"] for row in earlier["rows"]] == [
        "Alder Mills",
        "Birch Mills",
        "Granite Bank",
    ]
    assert ["Fir Mills", "It has no report of 2023."] in earlier["left_out"]
    assert {row["peer_count"] for row in shown(client)["rows"]} == {1, 5}
    assert {row["peer_count"] for row in shown(client, peers="all")["rows"]} == {7}


def test_a_wrong_choice_is_explained(client):
    answer = client.get("/compare?year=1999")
    assert (answer.status_code, "Its years are: 2024, 2023" in answer.text) == (400, True)
    query = {"company": "Alder Mills", "year": 2024, "topic": "water", "limit": 1}
    for wrong, cause in [({"topic": "wter"}, "Did you mean"), ({"year": [1, 2]}, "one year")]:
        assert cause in client.get("/api/compare/passages", params=query | wrong).json()["error"]
    assert client.get("/api/compare/series?metric=none").status_code == 400
    assert client.get("/api/compare/export/exe").status_code == 400


def test_passages_are_those_of_each_year_and_follow_decisions(client, workspace):
    def asked():
        query = {"company": ["Alder Mills"] * 2 + ["Nobody"], "year": [2023, 2024, 2024]}
        answer = client.get("/api/compare/passages", params=query | {"topic": "water", "limit": 3})
        return answer.json()

    before, now, nobody = asked()
    assert [(one["total"], len(one["best"])) for one in asked()] == [(2, 2), (4, 3), (0, 0)]
    assert {one["source"] for one in before["best"]} == {"alder-2023.jsonl"}
    workspace.decide(now["best"][0]["id"], "water", "reject")
    workspace.decide(now["best"][2]["id"], "water", "accept")
    after = asked()[1]
    assert (after["total"], after["best"][0]) == (3, now["best"][2] | {"accepted": True})
    assert nobody["best"] == []


def test_the_table_to_fill_in_is_accepted_and_a_bad_one_replaces_nothing(client, workspace):
    def upload(name, content):
        return client.post("/api/uploads/materiality", params={"name": name}, content=content)

    template = client.get("/api/compare/materiality.csv").content
    kept = upload("mine.csv", template.replace(b"Water,1", b"Water,70"))
    assert kept.json() == {"name": "mine.csv", "warnings": []}
    refused = upload("bad.csv", b"topic,weight\nwater,much too much\n")
    assert refused.status_code == 400
    assert re.match(r"bad\.csv: .*much too much", refused.json()["error"])
    assert shown(client)["materiality"] == "mine.csv"
    assert compare(workspace).rows[0].topics["water"].weight == pytest.approx(0.7)
    client.delete("/api/compare/materiality")
    assert shown(client)["materiality"] is None
