"""The keys of what the commands write as JSON, and the columns of their tables."""

import csv
import json
import shlex
from dataclasses import replace
from pathlib import Path

from typer.testing import CliRunner

import esglean
from esglean.batch.tables.schemas import TABLE_NAMES, schema_of
from esglean.cli.app import app
from esglean.report import Failure, ReportWarning
from tests.export.samples import with_figures
from tests.interface.study import keys_of

_LISTS = ("json", "jsonl", "csv")
_ALDER = "'Alder Mills'"
COMMANDS = {
    "analyse report.pdf": _LISTS,
    "analyse report.pdf --initiatives": _LISTS[1:],
    "analyse report.pdf --figures": _LISTS[1:],
    "analyse report.pdf --targets": _LISTS[1:],
    "classify issues news.csv": _LISTS,
    "evaluate labelled.jsonl": ["json"],
    "agreement labelled.jsonl labelled.jsonl": ["json"],
    "audit labelled.jsonl --model lexical": _LISTS,
    "tradeoff": ["json", "csv"],
    "models list": ["json"],
    "topics ready": _LISTS,
    "list -w study": _LISTS,
    "search water -w study": _LISTS,
    "compare -w study": _LISTS,
    f"profile {_ALDER} -w study": ["json"],
    "profile --sector Paper -w study": ["json"],
    "correlate financials.csv -w study": _LISTS,
    "export findings -w study": _LISTS,
    "export initiatives -w study": _LISTS,
    "export figures -w study": _LISTS,
    "export targets -w study": _LISTS,
    "export decisions -w study": _LISTS,
    "export training -w study": ["jsonl"],
    "export label-studio -w study": ["json"],
    "figures list -w study": _LISTS,
    f"figures show scope1 --company {_ALDER} --year 2024 -w study": _LISTS,
    "figures metrics -w study": _LISTS,
    "news list -w study": _LISTS,
    "news companies -w study": _LISTS,
    f"news coverage {_ALDER} -w study": _LISTS,
    "topics list -w study": _LISTS,
    "recall -w study": ["json"],
    "drift -w study": ["json"],
    "retrain --history -w study": ["json"],
}


def promises(_):
    for command, formats in COMMANDS.items():
        for format in formats:
            path = Path(f"output.{format}")
            done = CliRunner().invoke(
                app, [*shlex.split(command), "-o", path.name], catch_exceptions=False
            )
            assert done.exit_code == 0, f"{command}: {done.output}"
            yield from _keys(command.removesuffix(" -w study"), path)
    # A sound report has no warning, flag or error to show.
    warned = replace(with_figures(), warnings=(ReportWarning(message="Look."),))
    esglean.write([warned, Failure(source="b.pdf", message="Damaged.")], "output.json")
    yield from _keys("analyse report.pdf", Path("output.json"))
    for table in TABLE_NAMES:
        yield f"batch {table}", schema_of(table).names


def _keys(command, path):
    name, text = f"{command} ({path.suffix[1:]})", path.read_text(encoding="utf-8-sig")
    if path.suffix == ".csv":
        yield name, next(csv.reader(text.splitlines()))
        return
    whole = json.loads(text) if path.suffix == ".json" else list(map(json.loads, text.splitlines()))
    assert whole, f"{name} is empty, so its keys cannot be checked"
    yield from ((f"{name} {where}", keys) for where, keys in keys_of(whole))
