"""Workspaces whose candidates are spelt out in their text, so that no test hangs on the rules."""

import json
import re
import shutil

import pytest

from esglean import Workspace
from esglean.figures import finding
from esglean.report import Figure

# A metric, a year or a question mark, the number, its score, and a star if it is chosen.
_SPELT = re.compile(r"(\w+) (\d{4}|\?) is ([\d,.]+) \((0\.\d+)\)(\*?)")

REPORTS = {
    ("alder-2022", "Alder", 2022, "Paper"): [
        ["scope1 2022 is 1,205 (0.9)*", "scope1 2022 is 800 (0.4)", "scope1 2021 is 1,105 (0.8)*"],
        ["fatalities 2022 is 0 (0.7)*", "waste_total 2022 is 51 (0.95)*", "We drew 7,301 m3."],
    ],
    ("alder-2023", "Alder", 2023, "Paper"): [
        ["scope1 2023 is 1,411 (0.9)*", "scope1 2022 is 1,307 (0.95)*", "We saved water."],
        ["employees 2023 is 95 (0.3)", "employees 2023 is 410 (0.35)", "energy_use ? is 66 (0.2)"],
        ["waste_total 2023 is 49,000 (0.9)*"],
    ],
    ("birch-2023", "=Birch", 2023, "Energy"): [["scope1 2023 is 77 (0.6)*"]],
}


def spelt_out(report, metrics=None, year=None):
    return tuple(
        Figure(
            metric=found[1],
            year=None if found[2] == "?" else int(found[2]),
            value=float(found[3].replace(",", "")),
            unit=metrics.by_id[found[1]].unit,
            printed=found[3],
            page=unit.page,
            boundary='"Head"\\n office\n𠮷' if found[1] == "fatalities" else None,
            score=float(found[4]),
            chosen=bool(found[5]),
            unit_id=unit.id,
            span=found.span(3),
        )
        for unit in report.units
        for found in _SPELT.finditer(unit.text)
        if found[1] in metrics.by_id
    )


def write_units(path, pages):
    rows = [{"page": n, "text": text} for n, page in enumerate(pages, 1) for text in page]
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def figure_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figure-library")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(finding, "find_figures", spelt_out)
        with Workspace(folder / "workspace", create=True, model="lexical") as workspace:
            for (name, company, year, sector), pages in REPORTS.items():
                file = write_units(folder / f"{name}.jsonl", pages)
                workspace.receive(file, company=company, year=year, sector=sector)
            workspace.update()
    return folder


@pytest.fixture
def searched(monkeypatch):
    """The name and year of each report that is searched from now on."""
    calls = []

    def find_figures(report, metrics, year):
        calls.append((report.source, year))
        return spelt_out(report, metrics, year)

    monkeypatch.setattr(finding, "find_figures", find_figures)
    return calls


@pytest.fixture
def workspace(figure_library, tmp_path, searched):
    """Reports 1 to 3 of `REPORTS`, with no decisions."""
    with Workspace(shutil.copytree(figure_library / "workspace", tmp_path / "workspace")) as opened:
        yield opened


@pytest.fixture
def add(workspace, tmp_path):
    def added(name, *lines, **details):
        return workspace.add(write_units(tmp_path / f"{name}.jsonl", [lines]), **details)[0].entry

    return added


@pytest.fixture
def standing(workspace):
    """One cell's figure, which must be the same in the bulk answer as by itself."""

    def figure(metric="scope1", year=2022, company="Alder", of=workspace):
        (one,) = of.figures.standing(metric, company=company, year=year)
        assert one == of.figures.cell(company, year, metric).figure
        assert one in of.figures.standing()
        return one

    return figure


@pytest.fixture
def rival(workspace):
    def id_of(value, metric="scope1", year=2022):
        candidates = workspace.figures.cell("Alder", year, metric).candidates
        return next(one.id for one in candidates if one.figure.value == value)

    return id_of


@pytest.fixture
def metric_file(tmp_path):
    def write(unit="t", name="spills.toml"):
        path = tmp_path / name
        path.write_text(f'[metrics.spills]\nname = "Spills"\nunit = "{unit}"\nnames = ["spill*"]\n')
        return path

    return write
