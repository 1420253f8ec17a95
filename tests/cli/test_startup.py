"""A short report's time is mostly that of imports. These are the slow ones that it does without."""

import gc
import os
import re
import subprocess
import sys

import pytest

from esglean.collector import collect_rarely
from tests.pdfs import column, write_pdf

NOT_NEEDED = {
    *("torch", "sklearn", "pandas", "pyarrow", "dask", "fsspec", "onnx", "huggingface_hub"),
    *("fastapi", "jinja2", "lxml", "openpyxl", "xlsxwriter", "PIL", "rapidocr", "py3langid"),
    *("scipy", "rich", "sqlite3"),
    *("esglean.tables", "esglean.reading.documents", "esglean.training"),
}
LINES = [
    "We cut the water that our plants use by a fifth over the course of the year.",
    "Our Scope 1 emissions were 12,400 tonnes of CO2e in 2023, and we aim to halve them by 2030.",
]


@pytest.mark.usefixtures("default_model")
def test_an_english_page_is_analysed_without_the_slow_imports(tmp_path):
    write_pdf(tmp_path / "page.pdf", column(50, 100, LINES))
    # With --debug, the command passes on what its worker prints.
    arguments = ["analyse", "page.pdf", "-o", "page.json", "--debug"]
    result = subprocess.run(
        [sys.executable, "-m", "esglean", *arguments],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "FORCE_COLOR": ""},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    imported = re.findall(r"\d \| +([\w.]+)$", result.stderr, re.M)
    assert not NOT_NEEDED.intersection(imported)
    assert [imported.count(one) for one in ("numpy", "pypdfium2", "onnxruntime")] == [2, 1, 1]


@pytest.mark.parametrize(("before", "after"), [(700, 100_000), (10**6, 10**6), (0, 0)])
def test_the_collector_is_never_made_busier_than_it_was(before, after):
    usual = gc.get_threshold()
    try:
        gc.set_threshold(before)
        collect_rarely()
        assert gc.get_threshold() == (after, *usual[1:])
    finally:
        gc.set_threshold(*usual)
