"""An upload's faults name nothing that only the command has."""

import io
import json

import openpyxl
import pytest

from esglean.web.advice import in_app

STORY = "The mill was fined for a spill into the river that killed many fish"


def two_sheets():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet()):
        sheet.append(["title"])
        sheet.append([STORY])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cure"),
    [
        ("a.csv", "a,b\n1,2\n", "columns “title” and “text”"),
        ("a.csv", f"a,b\n1,{STORY}\n", "columns “title” and “text”"),
        ("a.csv", f"title,date\n{STORY},05/03/2025\n", "Choose the order under “Dates”"),
        ("a.csv", f"title,date\n{STORY},25/03/05\n", "“Year first”"),
        ("a.csv", f"title\n{STORY}\n", "named “date”"),
        ("a.xlsx", two_sheets(), "a file of its own"),
    ],
    ids=["no text", "guessed", "order", "year", "no date", "sheets"],
)
def test_news(client, name, content, cure):
    answer = client.post("/api/uploads/news", params={"name": name}, content=content)
    said = json.dumps(answer.json(), ensure_ascii=False)
    assert cure in said
    assert "--" not in said


def test_other_words_stay():
    assert in_app("my --sheet.csv: it has no rows.") == "my --sheet.csv: it has no rows."
