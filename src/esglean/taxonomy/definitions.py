"""A user's own topic: what defines it, its TOML file, and the ready ones that ship."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

from esglean.errors import UsageError
from esglean.taxonomy import TOPICS, Topic
from esglean.taxonomy.files import parsed_toml
from esglean.wording import did_you_mean

DEFINITION_FORMAT = 1
WITHOUT_A_PARENT = "Other"  # the group of such a topic
MAX_TOPICS = 200
MAX_LENGTH = 12_000  # in all: a definition travels in a spreadsheet's cell

_ID = re.compile(r"\w[\w-]{0,63}")
_LONGEST = {"name": 100, "description": 2000, "keywords": 100, "patterns": 500, "examples": 2000}
_MOST = {"keywords": 300, "patterns": 20, "examples": 50}
_UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True)
class TopicDefinition:
    """`patterns` are regular expressions. `parent` is one of the 31 topics.

    The `id` follows from the name, unless it is given. A fault raises `UsageError`.

    >>> esglean.TopicDefinition(name="Food waste", description="Unsold food.", parent="waste").id
    'food-waste'
    """

    id: str = ""
    name: str
    description: str
    parent: str | None = None
    keywords: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        tidy: dict[str, Any] = {
            key: _text(key, getattr(self, key)) for key in _LONGEST.keys() - _MOST
        }
        for key in ("name", "description"):
            if not any(map(str.isalnum, tidy[key])):
                raise UsageError(f"The {key} is missing. A topic needs a name and a description.")
        tidy |= {key: _texts(key, getattr(self, key)) for key in _MOST}
        tidy["id"] = _checked_id(_text("id", self.id).lower() or id_from(tidy["name"]))
        tidy["parent"] = _parent(_text("parent", self.parent))
        for key, value in tidy.items():
            object.__setattr__(self, key, value)
        if len(self.as_json()) > MAX_LENGTH:
            raise UsageError(f"A topic may have {MAX_LENGTH:,} characters in all. Shorten it.")

    @property
    def topic(self) -> Topic:
        group = TOPICS[self.parent].group if self.parent else WITHOUT_A_PARENT
        return Topic(id=self.id, group=group, name=self.name, description=self.description)

    @property
    def has_keywords(self) -> bool:
        return bool(self.keywords or self.patterns)

    def as_json(self) -> str:
        return json.dumps({"format": DEFINITION_FORMAT} | asdict(self), ensure_ascii=False)


def id_from(name: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not "\u0300" <= c <= "\u036f")
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).lower())
    return "-".join(words)[:64].rstrip("-")


def definition_from(table: object) -> TopicDefinition:
    """From a table of a file, or from what `as_json` wrote."""
    given = _keys(table)
    _check_format(given.pop("format", DEFINITION_FORMAT))
    known = [field.name for field in fields(TopicDefinition)]
    for key in sorted(given.keys() - set(known)):
        raise UsageError(
            f"Unknown key '{key:.70}'.{did_you_mean(key, known)} The keys are: {', '.join(known)}."
        )
    given = {"name": "", "description": ""} | given
    return TopicDefinition(**given)


def parse_definitions(text: str) -> list[TopicDefinition]:
    cure = """Put texts in straight "double quotes", and regular expressions in 'single quotes'."""
    top = _keys(parsed_toml(text, cure))
    _check_format(top.pop("format", DEFINITION_FORMAT))
    tables = [top] if top else []  # one topic needs no header
    if len(top) == 1 and top.keys() <= {"topic", "topics"}:
        (tables,) = (one if isinstance(one, list) else [one] for one in top.values())
    if not 1 <= len(tables) <= MAX_TOPICS:
        raise UsageError(
            f"It defines {len(tables):,} topics. Give 1 to {MAX_TOPICS}, each as a [[topic]] with "
            "a name and a description."
        )
    definitions = []
    for number, table in enumerate(tables, start=1):
        try:
            definitions.append(definition_from(table))
        except UsageError as error:
            raise UsageError(f"Topic {number}: {error}" if tables[1:] else str(error)) from None
    return definitions


def as_toml(definitions: Iterable[TopicDefinition]) -> str:
    lines = [f"format = {DEFINITION_FORMAT}"]
    for definition in definitions:
        lines += ["", "[[topic]]"]
        for key, value in asdict(definition).items():
            if isinstance(value, str):
                lines.append(f"{key} = {_quoted(value)}")
            elif value:
                lines += [f"{key} = [", *(f"    {_quoted(one)}," for one in value), "]"]
    return "\n".join(lines) + "\n"


@cache
def ready_topics() -> Mapping[str, TopicDefinition]:
    """The definitions that ship, by id: topics as fine as one metric, each under one of the 31.

    >>> esglean.ready_topics()["living-wage"].parent
    'labour'
    """
    text = Path(__file__).with_name("ready.toml").read_text(encoding="utf-8")
    return {one.id: one for one in parse_definitions(text)}


def _keys(table: object) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise UsageError("Write each topic as a [[topic]] with a name and a description.")
    return {str(key).strip().lower(): value for key, value in table.items()}


def _check_format(version: object) -> None:
    if type(version) is int and version > DEFINITION_FORMAT:
        raise UsageError(f"Format {version} is from a later esglean. Upgrade esglean.")
    if str(version) != str(DEFINITION_FORMAT):
        raise UsageError(f"The format is {version!r:.40}. Write format = {DEFINITION_FORMAT}.")


def _text(key: str, value: object) -> str:
    if not isinstance(value, str | None):
        raise UsageError(f"{key}: {value!r:.60} is no text. Put it in quotes.")
    text = unicodedata.normalize("NFC", value or "")
    text = text.strip() if key == "patterns" else " ".join(text.split())
    if _UNPRINTABLE.search(text):  # in double quotes, TOML makes a backspace of \b
        raise UsageError(
            f"{key}: {text!r:.60} holds a control character. In a TOML file, put a text with "
            "backslashes in 'single quotes'."
        )
    if len(text) > (longest := _LONGEST.get(key, MAX_LENGTH)):
        raise UsageError(f"{key}: '{text[:30]}…' has over {longest:,} characters. Shorten it.")
    return text


def _texts(key: str, value: object) -> tuple[str, ...]:
    if isinstance(value, str):  # one a line, as in the app's form
        value = re.split("[\r\n,;，、；]" if key == "keywords" else "[\r\n]", value)
    if not isinstance(value, list | tuple | None):
        raise UsageError(f'{key}: {value!r:.60} is no list. Write {key} = ["one", "another"].')
    texts = tuple(dict.fromkeys(filter(None, (_text(key, one) for one in value or ()))))
    if len(texts) > _MOST[key]:
        raise UsageError(f"There are {len(texts):,} {key}. Give {_MOST[key]} at most.")
    return texts


def _checked_id(id: str) -> str:
    if id in TOPICS:
        raise UsageError(
            f"'{id}' is one of the {len(TOPICS)} topics that ship. Choose another name or id."
        )
    if not _ID.fullmatch(id):
        raise UsageError(f"'{id:.70}' is no id. Use up to 64 letters, digits and hyphens.")
    return id


def _parent(typed: str) -> str | None:
    ids = {name.lower(): one.id for one in TOPICS.values() for name in (one.id, one.name)}
    if typed and typed.lower() not in ids:
        raise UsageError(
            f"Unknown parent '{typed:.70}'.{did_you_mean(typed.lower(), list(TOPICS))} "
            f"Use one of: {', '.join(TOPICS)}."
        )
    return ids.get(typed.lower())


def _quoted(text: str) -> str:
    return f"'{text}'" if "\\" in text and "'" not in text else json.dumps(text, ensure_ascii=False)
