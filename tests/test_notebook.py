import ast
import json
import sys
from pathlib import Path

import openpyxl

NOTEBOOK = Path(__file__).parents[1] / "examples" / "tour.ipynb"


def test_the_notebook_runs_and_each_cell_shows_what_it_did(monkeypatch, capsys):
    monkeypatch.chdir(NOTEBOOK.parent)
    monkeypatch.setattr(sys, "path", list(sys.path))
    cells, names = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"], {}
    for cell in (one for one in cells if one["cell_type"] == "code"):
        *body, last = ast.parse("".join(cell["source"])).body
        is_shown = isinstance(last, ast.Expr)
        exec(compile(ast.Module(body if is_shown else [*body, last], []), "cell", "exec"), names)
        shown = (
            eval(compile(ast.Expression(last.value), "cell", "eval"), names) if is_shown else None
        )
        assert (shown is not None or bool(capsys.readouterr().out)) == bool(cell["outputs"])
        if any("text/html" in one.get("data", ()) for one in cell["outputs"]):
            assert shown._repr_html_().count("<tr") > 2
    assert openpyxl.load_workbook("peers.xlsx").sheetnames[0] == "summary"
    monkeypatch.undo()
    names["desk"].cleanup()
