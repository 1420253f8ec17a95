"""Running a page's examples in order, in this process and in the current folder."""

import ast
import io
import json
import logging
import os
import re
import shlex
import signal
import subprocess
import sys
import time
import tomllib
import urllib.request
from collections import Counter
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from threadpoolctl import threadpool_limits

import esglean
from esglean.cli.entry import main
from esglean.labelled import read_labelled
from esglean.models import catalogue
from esglean.models.folders import SHIPPED
from esglean.taxonomy.definitions import parse_definitions
from esglean.training.recipe import read_recipe
from tests.docs.checking import bare, rule_for
from tests.newsroom import Keywords

_SETTING = re.compile(r"[A-Z_]+=")
_COMMAND = re.compile(r"^\s*(?:\S*/)?(?:esglean|python3?|pip|make) ", re.M)


class BrokenExample(AssertionError):
    pass


@contextmanager
def confined():
    """No browser opens, and only the English encoder is fetched. News is labelled by keywords."""

    def load_classifier(model):
        installed = esglean.describe_model(model)
        is_news = installed.card.type == "news"
        return Keywords(installed.folder) if is_news else catalogue.load_classifier(model)

    def open_once(folder, card, device=None, real=catalogue._open):
        if not folder.is_relative_to(SHIPPED):
            return real(folder, card, device)
        if (key := (folder, device, os.environ["ESGLEAN_CACHE"])) not in loaded:
            loaded[key] = real(folder, card, device)
        return loaded[key]

    loaded = {}
    esglean.fetch_model()
    import_module("sklearn.linear_model")  # the limit reaches only the libraries that are loaded
    with (
        threadpool_limits(1),  # on small arrays, idle threads spin for longer than the work takes
        patch.object(catalogue, "_open", open_once),
        patch("huggingface_hub.constants.HF_HUB_OFFLINE", True),  # workers read the variable
        patch.dict(os.environ, ESGLEAN_DATA="data", ESGLEAN_CORES="1", HF_HUB_OFFLINE="1"),
        patch("esglean.workspace.news.tagging.load_classifier", load_classifier),
        patch("esglean.classification.pipeline.load_classifier", load_classifier),
        patch("webbrowser.open"),
    ):
        yield


def commands_in(text):
    """Each command's words, with its line in the text. `a && b` is two commands."""
    for number, line in enumerate(re.split(r"(?<!\\)\n", text)):
        words = []
        for word in [*shlex.split(line.replace("\\\n", " "), comments=True), "&&"]:
            if word != "&&":
                words.append(word)
            elif words:
                yield number, words
                words = []


class Reader:
    """Somebody who types in a page's examples. `done` counts them, by what became of them."""

    def __init__(self, page):
        self.page, self.names, self.done = page, {"__name__": "example"}, Counter()

    def follow(self):
        with patch.dict(os.environ):
            for block in self.page.blocks:
                if block.file:
                    Path(block.file).write_text(block.text, encoding="utf-8")
                if block.language == "sh":
                    for number, words in commands_in(block.text):
                        with self._at(block.line + number, shlex.join(words)):
                            self._command(words)
                else:
                    with self._at(block.line, f"the {block.language or 'plain'} block"):
                        getattr(self, f"_{block.language}", self._other)(block)
        return self.done

    @contextmanager
    def _at(self, line, what):
        printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)

        def output():
            return printed.buffer.getvalue().decode(errors="replace")

        def visit(seconds):
            if seconds < 60:
                return time.sleep(seconds)
            _visit(re.search(r"http://127\.0\.0\.1:\d+/\?token=\S+", output())[0])
            raise KeyboardInterrupt

        handler = signal.getsignal(signal.SIGTERM)
        try:
            with (
                redirect_stdout(printed),
                redirect_stderr(printed),
                patch("esglean.web.server.time", SimpleNamespace(sleep=visit)),
            ):
                yield
        except Exception as error:
            problem = f"{self.page.name}:{line}: {what}: {error!r}\n{output()[-2000:]}"
            raise BrokenExample(problem) from error
        finally:
            signal.signal(signal.SIGTERM, handler)
            logging.getLogger("esglean").setLevel(logging.NOTSET)

    def _command(self, words):
        settings = {}
        words = words[words[0] == "export" :]
        while words and _SETTING.match(words[0]):
            name, _, value = words.pop(0).partition("=")
            settings[name] = value
        if not words:
            os.environ.update(settings)
            return
        words = bare(words)
        if rule := rule_for(words):
            rule.check(words)
            self.done[f"commands not run: {rule.reason}"] += 1
            return
        with patch.dict(os.environ, settings):
            if words[:3] == ["python", "-m", "esglean"]:
                _esglean(words[2:])
            elif words[0] == "esglean":
                _esglean(words)
            else:
                assert words[0] == "cat", "no rule in tests/docs/checking.py covers this program"
                with open(words[-1] if ">" in words else os.devnull, "wb") as file:
                    subprocess.run(words[:-2] if ">" in words else words, stdout=file, check=True)
        self.done["commands run"] += 1

    def _python(self, block):
        """A loop over nothing would hide a wrong name in its body, so each must be entered."""
        assert "://" not in block.text, "name another machine only in a command, which is not run"
        tree = ast.parse(block.text)
        run_now = [one for one in tree.body if not isinstance(one, ast.FunctionDef)]
        loops = [node for one in run_now for node in ast.walk(one) if isinstance(node, ast.For)]
        for loop in loops:
            loop.body[:0] = ast.parse(f"_entered.add({loop.lineno})").body
        entered = self.names["_entered"] = set()
        exec(compile(tree, self.page.name, "exec"), self.names)
        empty = [block.line + loop.lineno - 1 for loop in loops if loop.lineno not in entered]
        assert not empty, f"the loop at line {empty} had nothing to loop over"
        self.done["Python blocks run"] += 1

    def _sql(self, block):
        import duckdb

        for query in filter(str.strip, block.text.split(";")):
            duckdb.connect().sql(query).fetchall()
        self.done["SQL blocks run"] += 1

    def _toml(self, block):
        table, path = tomllib.loads(block.text), Path("example.toml")
        if "topic" in table:
            parse_definitions(block.text)
        elif "metrics" in table:
            path.write_text(block.text, encoding="utf-8")
            esglean.load_metrics(path)
        else:
            rest = "" if "data" in table else '[data]\nlabelled = "labelled.jsonl"\n[lexical]\n'
            path.write_text(rest + block.text, encoding="utf-8")
            read_recipe(path)
        self.done["files loaded"] += 1

    def _json(self, block):
        lines = block.text.splitlines()
        is_lines = all(line.startswith("{") for line in lines)
        rows = [json.loads(text) for text in (lines if is_lines else [block.text])]
        if {"text", "topics"} <= rows[0].keys() or "tokenised_sentences" in rows[0]:
            path = Path("example.jsonl" if is_lines else "example.json")
            path.write_text(block.text, encoding="utf-8")
            read_labelled(path)
        self.done["files loaded"] += 1

    def _other(self, block):
        is_hidden = block.language != "diff" and _COMMAND.search(block.text)
        assert not is_hidden, "put commands in a block marked sh, so that they are run"


def _esglean(words):
    with patch.object(sys, "argv", words), pytest.raises(SystemExit) as stop:
        main()
    assert not stop.value.code, f"exit code {stop.value.code}"


def _visit(address):
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    with urllib.request.build_opener(*handlers).open(address, timeout=60) as answer:
        assert "Library" in answer.read().decode()
