import json
import logging
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

import esglean
from esglean.cli.entry import main
from examples.fictional_report import write_report
from tests.newsroom import keyword_news

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_report_to_serializable():
    """Some tests log file names that are not UTF-8, which xdist cannot send between processes."""
    return _encodable((yield))


def _encodable(value):
    if isinstance(value, dict):
        return {key: _encodable(one) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_encodable, value))
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """The tests fill a cache of their own, so that assembling the encoder is tested too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ESGLEAN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def fictional_pdf(tmp_path_factory):
    path = tmp_path_factory.mktemp("fictional") / "brindlewick.pdf"
    write_report(path)
    return path


@pytest.fixture(scope="session")
def default_model():
    return esglean.load_model()


@pytest.fixture(scope="session")
def fictional_report(fictional_pdf, default_model):
    return esglean.analyse(fictional_pdf, model=default_model)


@pytest.fixture
def news_folder(tmp_path_factory):
    """A model of news that goes by keywords, for a workspace."""
    with keyword_news(tmp_path_factory.mktemp("keywords")) as folder:
        yield folder


@pytest.fixture
def jsonl(tmp_path):
    def write(rows, name="units.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    return write


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def command(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["esglean", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    yield run
    logging.getLogger("esglean").setLevel(logging.NOTSET)
