import json

import pytest
import typer

import esglean
from esglean.cli.app import app
from tests.peers import Filing, build_peers, states


def commands(command, name="esglean"):
    yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")


ALL = dict(commands(typer.main.get_command(app)))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    filings = [
        Filing(name, 2024, "Paper", states(2024, 900, 50)) for name in ("Acme Ltd", "Bolt SA")
    ]
    return build_peers(tmp_path_factory.mktemp("parsing") / "study", filings)


@pytest.mark.parametrize("name", ALL)
def test_help_is_whole_and_shows_no_python(command, name):
    done = command(*name.split()[1:], "--help")
    assert (done.code, "Usage:" in done.out) == (0, True)
    assert not [
        mark
        for mark in ("<str>", "list[", "[[", "...\n  ")
        if mark in done.out.replace("]...\n", "")
    ]
    assert [one.name for one in ALL[name].params if not one.help] == []


def test_a_single_option_refuses_a_second_value(command, study):
    done = command("search", "tCO2e", "--company", "Acme", "--company", "Bolt", "-w", study)
    assert (done.code, done.out) == (2, "")
    assert "--company takes one value" in done.err


@pytest.mark.parametrize(("typed", "meant"), [("review", "serve"), ("analyze", "analyse")])
def test_a_guessed_command_leads_to_the_real_one(command, typed, meant):
    done = command(typed)
    assert (done.code, f"`esglean {meant}`" in done.err) == (2, True)


def test_a_group_lists_when_options_follow_it(command, study):
    assert command("figures", "-w", study).out == command("figures", "list", "-w", study).out != ""
    listed = json.loads(command("topics", "--format", "json").out)["topics"]
    assert [one["id"] for one in listed] == list(esglean.TOPICS)


@pytest.mark.parametrize("words", ["search tCO2e", "figures list", "export figures", "compare"])
def test_every_command_knows_a_company_without_its_legal_form(command, study, words):
    done = command(*words.split(), "--company", "acme", "--format", "csv", "-w", study)
    assert (done.code, "Acme Ltd" in done.out, "Bolt" in done.out) == (0, True, False)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("esglean ana", ["analyse"]),
        ("esglean analyse a.pdf --topic wa", ["water", "waste"]),
        ("esglean classify ", ["issues", "sdgs"]),
        ("esglean export --format p", ["parquet", "pdf"]),
        ("esglean figures show scope2_", ["scope2_location", "scope2_market"]),
        ("esglean analyse --model acc", ["accurate"]),
    ],
)
def test_a_shell_is_offered_what_may_follow(command, monkeypatch, line, offered):
    monkeypatch.setenv("_ESGLEAN_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    assert sorted(command().out.split()) == sorted(offered)
