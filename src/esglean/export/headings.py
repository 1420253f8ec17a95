"""The headings of a workbook for people: words, where CSV and Parquet have identifiers."""

from collections.abc import Iterable
from dataclasses import replace

from esglean.export.columns import Column

# The others are their names with spaces and a capital.
_HEADINGS = {
    "source": "File",
    "page_label": "Printed page",
    "page_count": "Pages",
    "metric_name": "Key figure",
    "metric": "Key figure id",
    "printed": "As printed",
    "flag_messages": "Checks",
    "flags": "Check codes",
    "unit_id": "Passage id",
    "unit_ids": "Passage ids",
    "unit_count": "Passages",
    "report": "Report id",
    "sdgs": "SDGs",
    "sdg_names": "SDG names",
    "sha256": "SHA-256",
    "reporting_peers": "Peers that report",
    "peer_median": "Peers' median",
}
# Prose, and the characters after which it wraps.
_WRAPPED = {"text": 70, "notes": 40, "flag_messages": 40, "sdg_names": 40, "topics": 40}


def worded(columns: Iterable[Column]) -> list[Column]:
    """One that has a heading keeps it, so a user's name for a topic or metric stays as it is."""
    return [one if one.heading else _worded(one) for one in columns]


def named(heading: str, like: Column) -> Column:
    return replace(like, name=heading, heading=heading)


def _worded(column: Column) -> Column:
    heading = _HEADINGS.get(column.name) or column.name.replace("_", " ").capitalize()
    if column.name in _WRAPPED:
        column = replace(column, wraps=True, widest=_WRAPPED[column.name])
    return replace(column, heading=heading)
