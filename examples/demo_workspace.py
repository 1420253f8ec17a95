"""Build a workspace of 22 fictional reports. Running it again changes nothing.

python -m examples.demo_workspace build/demo
"""

import argparse
import csv
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import esglean
from esglean.cli.terminal import reporting
from esglean.errors import EsgleanError
from esglean.progress import Progress, silent
from esglean.report import Failure
from examples.demo_reports import YEARS, read_companies, write_report


def write_reports(folder: Path) -> Path:
    """Write the PDFs, and return their manifest."""
    rows = [("file", "company", "year", "sector")]
    companies = read_companies()
    due = ((year, stem) for stem, one in companies.items() for year in one.get("years", YEARS))
    for year, stem in sorted(due):
        name, company = f"{stem}-{year}.pdf", companies[stem]
        write_report(folder / name, company, year)
        rows.append((name, company["company"], str(year), company["sector"]))
    manifest = folder / "manifest.csv"
    with manifest.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    return manifest


def build(folder: Path, model: str | None = None, progress: Progress = silent) -> list[Failure]:
    """The PDFs are the same bytes each time, so the workspace knows those that it has."""
    with (
        TemporaryDirectory() as scratch,
        esglean.Workspace(folder, create=True, model=model) as workspace,
    ):
        outcomes = workspace.add(manifest=write_reports(Path(scratch)), progress=progress)
    return [outcome for outcome in outcomes if isinstance(outcome, Failure)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="the workspace; made if it is missing")
    folder = parser.parse_args().folder
    try:
        with reporting(debug=False) as progress:
            problems = [failure.message for failure in build(folder, progress=progress)]
    except EsgleanError as error:
        problems = [str(error)]
    sys.exit("\n".join(problems) or None)
