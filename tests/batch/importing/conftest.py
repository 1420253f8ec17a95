import json
import shutil

import pytest

from esglean.workspace import scoring, upkeep
from tests.batch.outputs import rows_of, write_output

SITES = ["mills", "plants", "offices", "sites"]
SENTENCES = [
    "Water withdrawal at our {} fell by {}%.",
    "We cut freshwater consumption at our {} by {}%.",
    "Our {} discharged {}% less wastewater effluent into rivers.",
    "Wastewater discharge from our {} met {}% of water quality permits.",
    "Revenue of our {} rose by {}%.",
    "Carbon emissions of our {} fell by {}%.",
]
DETAILS = [("Alder", 2024, "Paper"), ("Birch", 2025, "Paper"), ("Société Céleste", 2025, "Energy")]


@pytest.fixture(scope="package")
def reports(tmp_path_factory):
    """Three files of units, with their details."""
    folder, files = tmp_path_factory.mktemp("reports"), {}
    for number, details in enumerate(DETAILS, start=11):
        texts = [one.format(site, number) for one in SENTENCES for site in SITES]
        texts.append(f"Our Scope 1 emissions were {number},500 tCO2e this year.")
        path = folder / f"{details[0][0].lower()}.jsonl"
        rows = ({"page": page, "text": text} for page, text in enumerate(texts, start=1))
        path.write_text("\n".join(map(json.dumps, rows)))
        files[path] = details
    return files


@pytest.fixture(scope="package")
def rows(reports):
    return [rows_of(path, *details) for path, details in reports.items()]


@pytest.fixture(scope="package")
def written(tmp_path_factory, rows):
    return write_output(tmp_path_factory.mktemp("written"), rows[:2], rows[2:])


@pytest.fixture
def batch(written, tmp_path):
    """The three reports on the lexical model, in two parts."""
    return shutil.copytree(written, tmp_path / "results")


@pytest.fixture
def work(tmp_path):
    return tmp_path / "work"


@pytest.fixture
def forbid_analysis(monkeypatch):
    """From the call on, a workspace fails if it reads a file, loads a model or seeks figures."""

    def forbidden(*_, **__):
        raise AssertionError("analysed again")

    def forbid():
        monkeypatch.setattr(upkeep, "read_ahead", forbidden)
        monkeypatch.setattr(scoring, "load_model", forbidden)
        monkeypatch.setattr("esglean.figures.finding.find_figures", forbidden)

    return forbid
