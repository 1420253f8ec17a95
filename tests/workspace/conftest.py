"""Small workspaces on the lexical model, built once and copied for each test."""

import json
import shutil

import pytest

from esglean import Workspace

PAGES = {
    ("Alder Mills", 2024, "Paper"): [
        [
            "Water",
            "Freshwater withdrawal fell by 18% to 305,000 cubic metres.",
            "We built a closed loop that filters and reuses the water of our mills.",
            "By 2030 we will cut our water use by a further quarter.",
            "Revenue rose by 4% to 412 million euros.",
        ],
        [
            "Scope 1 greenhouse gas emissions fell by 9% to 148,200 tCO2e.",
            "We aim to reach net-zero emissions by 2050.",
            "See the notes.",
            "Our lost-time injury rate fell to 2.6, and there were no fatalities.",
            "See the notes.",
        ],
    ],
    ("Alder Mills", 2025, "Paper"): [
        [
            "Water consumption in areas of high water stress fell by 7%.",
            "We are recycling 93% of our production waste.",
            "The dividend was raised to 1.20 euros a share.",
        ],
    ],
    ("Société Céleste", 2025, "Energy"): [
        [
            "Les émissions de CO₂ de la société ont baissé de 4,5 %.",
            "公司的温室气体排放量下降了百分之五，用水量保持不变。",
            "Our R&D team treated waste water at the Œuvre site.",
            "Five of the eight members of our Board of Directors are independent.",
        ],
    ],
}


@pytest.fixture(scope="session")
def unit_files(tmp_path_factory):
    """The reports of `PAGES` as files of units, by (company, year, sector)."""
    folder, files = tmp_path_factory.mktemp("unit-files"), {}
    for details, pages in PAGES.items():
        files[details] = folder / f"{details[0].split()[0].lower()}-{details[1]}.jsonl"
        rows = [{"page": n, "text": text} for n, page in enumerate(pages, 1) for text in page]
        files[details].write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return files


@pytest.fixture(scope="session")
def built_workspace(tmp_path_factory, unit_files):
    folder = tmp_path_factory.mktemp("built") / "workspace"
    with Workspace(folder, create=True, model="lexical") as workspace:
        for (company, year, sector), file in unit_files.items():
            workspace.add(file, company=company, year=year, sector=sector)
    return folder


@pytest.fixture
def workspace(built_workspace, tmp_path):
    """Reports 1 to 3 of `PAGES`, with no decisions."""
    with Workspace(shutil.copytree(built_workspace, tmp_path / "workspace")) as opened:
        yield opened


@pytest.fixture
def empty_workspace(tmp_path):
    with Workspace(tmp_path / "empty", create=True, model="lexical") as opened:
        yield opened


@pytest.fixture
def find():
    """The first passage of a workspace whose text starts with some words."""

    def found(workspace, start):
        reports = (workspace.report(entry.id) for entry in workspace.reports())
        return next(one for r in reports for one in r.passages if one.unit.text.startswith(start))

    return found
