"""The commands that are not run: each rule with its reason, and what is checked instead."""

import argparse
import re
import runpy
import sys
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import typer

import esglean
from esglean.cli.app import app
from esglean.training.recipe import read_recipe
from tests.docs.pages import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
CLI = typer.main.get_command(app)


def command_of(words):
    """The command that `esglean WORDS` names, and its arguments."""
    command, rest = CLI, [word for word in words[1:] if word != "--debug"]
    while hasattr(command, "commands") and rest and not rest[0].startswith("-"):
        assert rest[0] in command.commands, f"there is no command {rest[0]}"
        command, rest = command.commands[rest[0]], rest[1:]
    return command, rest


def parses(words):
    command, rest = command_of(words)
    return command.make_context("esglean", rest).params


def has_its_options(words):
    """For a command that prose names in part."""
    command, rest = command_of(words)
    known = {flag for one in command.params for flag in (*one.opts, *one.secondary_opts)}
    given = {flag for word in rest for flag in re.findall(r"^\[?(--?[a-z][\w-]*)", word)}
    assert not (unknown := given - known - {"-h", "--help"}), f"there is no option {unknown}"


def _loads_its_recipe(words):
    read_recipe(ROOT / parses(words)["recipe"])


def _names_a_model(words):
    parses(words)
    for name in re.findall(_OTHER_ENCODER, " ".join(words)):
        esglean.describe_model(name)


_NEEDS_PYTORCH = re.compile(r"torch|transformers|training\.encoder|benchmarks\.methods")


class _Parsed(Exception):
    pass


def takes_its_arguments(words):
    """A module with a parser runs until it has read them. Another is imported, if quickly."""
    module, arguments = words[2], [word.strip("[]") for word in words[3:]]
    path = ROOT.joinpath(*module.split(".")).with_suffix(".py")
    assert path.is_file(), f"there is no module {module}"
    source = path.read_text(encoding="utf-8")
    assert '__name__ == "__main__"' in source, f"{module} is no program"
    if "parse_args(" not in source:
        assert not arguments or "sys.argv" in source, f"{module} takes no arguments"
        assert not any(one.startswith("-") for one in arguments), f"{module} takes no options"
        if not _NEEDS_PYTORCH.search(source):
            import_module(module)
        return

    def parse_and_stop(parser):
        try:
            unknown = parser.parse_known_args(arguments)[1]
        except SystemExit:
            unknown = arguments or "no arguments"
        assert not unknown, f"{module} refuses {unknown}"
        raise _Parsed

    with (
        patch.object(argparse.ArgumentParser, "parse_args", parse_and_stop),
        patch.object(sys, "argv", [module]),
        suppress(_Parsed),
    ):
        runpy.run_path(str(path), run_name="__main__")


def _has_its_targets(words):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.M)
    asked = {word for word in words[1:] if "=" not in word}
    assert asked <= set(targets), f"the Makefile lacks {asked - set(targets)}"


def _has_its_extras(words):
    named = re.findall(r"(?:^| )(?:\.|esglean\S*?|\S+\.whl)\[([\w,-]+)\]", " ".join(words))
    extras = {extra for one in named for extra in one.split(",")}
    assert extras <= set(PROJECT["optional-dependencies"]), f"unknown extras among {extras}"


def _has_its_paths(words):
    for word in words[1:]:
        if word.startswith(("tests", "src")):
            assert (ROOT / word.partition("::")[0]).exists(), f"there is no {word}"


def _dask_parses(words):
    name = f"distributed.cli.dask_{words[1]}"
    import_module(name).main.make_context(name, list(words[2:]))


def _nothing(words):
    pass


@dataclass(frozen=True)
class Rule:
    pattern: str
    reason: str
    check: Callable


_OTHER_ENCODER = r"(?:--model|fetch) (accurate|english-large|multilingual|news)\b"

# The first that matches counts. A command that matches none must run.
RULES = [
    Rule(r"^esglean .*(://|--scheduler|--listen)", "it names another machine", parses),
    Rule(r"^esglean .*--device cuda", "it needs a GPU", parses),
    Rule(rf"^esglean .*{_OTHER_ENCODER}", "it downloads a large encoder", _names_a_model),
    Rule(r"^esglean models fetch .*--base", "it needs the files of an encoder", parses),
    Rule(
        r"^esglean train recipes/(?!lexical\.toml)",
        "it trains for minutes or hours, on data that are not in the repository",
        _loads_its_recipe,
    ),
    Rule(r"^esglean .*--model tagger", "it needs a model that takes days to train", parses),
    Rule(
        r"^python -m benchmarks\.",
        "it takes minutes, and most need data that are not in the repository",
        takes_its_arguments,
    ),
    Rule(r"^python -m tests\.installs", "CI runs it itself", _nothing),
    Rule(r"^python -m tests\.", "it rewrites files of the repository", takes_its_arguments),
    Rule(r"^make ", "CI runs these itself, and `make app` never ends", _has_its_targets),
    Rule(r"^(python -m )?(pytest|ruff|mypy)\b", "CI runs these itself", _has_its_paths),
    Rule(r"^(python -m )?(pip|pipx|uv) ", "it changes the environment", _has_its_extras),
    Rule(r"^(python3? -m venv|source|\.) ", "it makes or enters an environment", _nothing),
    Rule(r"^dask (scheduler|worker)", "it is a part of a cluster", _dask_parses),
    Rule(r"^ssh ", "it names another machine", _nothing),
]


def rule_for(words):
    line = " ".join(bare(words))
    return next((rule for rule in RULES if re.search(rule.pattern, line)), None)


def bare(words):
    """`.venv/bin/esglean` is `esglean`."""
    return [Path(words[0]).name or words[0], *words[1:]]
