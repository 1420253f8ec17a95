"""What an installation must do. Without its extra, each use must give the command that adds it."""

import json
import re
from http.cookiejar import CookieJar
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pandas
import pypdfium2
from openpyxl import load_workbook

from tests.pdfs import column, write_pdf
from tests.tiny import write_recipe

_PAGES = ("/", "/review", "/figures", "/search?q=water", "/compare", "/topics", "/models")


def analyse_to_a_workbook(installed):
    installed.run("esglean", "analyse", "report.pdf", "-o", "findings.xlsx")
    rows = {
        one.title.lower(): one.max_row for one in load_workbook(installed.desk / "findings.xlsx")
    }
    assert min(rows["passages"], rows["figures"], rows["initiatives"]) > 1, rows


def serve_the_app(installed):
    installed.run("esglean", "add", "report.pdf", "--company", "Acme", "--year", "2025", "-w", "w")
    server = installed.start("esglean", "serve", "-w", "w", "--no-browser", "--port", "0")
    try:
        address = server.stdout.readline().strip()
        assert address, server.communicate()[1]
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

        def fetch(path):
            with browser.open(urljoin(address, path), timeout=120) as answer:
                return answer.read()

        fetch(address)
        pages = b"".join(map(fetch, _PAGES)).decode()
        assert "Acme" in pages
        files = set(re.findall(r'"(/[\w/.-]+\.(?:css|js|svg))"', pages))
        assert files
        assert all(map(fetch, files))
        assert fetch("/api/reports/1/pages/1.jpg").startswith(b"\xff\xd8")
    finally:
        server.terminate()
        server.communicate()


def _run(installed, extra, has_it, *command):
    done = installed.run(*command, check=has_it)
    assert (f'[{extra}] with: pip install "' in done.stderr) != has_it, done.stderr
    return done


def _ocr(installed, has_it):
    typed = write_pdf(installed.desk / "typed.pdf", column(50, 200, ["We used less water."]))
    with pypdfium2.PdfDocument(typed) as document:
        picture = document[0].render(scale=3).to_pil().convert("RGB")
        picture.save(installed.desk / "scan.pdf", resolution=216)
    done = _run(installed, "ocr", has_it, "esglean", "analyse", "scan.pdf", "--format", "json")
    assert ("used less water" in done.stdout) == has_it


def _data(installed, has_it):
    _run(installed, "data", has_it, "esglean", "analyse", "report.pdf", "-o", "found.parquet")
    code = "import esglean; print(len(esglean.analyse('report.pdf').to_pandas()))"
    done = _run(installed, "data", has_it, "python", "-c", code)
    if has_it:
        assert int(done.stdout) == len(pandas.read_parquet(installed.desk / "found.parquet")) > 0


def _cluster(installed, has_it):
    _run(installed, "cluster", has_it, "esglean", "batch", ".", "-o", "../out", "--workers", "1")
    if has_it:
        assert len(pandas.read_parquet(installed.desk / "../out/findings")) > 0


def _s3(installed, has_it):
    if has_it:  # without it there is no batch either, and that is what the message names
        installed.run("python", "-c", "import fsspec; fsspec.get_filesystem_class('s3')")
        _cluster(installed, has_it)


def _train(installed, has_it):
    recipe = write_recipe(installed.desk, "encoder", epochs=1)
    _run(installed, "train", has_it, "esglean", "train", recipe.name, "-o", "tiny")
    if has_it:
        command = "esglean", "analyse", "report.pdf", "--model", "tiny", "--format", "json"
        assert json.loads(installed.run(*command).stdout)["reports"][0]["model"] == "tiny"


OF_EXTRAS = {"cluster": _cluster, "data": _data, "ocr": _ocr, "s3": _s3, "train": _train}
