"""The user's table of how much each topic matters: reading one, and the one that is kept."""

import difflib
import json
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from esglean.errors import InputError, WorkspaceError
from esglean.storage import replacing
from esglean.tables.row import Warn
from esglean.workspace.database import Store, timestamp
from esglean.workspace.summaries.records import Materiality, Weight
from esglean.workspace.summaries.weight_layouts import TopicNames, Written, written_weights
from esglean.workspace.summaries.weight_values import Value, decimal_marks, read_weight
from esglean.workspace.topics import all_topics
from esglean.workspace.words import encodable, letters_of, words_of

FILE = "materiality.json"
FORMAT = 1
_MOST_NAMED = 40  # of the unknown topics


def read_materiality(store: Store, path: Path, name: str | None = None) -> Materiality:
    with store.reading() as db:
        names = TopicNames(all_topics(db))
        rows = db.execute("SELECT name FROM companies UNION SELECT sector FROM reports")
        groups = {letters_of(one) for (one,) in rows if one}
    warnings: list[str] = []
    try:
        written = written_weights(path, names, groups, warnings.append)
        weights = _weights(path, written, names, warnings.append)
    except InputError as error:  # an upload is read under another name
        raise InputError(name or path, error.problem) from None
    return Materiality(name=encodable(name or path.name), weights=weights, warnings=(*warnings,))


def keep(store: Store, table: Materiality) -> Materiality:
    kept = replace(table, kept_at=timestamp())
    try:
        with replacing(store.folder / FILE) as scratch:
            scratch.write_text(json.dumps({"format": FORMAT} | asdict(kept), indent=1))
    except OSError as error:
        raise WorkspaceError(
            f"{store.folder / FILE}: {error.strerror}. Check that you may write to the workspace."
        ) from error
    return kept


def kept_materiality(store: Store) -> Materiality | None:
    path, cure = store.folder / FILE, "`esglean compare --equal-weights --keep-weights` removes it."
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise WorkspaceError(f"{path}: a newer esglean wrote it. Upgrade, or {cure}")
        return Materiality(
            name=stored["name"],
            weights=tuple(Weight(id, float(its), whose) for id, its, whose in stored["weights"]),
            warnings=tuple(stored["warnings"]),
            kept_at=stored["kept_at"],
        )
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise WorkspaceError(f"{path}: the kept weights cannot be read. {cure}") from error


def forget(store: Store) -> None:
    (store.folder / FILE).unlink(missing_ok=True)


def _weights(
    path: Path, written: Sequence[Written], names: TopicNames, warn: Warn
) -> tuple[Weight, ...]:
    marks = decimal_marks([one.cell for one in written])
    found: dict[tuple[str, str], tuple[Written, Value]] = {}
    unknown: dict[str, Written] = {}
    for one in written:
        if not (topic := names.find(one.topic)):
            unknown.setdefault(one.topic, one)
            continue
        value = _value(one, marks)
        first, known = found.setdefault((topic, letters_of(one.whose or "")), (one, value))
        if known.number != value.number:
            raise one.row.error(
                f'{one.topic} has the weight "{one.cell}" here, but "{first.cell}" on '
                f"{first.row.place} {first.row.line}. Keep one, or give each a sector or company."
            )
    strangers = _strangers(list(unknown.values()), names) if unknown else ""
    if not any(value.number for _, value in found.values()):
        problem = "no topic has a weight above 0. Give one to each topic that matters."
        raise InputError(path, f"{problem} {strangers}".strip())
    if strangers:
        warn(strangers)
    _check_scales(list(found.values()), warn)
    return tuple(Weight(key[0], value.number, one.whose) for key, (one, value) in found.items())


def _value(written: Written, marks: Collection[str]) -> Value:
    try:
        return read_weight(written.cell, marks)
    except ValueError as error:
        raise written.row.error(f'"{str(written.cell)[:40]}" {error}') from None


def _check_scales(values: Sequence[tuple[Written, Value]], warn: Warn) -> None:
    """Only their proportions count, so those that meet in one company must share a scale."""
    percents = {one.whose: one for one, value in values if value.form == "percent" and value.number}
    for one, value in values:
        is_share = value.form == "percent" or value.number <= (value.form == "number")
        if not is_share and (other := percents.get(one.whose)):
            raise one.row.error(
                f'"{one.cell}" stands beside percentages such as "{other.cell}". '
                "Write all weights in one way."
            )
    if {"word", "number"} <= {value.form for _, value in values if value.number}:
        warn("It has both words and numbers. High counts as 3, medium as 2 and low as 1.")


def _strangers(unknown: Sequence[Written], names: TopicNames) -> str:
    named = [
        f'"{one.topic[:60]}" ({one.row.place} {one.row.line}{_hint(one.topic[:200], names)})'
        for one in unknown[:_MOST_NAMED]
    ]
    if rest := unknown[_MOST_NAMED:]:
        named.append(f"and {len(rest):,} more")
    return (
        f"Unknown topics, whose weights are not used: {', '.join(named)}. "
        f"Use a topic's name or id: {', '.join(names.topics)}."
    )


def _hint(written: str, names: TopicNames) -> str:
    words = set(words_of(written)) - {"and"}
    spelt = {letters_of(name): id for id, one in names.topics.items() for name in (id, one.name)}
    near = [spelt[one] for one in difflib.get_close_matches(letters_of(written), spelt, 1, 0.75)]
    near = near or [id for id, one in names.topics.items() if words & {id, *words_of(one.name)}]
    return f"; did you mean {' or '.join(near[:2])}?" if near else ""
