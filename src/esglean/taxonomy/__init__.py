"""The topics, kinds, goals and issues that texts are labelled with, from the files beside this."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from esglean.errors import UsageError


@dataclass(frozen=True)
class Topic:
    id: str
    group: str
    name: str
    description: str


@dataclass(frozen=True)
class Kind:
    id: str
    name: str
    description: str


@dataclass(frozen=True)
class Goal:
    """One of the UN Sustainable Development Goals."""

    number: int
    name: str
    colour: str


@dataclass(frozen=True)
class Issue:
    """What news is about. `names` are by language, and `topics` are where reports treat it."""

    code: str
    group: str
    name: str
    names: Mapping[str, str]
    description: str
    topics: tuple[str, ...]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


_DATA = _read("topics.toml")

TOPICS = {
    topic: Topic(id=topic, group=group, **fields)
    for group, topics in _DATA["topics"].items()
    for topic, fields in topics.items()
}
KINDS = {kind: Kind(id=kind, **fields) for kind, fields in _DATA["kinds"].items()}
SDGS = {int(key): Goal(number=int(key), **fields) for key, fields in _read("goals.toml").items()}
ISSUES = {
    code: Issue(code=code, group=group, **fields | {"topics": tuple(fields["topics"])})
    for group, issues in _read("issues.toml").items()
    for code, fields in issues.items()
}


def select_topics(
    wanted: str | Iterable[str] | None, known: Mapping[str, Topic] = TOPICS
) -> tuple[str, ...]:
    """Topic ids as a person types them, in the taxonomy's order. Nothing named means all."""
    typed = [wanted] if isinstance(wanted, str) else wanted or ()
    chosen = {word.strip().lower() for entry in typed for word in entry.split(",")} - {""}
    for word in sorted(chosen - known.keys()):
        near = [
            topic.id
            for topic in known.values()
            if re.search(rf"\b{re.escape(word)}", f"{topic.name} {topic.description}".lower())
        ]
        near = near[:4] or difflib.get_close_matches(word, known, n=1)
        hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
        raise UsageError(f"Unknown topic '{word}'.{hint} The topics are: {', '.join(known)}.")
    return tuple(topic for topic in known if topic in chosen or not chosen)
