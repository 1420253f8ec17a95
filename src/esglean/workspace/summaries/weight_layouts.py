"""Where a materiality table has its topics, its weights and whom they are for."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from esglean.errors import InputError
from esglean.tables import Row, Table, read_table
from esglean.tables.row import Warn, name_lines
from esglean.taxonomy import Topic
from esglean.workspace.details import tidy
from esglean.workspace.summaries.weight_values import is_blank, is_weight
from esglean.workspace.words import letters_of

_HEADINGS = {
    "topic": """topic, topic id, topic name, topics, esg topic, material topic, issue, esg issue,
        material issue, theme, subject, sujet, thème, enjeu, thema, 议题, 議題, id, name""",
    "weight": """weight, weights, weighting, topic weight, materiality, materiality weight,
        materiality score, importance, relevance, score, rating, level, value, poids,
        pondération, matérialité, gewicht, gewichtung, 权重, 權重""",
    "company": "company, company name, issuer, firm, organisation, entreprise, société, 公司",
    "sector": "sector, sector name, industry, secteur, branche, 行业, 行業",
}
_SYNONYMS = {column: re.split(r",\s+", names) for column, names in _HEADINGS.items()}
_EVERYONE = {"all", "any", "default", "*", "general", "other", "others", "allsectors", "tous"}
_EVERYONE |= {"allcompanies", "allothers", "othersectors"}
_LONGEST_HEADING = 255
_NO_TOPICS = {"total", "totals", "sum", "subtotal", "grandtotal", "somme", "summe", "合计", "合計"}


class Written(NamedTuple):
    """One cell that is not blank. `whose` is a sector or a company, or None for everyone."""

    row: Row
    topic: str
    whose: str | None
    cell: object


class TopicNames:
    """Finds a topic by its id, its name, or both as in "Water (water)"."""

    def __init__(self, topics: Mapping[str, Topic]) -> None:
        self.topics = topics
        self._ids = {_key(one.name): id for id, one in topics.items()}
        self._ids |= {_key(id): id for id in topics}

    def find(self, written: object) -> str | None:
        text = tidy(written) or ""
        if _key(text) in self._ids:
            return self._ids[_key(text)]
        found = {self._ids.get(_key(part)) for part in re.split(r"[(:]| [-–] ", text)}
        return found.pop() if len(found) == 1 else self._ids.get(_plain(text))


def written_weights(
    path: Path, names: TopicNames, groups: Collection[str], warn: Warn
) -> list[Written]:
    """`groups` are the library's sectors and companies, as `letters_of` gives them."""
    topics = [name for id, one in names.topics.items() for name in (id, one.name)]
    table = read_table(path, expected=[name for its in _SYNONYMS.values() for name in its])
    if not _column(table, "topic") and not _column(table, "weight"):
        table = _reread(path, table, names, topics)
    for warning in table.warnings:
        warn(warning.removesuffix(" --sheet chooses another."))
    owners = [key for column in ("company", "sector") if (key := _column(table, column))]
    across = [key for key, heading in table.columns.items() if names.find(heading)]
    headed = _column(table, "topic")
    # A sector may be named like a topic, as Energy is. Only a grid's corner may head the topics.
    is_a_list = headed or _column(table, "weight")
    named = {
        key: sum(bool(names.find(row.fields.get(key))) for row in table)
        for key in table.columns
        if not (is_a_list and key in owners)
    }
    down = max(named, key=lambda key: (named[key], key == headed), default=None)
    if across and (down is None or len(across) >= named[down]) and not _column(table, "weight"):
        return list(_across(table, across, owners))
    if not (down := down if down and named[down] else headed):
        raise InputError(
            path,
            f"it names no topic (its columns: {table.some_headings}). Give it the columns topic "
            f"and weight, with a row for each topic that matters. The topics are: "
            f"{', '.join(names.topics)}.",
        )
    columns = _weight_columns(path, table, {down, *owners}, groups, warn)
    listed = (row for row in table if names.find(row.fields.get(down)))
    if lines := [row.line for row in listed if all(is_blank(row.fields.get(k)) for k in columns)]:
        warn(f"A topic has no weight on {name_lines(lines, table.place)}.")
    return [
        Written(row, topic, whose or _owner(row, owners), row.fields[key])
        for row in table
        if letters_of(topic := tidy(row.fields.get(down)) or "") not in _NO_TOPICS
        for key, whose in columns.items()
        if not is_blank(row.fields.get(key)) and row.fields[key] != table.columns[key]
    ]


def _reread(path: Path, table: Table, names: TopicNames, topics: list[str]) -> Table:
    """Topics may be its headings, or it may have no header."""
    headings = list(table.columns.values())
    if not any(map(names.find, headings)):
        return table
    if any(map(is_weight, headings)):
        return read_table(path, expected=(), headerless=True)
    return read_table(path, expected=topics)


def _across(table: Table, topics: list[str], owners: list[str]) -> Iterator[Written]:
    """A column for each topic, and a row for each sector or company."""
    others = [key for key in table.columns if key not in (*topics, *owners)]
    unknown = [key for key in others if _holds_weights(table, key)]
    owners = owners or [key for key in others[:1] if key not in unknown]
    for row in table:
        if letters_of((whose := _owner(row, owners)) or "") not in _NO_TOPICS:
            for key in (*topics, *unknown):
                if not is_blank(row.fields.get(key)) and _plain(key) not in _NO_TOPICS:
                    yield Written(row, table.columns[key], whose, row.fields[key])


def _weight_columns(
    path: Path, table: Table, taken: set[str], groups: Collection[str], warn: Warn
) -> dict[str, str | None]:
    """The key of each, and the sector or company that heads it."""
    free = {key: heading for key, heading in table.columns.items() if key not in taken}
    filled = [key for key in free if _holds_weights(table, key)]
    known: dict[str, str | None] = {key: free[key] for key in free if letters_of(key) in groups}
    known |= {key: None for key in free if letters_of(key) in _EVERYONE}
    if (weight := _column(table, "weight")) and weight in free:
        if f"{weight}_2" in filled:
            raise InputError(path, f'two columns are headed "{free[weight]}". Rename one of them.')
        if others := [free[key][:80] for key in filled if key not in known and key != weight]:
            warn(f'The weights are those under "{free[weight]}", not {", ".join(others[:8])}.')
        return {weight: None} | known
    if known:
        return {key: free[key] for key in filled if _plain(key) not in _NO_TOPICS} | known
    if len(filled) == 1:
        if not re.fullmatch(r"column_\d+", filled[0]):
            warn(f'"{free[filled[0]]}" was taken for the weights: a larger one counts more.')
        return {filled[0]: None}
    raise InputError(
        path,
        f"no column is headed weight, or with a sector or company of the library (its columns: "
        f"{table.some_headings}). Rename the one that holds the weights.",
    )


def _holds_weights(table: Table, key: str) -> bool:
    cells = [cell for row in table if not is_blank(cell := row.fields.get(key))]
    return 2 * sum(map(is_weight, cells)) > len(cells)


def _owner(row: Row, owners: list[str]) -> str | None:
    names = (tidy(row.fields.get(key)) for key in owners)
    return next((name for name in names if name and letters_of(name) not in _EVERYONE), None)


def _column(table: Table, column: str) -> str | None:
    keys = {_plain(key): key for key in reversed(table.columns)}
    return next((keys[name] for name in map(_plain, _SYNONYMS[column]) if name in keys), None)


def _plain(heading: str) -> str:
    """What "Weight (%)", "weight*" and "WEIGHT:" have in common."""
    return _key(re.sub(r"[(\[].*[)\]]", "", heading[:_LONGEST_HEADING]))


def _key(name: str) -> str:
    return letters_of(name.replace("&", " and ")).replace("labor", "labour")
