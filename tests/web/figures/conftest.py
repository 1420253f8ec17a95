import pytest

from esglean import Workspace
from tests.web.library import MARKUP, write_report

_ALDER = [
    [
        "In 2024, our Scope 1 emissions were 48,000 tonnes of CO2e.",
        "There were no fatalities in 2024.",
        "We will cut Scope 1 emissions by 30% by 2030, from 2020.",
    ],
    [
        "In 2023, our Scope 1 emissions were 56,100 tonnes of CO2e.",
        "Waste is weighed at the gate of each mill.",
        "The scales there logged 12.3 kt in all.",
    ],
]
_ALDER_BEFORE = [["In 2023, our Scope 1 emissions were 54,500 tonnes of CO2e."]]
_CEDAR = f"""<!doctype html><html lang="en"><body><h1>Our year</h1>
<p>🌱 At the end of 2024 we had 1,240 employees. {MARKUP.replace("&", "&amp;").replace("<", "&lt;")}
is how a tag is written.</p>
<table><tr><th>Indicator</th><th>Unit</th><th>2024</th><th>2023</th></tr>
<tr><td>Energy consumption</td><td>GWh</td><td>17.5</td><td>17.9</td></tr>
<tr><td>Steam from boilers</td><td>ktCO2e</td><td>9.1</td><td>9.4</td></tr></table></body></html>"""


@pytest.fixture(scope="session")
def built_workspace(tmp_path_factory):
    """Alder's second report restates its first. Cedar's is a web page, and has no company."""
    folder = tmp_path_factory.mktemp("figures")
    (folder / "cedar.html").write_text(_CEDAR, encoding="utf-8")
    with Workspace(folder / "workspace", create=True, model="lexical") as workspace:
        for year, pages in ((2024, _ALDER), (2023, _ALDER_BEFORE)):
            path = write_report(folder / f"alder-{year}.pdf", pages)
            workspace.receive(path, company="Alder & Sons", year=year, sector="Paper")
        workspace.receive(folder / "cedar.html", year=2024)
        workspace.update(workers=1)
    return folder / "workspace"
