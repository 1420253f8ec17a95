import csv
import io
import json
from urllib.parse import unquote

from tests.export.samples import sheets_of


def test_findings_are_exported_with_their_review_state(client, workspace):
    (hit,) = workspace.search("cafe").hits
    workspace.decide(hit.passage.id, "tax", "accept", reviewer="analyst")
    answer = client.get("/api/export/findings.csv")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    (row,) = (row for row in rows if "accepted" in row.values())
    assert (row["topic"], row["text"]) == ("tax", hit.passage.unit.text)
    assert json.loads(unquote(answer.headers["esglean-outcome"]))["count"] == len(rows)
    assert "''workspace-findings-" in answer.headers["content-disposition"]


def test_a_faulty_import_names_the_users_file(client):
    answer = client.post("/api/uploads/decisions?name=mine.jsonl", content="{nonsense")
    assert answer.status_code == 400
    assert answer.json()["error"].startswith("mine.jsonl: ")
    assert "esglean-upload" not in answer.text


def test_the_workbook_is_offered(client):
    assert 'data-export="findings.xlsx"' in client.get("/").text
    sheets = sheets_of(io.BytesIO(client.get("/api/export/findings.xlsx").content))
    assert {row["Company"] for row in sheets["summary"]} >= {sheets["passages"][0]["Company"]}


def test_an_export_keeps_the_chosen_topics(client):
    assert {"id": "water", "name": "Water", "group": "Environment"} in client.get(
        "/api/export-topics"
    ).json()
    sheets = sheets_of(io.BytesIO(client.get("/api/export/findings.xlsx?topics=water,tax").content))
    assert {row["Key figure"] for row in sheets["summary"]} == {"Water withdrawal"}
    assert {row["Topic id"] for row in sheets["passages"]} <= {"water", "tax"}
    assert "Did you mean" in client.get("/api/export/findings.csv?topics=watr").json()["error"]
