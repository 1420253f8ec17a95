"""Initiatives given as IOBES tags."""

from dataclasses import replace

from esglean.labelled.units import Entry
from esglean.tables import Row

_TAGS = "O (outside), S (a single unit), B (begin), I (inside) or E (end)"
_RUNS = "Tag an initiative S, or B, then any number of I, then E."


def with_tagged_initiatives(report: list[Entry], has_ids: bool) -> list[Entry]:
    """Give each tagged run an id. Where the file has ids too, they must mark the same runs."""
    tagged, count = [], 0
    begun: Row | None = None
    previous_id = page = None
    for entry in report:
        row, tag = entry.row, _tag(entry.row)
        goes_on = tag in "IE"
        if begun and not goes_on:
            raise row.error(
                f'"tag" is {tag}, but the initiative begun on line {begun.line} has no E. {_RUNS}'
            )
        if goes_on and not begun:
            raise row.error(f'"tag" is {tag}, but no initiative was begun with B. {_RUNS}')
        begun = (begun or row) if tag in "BI" else None
        count += tag in "BS"
        if has_ids:
            starts_anew = entry.page != page and not goes_on  # ids may restart on each page
            _check_id(entry, tag, None if starts_anew else previous_id)
            previous_id, page = entry.unit.initiative, entry.page
        elif tag != "O":
            entry = Entry(row, replace(entry.unit, initiative=str(count)))
        tagged.append(entry)
    if begun:
        raise begun.error(f'"tag" is B, but the report ends with no E. {_RUNS}')
    return tagged


def _tag(row: Row) -> str:
    value = row.fields.get("tag")
    if value is None:
        raise row.error(f'"tag" is missing, though other lines have it. Use {_TAGS}.')
    tag = str(value).strip().upper()
    if tag not in set("IOBES"):
        raise row.error(f'"tag" is {value!r}, which is unknown. Use {_TAGS}.')
    return tag


def _check_id(entry: Entry, tag: str, previous_id: str | None) -> None:
    own = entry.unit.initiative
    if tag not in ("O" if own is None else "IE" if own == previous_id else "BS"):
        raise entry.row.error(
            f'"tag" is {tag}, which does not fit "initiative" here and on the line before. '
            "Make them agree, or keep only one of the two keys."
        )
