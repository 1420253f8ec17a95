"""What the Figures pages ask of the server."""

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esglean.report import Cell, Unit
from esglean.taxonomy.metrics import load_metrics
from esglean.workspace.figures.picking import with_its_unit

ALDER = "Alder & Sons"
NOX = b'[metrics.nox]\nname = "Nitrogen oxides"\nunit = "t"\nnames = ["nox|nitrogen_oxides"]\n'


def cell_of(client, metric, year=2024, report=1):
    asked = {"report": report, "metric": metric, "year": year}
    return client.get("/api/figures/cell", params=asked).json()


def test_a_cell_has_its_rivals_in_every_report_and_its_other_years(client):
    cell = cell_of(client, "scope1", 2023)
    assert (cell["figure"]["amount"], cell["figure"]["state"]) == ("54,500 tCO2e", "found")
    assert [flag["code"] for flag in cell["figure"]["flags"]] == ["restated"]
    assert [(one["report"], one["page"], one["stands"]) for one in cell["candidates"]] == [
        (2, 1, True),
        (1, 2, False),
    ]
    printed = [one["passage"]["text"][slice(*one["span"])] for one in cell["candidates"]]
    assert printed == ["54,500", "56,100"]
    assert [(one["year"], one["value"]) for one in cell["years"]] == [(2024, 48000), (2023, 54500)]


def test_zero_is_a_value_and_not_found_is_none(client):
    zero, missing = (cell_of(client, metric)["figure"] for metric in ("fatalities", "scope3"))
    assert (zero["amount"], zero["state"], zero["reviewer"]) == ("0", "found", None)
    assert (missing["amount"], missing["state"]) == (None, "not_found")


def test_scope_2_by_one_method_points_to_the_others(client, workspace):
    workspace.figures.decide(ALDER, 2024, "scope2_market", value="900")
    assert [one["metric"] for one in cell_of(client, "scope2")["methods"]] == ["scope2_market"]
    assert cell_of(client, "scope2", 2023)["methods"] == []


def test_the_queue_is_filtered_and_counted(client):
    def queue(**asked):
        return client.get("/api/figures/queue", params=asked).json()

    flagged = queue(state="flagged", company=ALDER, metric="scope1")
    assert [(one["metric"], one["year"]) for one in flagged["items"]] == [("scope1", 2023)]
    assert (flagged["total"], flagged["flagged"], flagged["counts"]["found"]) == (1, 1, 2)
    assert {one["metric"] for one in queue(metric="scope1,scope3")["items"]} == {"scope1", "scope3"}
    assert {one["source"] for one in queue(report=3)["items"]} == {"cedar.html"}
    assert {one["company"] for one in queue(sector="paper", year=2023)["items"]} == {ALDER}


def test_a_decision_is_saved_once_and_only_in_its_own_workspace(client, workspace):
    sent = {"id": "a1", "report": 1, "year": 2024, "metric": "scope3", "value": "1 234,5 kt"}
    stranger = client.post("/api/figures/decisions", json=sent | {"document": "0" * 64})
    assert "another workspace" in stranger.json()["error"]
    for _ in range(2):
        assert client.post("/api/figures/decisions", json=sent).json()["id"] == "a1"
    (decision,) = workspace.decisions()
    assert (decision.value.value, decision.reviewer) == (1_234_500, "analyst")


def test_a_missing_figure_leads_to_the_passages_that_name_it(client):
    def found(**asked):
        hits = client.get("/api/figures/search", params={"report": 1} | asked).json()["hits"]
        return [[hit["passage"]["text"][slice(*mark)] for mark in hit["marks"]] for hit in hits]

    assert found(metric="waste_total") == [["Waste"]]
    assert found(metric="water_withdrawal") == []
    assert found(metric="waste_total", words="scales") == [["scales"]]


def test_an_amount_under_a_heading_is_the_first_lead(client, workspace, tmp_path):
    (tmp_path / "elm.md").write_text(
        "# Suppliers\n\nIn 2024, 52% of our suppliers reduced their water usage.\n\n"
        "# Water usage\n\nOur water usage was 46 litres per square foot.\n\n"
        "Our total for the islands was 1,115,510 m3.\n\nThe pipes are old.\n"
    )
    (added,) = workspace.receive(tmp_path / "elm.md", company="Elm", year=2024)
    workspace.update(workers=1)
    asked = {"report": added.entry.id, "metric": "water_withdrawal", "year": 2024}
    hits = client.get("/api/figures/search", params=asked).json()["hits"]
    texts = [hit["passage"]["text"] for hit in hits]
    assert "1,115,510" in texts[0]
    assert "The pipes are old." not in texts


def test_a_found_row_shows_its_column_heads(client):
    page = lxml.html.fromstring(client.get("/search?q=boilers").text)
    cells = [cell.text_content() for cell in page.find_class("cell")]
    assert cells == ["Steam from boilers", "Unit ktCO2e", "2024 9.1", "2023 9.4"]
    assert page.xpath("//mark/text()") == ["boilers"]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/figures?metric=scope_1", "Did you mean &#39;scope1"),
        ("/figures?state=lost", "Unknown state"),
        ("/figures?show=mine", "Unknown show"),
        ("/figures/cell?company=Alder&year=2024&metric=scope1", "Did you mean"),
        ("/figures/cell?year=2024&metric=scope1", "belongs to a company"),
        ("/figures/cell?report=1&metric=scope1", "one year"),
        ("/figures/cell?report=1&year=soon&metric=scope1", "soon"),
    ],
)
def test_a_bad_address_names_its_fault(client, address, words):
    answer = client.get(address)
    assert (answer.status_code, words in answer.text) == (400, True)


def test_an_empty_library_says_what_to_do(client, workspace):
    for entry in workspace.reports():
        workspace.remove(entry.id)
    assert "No key figures yet" in client.get("/figures").text
    assert "Scope 1 emissions" in client.get("/figures/metrics").text


def test_only_ready_metrics_are_turned_on_by_name(client, workspace, tmp_path):
    (tmp_path / "nox.toml").write_bytes(NOX)
    assert client.post("/api/figures/metrics", params={"name": tmp_path / "nox.toml"}).is_error
    assert workspace.figures.metric_files() == []


def test_a_file_of_metrics_keeps_its_name_and_a_faulty_one_is_refused(client, workspace):
    def upload(name, content):
        return client.post("/api/uploads/metrics", params={"name": name}, content=content).json()

    error = upload("é.toml", b"[metrics.nox]\nname = ")["error"]
    assert error.startswith("é.toml: ")
    assert workspace.figures.metric_files() == []
    assert upload("air/../my air.toml", NOX) == {"name": "my air.toml"}
    assert client.get("/api/figures/metrics", params={"name": "my air.toml"}).content == NOX

    workspace.figures.metric_files()[0].file.write_text("[metrics")  # spoilt where it lies
    assert "corrected or removed" in client.get("/figures/metrics").text
    assert client.get("/reports/1").status_code == client.get("/disagreements").status_code == 200
    client.delete("/api/figures/metrics", params={"name": "my air.toml"})
    assert "nox" not in workspace.figures.metrics().by_id


@pytest.mark.parametrize(
    ("cells", "header", "printed"),
    [
        (["Boilers", "ktCO2e", "9.1"], "2024", "9.1 ktCO2e"),
        (["Boilers (thousand tonnes)", "9.1"], "2024", "9.1 thousand tonnes"),
        (["Boilers", "9.1"], "2024, ktCO2e", "9.1 ktCO2e"),
        (["Boilers", "GWh", "9.1"], "2024", "9.1"),
    ],
)
def test_a_clicked_cell_brings_its_unit(cells, header, printed):
    *labels, number = (Cell(text=text, column=at) for at, text in enumerate(cells))
    last = Cell(text=number.text, column=number.column, headers=(header,))
    unit, metrics = Unit(id=0, text=" ".join(cells), cells=(*labels, last)), load_metrics()
    span = len(unit.text) - 3, len(unit.text)
    assert with_its_unit(unit, span, metrics.by_id["scope1"], metrics) == printed


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=20), st.integers(0, 10**7), st.text("akt%, .万吨é", max_size=12))
def test_a_clicked_number_in_prose_is_kept_whole_and_nothing_is_invented(before, value, after):
    number, metrics = f"{value:,}", load_metrics()
    unit = Unit(id=0, text=f"{before}{number} {after}")
    span = len(before), len(before) + len(number)
    printed = with_its_unit(unit, span, metrics.by_id["waste_total"], metrics)
    assert printed.startswith(number)
    assert unit.text[span[0] :].startswith(printed)
