import importlib.metadata
import shlex
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from esglean.extras import install_command

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
EXTRAS = PROJECT["project"]["optional-dependencies"]


def declared(extra):
    for requirement in map(Requirement, EXTRAS[extra]):
        if requirement.name == "esglean":
            yield from (one for other in requirement.extras for one in declared(other))
        else:
            yield requirement


@pytest.mark.parametrize("extra", ["cluster", "data", "ocr", "s3", "train"])
def test_the_command_installs_all_that_the_extra_declares(extra):
    pip, install, *packages = shlex.split(install_command(extra))
    assert (pip, install) == ("pip", "install")
    assert set(map(Requirement, packages)) == set(declared(extra))


def test_without_an_installation_the_command_names_the_source(monkeypatch):
    def missing(name):
        raise importlib.metadata.PackageNotFoundError(name)

    monkeypatch.setattr(importlib.metadata, "requires", missing)
    assert install_command("ocr") == 'pip install ".[ocr]"'
