"""A recipe: everything that decides what training produces, read from a TOML file."""

import difflib
import math
import os
import re
from dataclasses import MISSING, dataclass, field, fields, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

from esglean.errors import InputError, UsageError
from esglean.labelled import labelled_files
from esglean.storage import sha256_of, user_path
from esglean.taxonomy.files import parsed_toml, read_text
from esglean.training.goals.settings import Goals
from esglean.training.news.files import news_files
from esglean.training.news.settings import News
from esglean.training.settings import Data, Encoder, Lexical, Search, Tagger, Vote, number

_Section = TypeVar("_Section")

Method = Lexical | Encoder | Tagger | Goals | News | Vote
METHODS: dict[str, type[Method]] = {
    "lexical": Lexical,
    "encoder": Encoder,
    "tagger": Tagger,
    "goals": Goals,
    "news": News,
    "vote": Vote,
}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    path: Path
    name: str
    description: str
    seed: int
    data: Data
    method: Method
    later_stages: tuple[Path, ...] = ()  # the recipes that start from this one
    search: Search | None = None
    searched: dict[str, list[Any]] = field(default_factory=dict)  # values to try, by setting

    def locate(self, name: str) -> Path:
        """A path in the recipe: relative to the recipe, with $ESGLEAN_DATA filled in."""
        if name.startswith("$ESGLEAN_DATA/"):
            shared = Path(os.environ.get("ESGLEAN_DATA") or "../shared")
            path = shared / name.removeprefix("$ESGLEAN_DATA/")
            if not os.path.exists(path):  # which also stands a name that is too long
                raise InputError(path, "no such file. Set ESGLEAN_DATA to the data's folder.")
            return path
        return self.path.parent / user_path(name)

    def data_files(self) -> list[Path]:
        data = self.data
        others, files = (data.sentences, data.sentence_labels), labelled_files
        if isinstance(self.method, News):
            others, files = (self.method.validation, self.method.issue_names), news_files
        names = filter(None, (data.labelled, data.unlabelled, *data.more_labels, *others))
        return [file for name in names for file in files(self.locate(name))]

    def data_hashes(self) -> dict[str, str]:
        """For a card, which must hold no path. A name that recurs gets its folder's in front."""
        hashes: dict[str, str] = {}
        for file in self.data_files():
            name = f"{file.parent.name}/{file.name}" if file.name in hashes else file.name
            hashes[name] = sha256_of(file)
        return hashes


@dataclass(frozen=True, kw_only=True)
class _Head:
    name: str
    description: str = ""
    seed: int = number(0, 0, 2**31)


def read_recipe(path: Path) -> Recipe:
    try:
        table = parsed_toml(read_text(path, "a recipe's settings"), "Correct that line.")
    except UsageError as error:
        raise InputError(path, str(error)) from None
    named = [name for name in METHODS if name in table]
    if len(named) != 1:
        sections = ", ".join(f"[{name}]" for name in METHODS)
        raise InputError(path, f"a recipe needs exactly one of these sections: {sections}.")
    settings = table.pop(named[0])
    method: Method = _section(path, f"[{named[0]}]", settings, METHODS[named[0]])
    search, searched = _search(path, table.pop("search", None), settings, method)
    data = _section(path, "[data]", table.pop("data", {}), Data)
    is_taught = isinstance(method, Encoder) and (method.teacher or method.imitation_share)
    if isinstance(method, Encoder):
        _check_encoder(path, method)
    if isinstance(method, News):
        _check_news(path, method, data)
    elif bool(data.more_labels) != bool(data.unlabelled) and (data.more_labels or not is_taught):
        raise InputError(path, "`more_labels` and `unlabelled` in [data] go together. Give both.")
    if bool(data.sentences) != bool(data.sentence_labels):
        raise InputError(
            path, "`sentences` and `sentence_labels` in [data] go together. Give both."
        )
    if data.prune and not isinstance(method, Lexical | Encoder):
        raise InputError(path, "`prune` is for [lexical] and [encoder] only. Take it out.")
    head = _section(path, "the recipe", {"name": path.stem} | table, _Head)
    if not re.fullmatch(r"\w[\w.-]*", head.name):
        raise InputError(path, f"the name is {head.name!r}. Use letters, digits and dashes.")
    return Recipe(
        path=path, data=data, method=method, search=search, searched=searched, **vars(head)
    )


def _check_encoder(path: Path, method: Encoder) -> None:
    if method.imitation_share and (method.teacher or not method.start_from):
        raise InputError(
            path, "`imitation_share` learns from `start_from`. Name that, and no `teacher`."
        )
    if not method.epochs and not method.start_from:
        raise InputError(
            path, "with `epochs = 0` nothing is learnt. Raise it, or set `start_from`."
        )
    if method.minor_words and not method.merge_tokens:
        raise InputError(path, "`minor_words` needs `merge_tokens = true`. Add it.")


def _check_news(path: Path, method: News, data: Data) -> None:
    if bool(method.translate_out) != bool(method.translate_back):
        raise InputError(path, "`translate_out` and `translate_back` go together. Give both.")
    if method.self_training_share and not data.unlabelled:
        raise InputError(path, "`self_training_share` needs `unlabelled` in [data]. Name a file.")
    if method.contrastive != "none" and not method.epochs:
        raise InputError(path, "`contrastive` acts in fine-tuning. Set `epochs` to 1 or more.")


def check_searchable(path: Path, method: Method) -> None:
    if not isinstance(method, Lexical | Encoder):
        raise InputError(
            path,
            "only a [lexical] or an [encoder] recipe can be searched. For another, train it and "
            "run `esglean tradeoff --model DIR`.",
        )


def _search(
    path: Path, table: Any, settings: dict[str, Any], method: Method
) -> tuple[Search | None, dict[str, list[Any]]]:
    if table is None:
        return None, {}
    check_searchable(path, method)
    own = {item.name for item in fields(Search)}
    lists = {key: table.pop(key) for key in table.keys() - own} if isinstance(table, dict) else {}
    search, searched = _section(path, "[search]", table, Search), {}
    for key, values in sorted(lists.items()):
        each = values if isinstance(values, list) and values else [values]
        tried = [_section(path, "[search]", settings | {key: one}, type(method)) for one in each]
        searched[key] = list(dict.fromkeys(getattr(one, key) for one in tried))
    if not searched:
        raise InputError(
            path, "[search] lists nothing to try. Give a setting of the method a list of values."
        )
    return search, searched


def _section(path: Path, title: str, table: Any, shape: type[_Section]) -> _Section:
    if not isinstance(table, dict):
        raise InputError(path, f"{title} must be a section. Put its settings on lines below it.")
    known = {item.name: item for item in fields(shape)}  # type: ignore[arg-type]
    for key in sorted(table.keys() - known.keys()):
        near = difflib.get_close_matches(key, known, n=1) or list(known)
        raise InputError(path, f"{title} has no setting `{key:.70}`. Use: {', '.join(near)}.")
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
            wanted += f" to {high}" if high < math.inf else " up"
            valid = type(value) in (int, item.type) and low <= value <= high and value < math.inf
        elif "choices" in item.metadata:
            wanted = " or ".join(f'"{one}"' for one in item.metadata["choices"])
            valid = value in item.metadata["choices"]
        elif item.type is bool:
            wanted, valid = "true or false", isinstance(value, bool)
        elif item.type is str:
            wanted, valid = "text in quotes", isinstance(value, str)
        else:
            value = [value] if key == "more_labels" and isinstance(value, str) else value
            wanted = 'a list of text, such as ["en"]'
            valid = isinstance(value, list) and all(isinstance(one, str) for one in value)
        if not valid:
            raise InputError(path, f"`{key}` in {title} is {value!r:.70}. Use {wanted}.")
        values[key] = item.type(value)  # type: ignore[operator]
    return shape(**values)


def first_stage(recipe: Recipe) -> Recipe | None:
    """The recipe whose trained weights this one starts from."""
    if not isinstance(recipe.method, Encoder) or not recipe.method.start_from:
        return None
    first = _earlier(recipe, "start_from", "an earlier stage")
    # Another shape would not fit, and another split would have seen the validation companies.
    shape = attrgetter("base", "revision", "adapter_rank", "frozen_layers", "context_size")
    split = attrgetter("labelled", "languages", "validation_share", "also_validate_on")
    if shape(first.method) != shape(recipe.method) or split(first.data) != split(recipe.data):
        raise InputError(
            recipe.path,
            "give it the labelled data, languages, validation_share, base, revision, "
            f"adapter_rank, frozen_layers and context_size of {first.path}.",
        )
    return first


def teacher_of(recipe: Recipe) -> Recipe | None:
    """The recipe whose trained model this one learns from, beside the labels."""
    if not isinstance(recipe.method, Encoder) or not recipe.method.teacher:
        return None
    return _earlier(recipe, "teacher", "a teacher")


def _earlier(recipe: Recipe, key: str, role: str) -> Recipe:
    earlier = read_recipe(recipe.locate(getattr(recipe.method, key)))
    if not isinstance(earlier.method, Encoder):
        raise InputError(earlier.path, f"{role} must be an [encoder]. Name another.")
    later = (*recipe.later_stages, recipe.path.resolve())
    if earlier.path.resolve() in later:
        raise InputError(recipe.path, f"`{key}` leads back to this recipe. Name another.")
    return replace(earlier, later_stages=later)
