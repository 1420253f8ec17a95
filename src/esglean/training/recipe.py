"""A recipe: everything that decides what training produces, read from a TOML file."""

import difflib
import os
import re
import tomllib
from dataclasses import MISSING, dataclass, field, fields
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from esglean.errors import InputError
from esglean.storage import user_path
from esglean.tables import read_text

_Section = TypeVar("_Section")


def _number(default: float, low: float, high: float = float("inf")) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True, kw_only=True)
class Data:
    labelled: str
    credit: str = ""
    languages: tuple[str, ...] = ("en",)
    validation_share: float = _number(0.15, 0.01, 0.9)


@dataclass(frozen=True, kw_only=True)
class Lexical:
    max_terms: int = _number(50_000, 1)
    inverse_penalty: float = _number(10.0, 1e-6)
    neighbour_weight: float = _number(0.3, 0)
    page_weight: float = _number(0.5, 0)


@dataclass(frozen=True, kw_only=True)
class Encoder:
    base: str
    revision: str = "main"
    licence: str = ""
    start_from: str = ""
    window_tokens: int = _number(256, 16)
    adapter_rank: int = _number(32, 0)
    context_size: int = _number(128, 0)
    epochs: int = _number(3, 1)
    batch_pages: int = _number(8, 1)
    single_share: float = _number(0.15, 0, 1)
    splice_share: float = _number(0.0, 0, 1)
    learning_rate: float = _number(1e-3, 1e-9)
    head_learning_rate: float = _number(2e-3, 1e-9)
    dropout: float = _number(0.1, 0, 0.9)
    token_dropout: float = _number(0.0, 0, 0.9)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    path: Path
    name: str
    description: str
    seed: int
    data: Data
    method: Lexical | Encoder

    def locate(self, name: str) -> Path:
        """A path in the recipe: relative to the recipe, with $ESGLEAN_DATA filled in."""
        if name.startswith("$ESGLEAN_DATA/"):
            shared = Path(os.environ.get("ESGLEAN_DATA") or "../shared")
            path = shared / name.removeprefix("$ESGLEAN_DATA/")
            if not path.exists():
                raise InputError(path, "no such file. Set ESGLEAN_DATA to the data's folder.")
            return path
        return self.path.parent / user_path(name)


@dataclass(frozen=True, kw_only=True)
class _Head:
    name: str
    description: str = ""
    seed: int = _number(0, 0, 2**31)


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(re.sub(r"\r\n?", "\n", read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(path, f"not valid TOML: {error}. Correct that line.") from error
    if ("lexical" in table) == ("encoder" in table):
        raise InputError(path, "a recipe needs either a [lexical] or an [encoder] section.")
    method: Lexical | Encoder
    if "lexical" in table:
        method = _section(path, "[lexical]", table.pop("lexical"), Lexical)
    else:
        method = _section(path, "[encoder]", table.pop("encoder"), Encoder)
    data = _section(path, "[data]", table.pop("data", {}), Data)
    head = _section(path, "the recipe", {"name": path.stem} | table, _Head)
    if not re.fullmatch(r"\w[\w.-]*", head.name):
        raise InputError(path, f"the name is {head.name!r}. Use letters, digits and dashes.")
    return Recipe(path=path, data=data, method=method, **vars(head))


def _section(path: Path, title: str, table: Any, shape: type[_Section]) -> _Section:
    if not isinstance(table, dict):
        raise InputError(path, f"{title} must be a section. Put its settings on lines below it.")
    known = {item.name: item for item in fields(shape)}  # type: ignore[arg-type]
    for key in sorted(table.keys() - known.keys()):
        near = difflib.get_close_matches(key, known, n=1) or list(known)
        raise InputError(path, f"{title} has no setting `{key}`. Use: {', '.join(near)}.")
    values = {}
    for key, item in known.items():
        if key not in table:
            if item.default is MISSING:
                raise InputError(path, f"{title} lacks `{key}`. Add it.")
            continue
        value = table[key]
        if "range" in item.metadata:
            low, high = item.metadata["range"]
            wanted = f"a {'whole ' * (item.type is int)}number from {low}"
            wanted += f" to {high}" if high < float("inf") else " up"
            valid = type(value) in (int, item.type) and low <= value <= high
        elif item.type is str:
            wanted, valid = "text in quotes", isinstance(value, str)
        else:
            wanted = 'a list of text, such as ["en"]'
            valid = isinstance(value, list) and all(isinstance(one, str) for one in value)
        if not valid:
            raise InputError(path, f"`{key}` in {title} is {value!r}. Use {wanted}.")
        values[key] = item.type(value)  # type: ignore[operator]
    return shape(**values)


def first_stage(recipe: Recipe) -> Recipe | None:
    """The recipe whose trained weights this one starts from."""
    if not isinstance(recipe.method, Encoder) or not recipe.method.start_from:
        return None
    first = read_recipe(recipe.locate(recipe.method.start_from))
    if not isinstance(first.method, Encoder) or first.method.start_from:
        raise InputError(first.path, "a first stage must be an [encoder] with no `start_from`.")
    # Another shape would not fit, and another split would have seen the validation companies.
    shape = attrgetter("base", "revision", "adapter_rank", "context_size")
    if shape(first.method) != shape(recipe.method) or first.data != recipe.data:
        raise InputError(
            recipe.path,
            f"give it the [data], base, revision, adapter_rank and context_size of {first.path}.",
        )
    return first
