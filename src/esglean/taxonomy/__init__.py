"""The topics, kinds, goals and issues that texts are labelled with, from the files beside this."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from esglean.errors import UsageError
from esglean.wording import did_you_mean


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
    """Ids, in the taxonomy's order, from ids or names as a person types them. None means all."""
    by_name = {topic.name.lower(): topic.id for topic in known.values()}
    entries = (
        entry.strip().lower() for entry in ([wanted] if isinstance(wanted, str) else wanted or ())
    )
    words = (
        word.strip() for one in entries for word in ([one] if one in by_name else one.split(","))
    )
    chosen = {word if word in known else by_name.get(word, word) for word in words} - {""}
    for word in sorted(chosen - known.keys()):
        described = [
            topic.id
            for topic in known.values()
            if re.search(rf"\b{re.escape(word)}", f"{topic.name} {topic.description}".lower())
        ]
        hint = did_you_mean(word, {f"{word} {id}": id for id in described} or list(known))
        raise UsageError(f"Unknown topic '{word}'.{hint} The topics are: {', '.join(known)}.")
    return tuple(topic for topic in known if topic in chosen or not chosen)
