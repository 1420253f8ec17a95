"""Own topics as rows, and the files and names that they come from."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.export.outputs import Output, chosen_format, destination
from esglean.export.streams import stream_to
from esglean.storage import user_path
from esglean.taxonomy.definitions import (
    MAX_TOPICS,
    TopicDefinition,
    as_toml,
    definition_from,
    id_from,
    parse_definitions,
    ready_topics,
)
from esglean.taxonomy.files import read_text
from esglean.wording import did_you_mean
from esglean.workspace.database import Db

Source = TopicDefinition | str | PathLike[str]


def own_definitions(db: Db) -> dict[str, TopicDefinition]:
    rows = db.execute(
        "SELECT topic, definition FROM definitions JOIN topics ON id = topic "
        "WHERE origin = 'own' ORDER BY place"
    )
    return {topic: _parsed(definition) for topic, definition in rows}


def gathered(sources: Source | Iterable[Source]) -> list[TopicDefinition]:
    """Each source is a definition, a TOML file, or a ready topic's id or name. All are checked."""
    found: dict[str, TopicDefinition] = {}
    for source in [sources] if isinstance(sources, TopicDefinition | str | PathLike) else sources:
        for one in [checked(source)] if isinstance(source, TopicDefinition) else _named(source):
            if found.setdefault(one.id, one) != one:
                raise UsageError(f"Two topics have the id '{one.id}'. Rename one of them.")
    return list(found.values())


def checked(definition: TopicDefinition) -> TopicDefinition:
    from esglean.workspace.own.matching import Matcher

    try:
        Matcher(definition)
    except UsageError as error:
        raise UsageError(f"{definition.name}: {error}") from None
    return definition


def store_definitions(db: Db, definitions: Sequence[TopicDefinition]) -> None:
    """One whose id is known takes the place of that topic, and inherits its decisions."""
    if len(own_definitions(db).keys() | {one.id for one in definitions}) > MAX_TOPICS:
        raise UsageError(f"A workspace may have {MAX_TOPICS} topics of its own. Remove some.")
    for one in definitions:
        db.execute(
            """INSERT INTO topics (id, name, description, "group", origin, place)
            VALUES (?1, ?2, ?3, ?4, 'own', (SELECT max(place) + 1 FROM topics)) ON CONFLICT (id)
            DO UPDATE SET name = ?2, description = ?3, "group" = ?4, origin = 'own', retired = 0""",
            (one.id, one.name, one.description, one.topic.group),
        )
        db.execute("INSERT OR REPLACE INTO definitions VALUES (?, ?)", (one.id, one.as_json()))


def adopt_definitions(db: Db, incoming: Iterable[TopicDefinition]) -> list[str]:
    """Store those that came with decisions, unless defined or removed here. Gives warnings."""
    latest, own = {one.id: one for one in incoming}, own_definitions(db)
    known = {id for (id,) in db.execute("SELECT id FROM topics WHERE origin != 'imported'")}
    store_definitions(db, [one for id, one in latest.items() if id not in known])
    return [
        f"It defines {id} otherwise. The workspace keeps its own definition."
        for id, one in latest.items()
        if own.get(id, one) != one
    ]


def ready_topic(typed: str) -> TopicDefinition:
    if found := _called(list(ready_topics().values()), typed):
        return found
    hint = did_you_mean(id_from(typed), list(ready_topics()))
    raise UsageError(f"'{typed}' is no ready topic.{hint} `esglean topics ready` lists them.")


def find_definitions(db: Db, topics: str | Iterable[str]) -> list[TopicDefinition]:
    """By their ids or names."""
    known, found = list(own_definitions(db).values()), {}
    for typed in [topics] if isinstance(topics, str) else topics:
        if not (one := _called(known, typed)):
            listed = ", ".join(each.id for each in known) or "none"
            raise UsageError(f"'{typed}' is not a topic of your own. The workspace has: {listed}.")
        found[one.id] = one
    return list(found.values())


def write_definitions(definitions: Sequence[TopicDefinition], output: Output) -> None:
    if not definitions:
        raise UsageError("The workspace has no topics of its own. `esglean topics add` adds one.")
    with stream_to(destination(output), chosen_format(output, "toml", ["toml"])) as stream:
        stream.write(as_toml(definitions))


def delete_definition(db: Db, topic: str) -> None:
    db.execute("DELETE FROM definitions WHERE topic = ?", (topic,))
    try:
        db.execute("DELETE FROM topics WHERE id = ?", (topic,))
    except sqlite3.IntegrityError:  # it has decisions
        db.execute("UPDATE topics SET retired = 1 WHERE id = ?", (topic,))


@lru_cache(maxsize=2 * MAX_TOPICS)
def _parsed(text: str) -> TopicDefinition:
    return definition_from(json.loads(text))


def _called(known: Sequence[TopicDefinition], typed: str) -> TopicDefinition | None:
    by_id = (one for one in known if one.id == typed.strip().lower())
    by_name = (one for one in known if id_from(typed) in (one.id, id_from(one.name)))
    return next(by_id, None) or next(by_name, None)


def _named(source: str | PathLike[str]) -> list[TopicDefinition]:
    path = user_path(source)
    if not isinstance(source, str) or path.suffix or path.name != source or _is_file(path):
        return _read(path)
    return [ready_topic(source)]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _read(path: Path) -> list[TopicDefinition]:
    text = read_text(path, "topics")
    try:
        return list(map(checked, parse_definitions(text)))
    except UsageError as error:
        raise InputError(path, str(error)) from None
