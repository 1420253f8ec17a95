"""The labels in one row, as people and spreadsheets spell them."""

import re
from collections.abc import Collection

from esglean.tables import Row
from esglean.taxonomy import SDGS

_GOAL = re.compile(r"(?:sdg|goal)?[-_ ]?0*([0-9]{1,2})(?:\.0*)?")
_EMPTY_CELLS = {"", "nan", "none", "null", "n/a", "-"}
_FLAGS = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}


def names(row: Row, key: str, known: Collection[str]) -> tuple[str, ...]:
    found = {spelling.lower(): spelling for spelling in _items(row, key)}
    for name, spelling in found.items():
        if name not in known:
            raise row.error(f'"{key}" has {spelling!r}. Use one of: {", ".join(known)}.')
    return tuple(found)


def goals(row: Row, key: str) -> tuple[int, ...]:
    numbers = []
    for spelling in _items(row, key):
        match = _GOAL.fullmatch(spelling.lower())
        if not match or int(match[1]) not in SDGS:
            raise row.error(
                f'"{key}" has {spelling}. Use a goal\'s number from 1 to 17, or null for none.'
            )
        numbers.append(int(match[1]))
    return tuple(dict.fromkeys(numbers))


def flag(row: Row, key: str, default: bool) -> bool:
    spelling = str(row.fields.get(key)).strip().lower()
    if not _is_filled(spelling):
        return default
    if spelling not in _FLAGS:
        raise row.error(f'"{key}" is {row.fields[key]!r}. Use true or false.')
    return _FLAGS[spelling]


def initiative_id(row: Row, key: str) -> str | None:
    value = row.fields.get(key)
    given = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    if any(type(item) not in (str, int, float) for item in given):
        raise row.error(
            f'"{key}" is not an id. Give the units of one initiative the same text or number, '
            "and the others null."
        )
    ids = list(dict.fromkeys(filter(_is_filled, map(_id_text, given))))
    if len(ids) > 1:
        raise row.error(
            f"initiatives {ids[0]!r} and {ids[1]!r} overlap here. "
            f'Keep one id in "{key}", or merge them into one initiative.'
        )
    return ids[0] if ids else None


def _id_text(item: object) -> str:
    """Spreadsheets save 1 as 1.0."""
    return str(int(item) if isinstance(item, float) and item.is_integer() else item).strip()


def _items(row: Row, key: str) -> list[str]:
    value = row.fields.get(key)
    items = value if isinstance(value, list) else re.split("[,;]", str(value))
    return list(filter(_is_filled, (str(item).strip() for item in items)))


def _is_filled(spelling: str) -> bool:
    return spelling.lower() not in _EMPTY_CELLS
