"""The workspace of the dashboard's tests: the peers' library, and a mill with a real PDF."""

from esglean.workspace.facade import Workspace
from tests.peers import LIBRARY, Filing, Line, build_peers, says
from tests.web.library import MARKUP, write_report

ODD_NAME = f'Zed </script><!-- "{MARKUP}" 年'
ODD_WORDS = f"Our water </script> {MARKUP} is clean."
EMISSIONS = "In 2024, our Scope 1 emissions were 48,000 tCO2e."
_ODD = [Line(ODD_WORDS, "water"), *says(tax=14)]


def build_compared(folder):
    build_peers(folder / "workspace", [*LIBRARY, Filing(ODD_NAME, 2024, MARKUP, _ODD, "zed.jsonl")])
    pages = [["The annual meeting was held in the town hall on a Tuesday."], [EMISSIONS]]
    with Workspace(folder / "workspace") as workspace:
        path = write_report(folder / "oak-2024.pdf", pages)
        workspace.add(path, company="Oak & Sons", year=2024, sector="Timber", workers=1)
    return folder / "workspace"
