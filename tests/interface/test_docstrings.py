"""The examples in docstrings run, in a folder with the files that they name."""

import doctest
import inspect
from importlib import import_module
from pathlib import Path

import pytest

import esglean

SOURCE = Path(esglean.__file__).parent
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in SOURCE.rglob("*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)


@pytest.mark.usefixtures("study")
@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_give_what_they_show(module):
    options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    done = doctest.testmod(import_module(module), globs={"esglean": esglean}, optionflags=options)
    assert (done.failed, done.attempted > 0) == (0, True)


def test_every_public_function_that_returns_has_an_example():
    named = {name: inspect.unwrap(getattr(esglean, name)) for name in esglean.__all__}
    functions = {name: one for name, one in named.items() if inspect.isfunction(one)}
    assert [name for name, one in functions.items() if ">>> " not in one.__doc__] == ["serve"]
