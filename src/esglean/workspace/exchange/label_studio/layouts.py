"""Label Studio's layouts of an export, brought to one: an annotation with its task's data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from esglean.tables import Row
from esglean.workspace.exchange import fields
from esglean.workspace.exchange.label_studio.configuration import NOTE
from esglean.workspace.words import encodable

# In JSON-MIN, the task's data and the answers stand side by side. These are not answers.
_NOT_ANSWERS = {
    *("id", "annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement"),
    *("text", "before", "after", "question", "place", "report", "company", "year", "page"),
    *("topic", "topic_name", "topic_group", "topic_description", "esglean", "sha256", NOTE),
}


@dataclass(frozen=True, kw_only=True)
class Annotation:
    """`choices` are by the name of their control. `about` holds its id, times and annotator."""

    task: str
    data: Row
    about: Row
    choices: dict[str, list[str]]
    note: str
    result_ids: frozenset[str] = frozenset()
    cancelled: bool = False


def annotations_of(row: Row) -> Iterator[Annotation]:
    if isinstance(task := row.fields.get("task"), dict):  # a storage keeps a file for each
        yield from _of_task(replace(row, fields=task | {"annotations": [row.fields]}))
    elif isinstance(row.fields.get("data"), dict):
        yield from _of_task(row)
    elif "annotation_id" not in row.fields and "annotator" not in row.fields:
        raise row.error('a task needs "data" and "annotations". Export it again as JSON.')
    elif fields.text(row, "annotation_id") or row.fields.get("annotator"):
        yield _minimal(row)


def _of_task(row: Row) -> Iterator[Annotation]:
    """Its predictions and drafts are nobody's answer."""
    data = _inner(row, row.fields.get("data"), "data")
    key = "annotations" if "annotations" in row.fields else "completions"
    for about in _objects(row, key):
        choices, notes, ids = dict[str, list[str]](), list[str](), set[str]()
        for result in _objects(about, "result"):
            value = _inner(row, result.fields.get("value") or {}, "value").fields
            ids.add(fields.text(result, "id"))
            if fields.word(result, "type") == "textarea":
                notes += _texts(value.get("text"))
            elif "start" not in value:  # else it is on a few words, and not on the passage
                chosen = value.get("choices") or value.get("taxonomy")
                choices.setdefault(fields.word(result, "from_name"), []).extend(_texts(chosen))
        yield Annotation(
            task=fields.text(row, "id"),
            data=data,
            about=about,
            choices=choices,
            note="\n".join(notes),
            result_ids=frozenset(ids),
            cancelled=any(_is_set(about, flag) for flag in ("was_cancelled", "skipped")),
        )


def _minimal(row: Row) -> Annotation:
    about = {"id": row.fields.get("annotation_id"), "completed_by": row.fields.get("annotator")}
    choices = {}
    for key, value in row.fields.items():
        if key not in _NOT_ANSWERS:
            is_listed = isinstance(value, str) and value.startswith('{"choices"')
            choices[key] = _texts(fields.nested(row, key) if is_listed else value)
    return Annotation(
        task=fields.text(row, "id"),
        data=row,
        about=replace(row, fields=row.fields | about),
        choices=choices,
        note="\n".join(_texts(row.fields.get(NOTE))),
    )


def _texts(value: Any, depth: int = 3) -> list[str]:
    """One text stands bare, and several in a list, which may stand in an object."""
    if isinstance(value, dict) and "start" not in value:
        value = value.get("choices") or value.get("taxonomy") or value.get("text")
    if isinstance(value, list) and depth:
        return [text for item in value for text in _texts(item, depth - 1)]
    return [encodable(value)] if isinstance(value, str) and value else []


def _is_set(row: Row, key: str) -> bool:
    return str(row.fields.get(key)).strip().lower() not in ("none", "false", "0", "")


def _objects(row: Row, key: str) -> list[Row]:
    items = row.fields.get(key) or []
    if not isinstance(items, list):
        raise fields.wrong(row, key, "a list")
    return [_inner(row, item, key) for item in items]


def _inner(row: Row, value: object, key: str) -> Row:
    if not isinstance(value, dict):
        raise row.error(f'"{key}" holds something other than objects. Export it again as JSON.')
    return replace(row, fields={name.strip().lower(): item for name, item in value.items()})
