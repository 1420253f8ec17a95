"""Finding the passage of a task that esglean did not write, by its text."""

from functools import cached_property
from pathlib import PurePath

from esglean.tables import Row
from esglean.workspace import library
from esglean.workspace.anchors import anchor_of
from esglean.workspace.exchange import fields
from esglean.workspace.exchange.label_studio.layouts import Annotation
from esglean.workspace.readings import reading_of
from esglean.workspace.records import Anchor, Entry
from esglean.workspace.scores import View
from esglean.workspace.words import letters_of, words_of

_Place = tuple[int, int | None, Entry]  # a passage, its page and its report


class Matcher:
    """With no view, it stands for an empty library. `unmatched` names the tasks that failed."""

    def __init__(self, view: View | None) -> None:
        self._view = view
        self._unmatched: dict[str, None] = {}

    @property
    def unmatched(self) -> list[str]:
        return list(self._unmatched)

    def anchor(self, annotation: Annotation) -> Anchor | None:
        data = annotation.data
        if not (text := fields.text(data, "text")):
            raise data.error('the task has no "text" in its data. Give the passage that name.')
        places = [one for one in self._places(text) if _fits(data, one)]
        if self._view and len(places) == 1:
            ((passage, _, entry),) = places
            return anchor_of(self._view.db, entry.sha256, [passage])
        name = f"task {annotation.task}" if annotation.task else f"line {data.line}"
        words = text if len(text) <= 40 else f"{text[:40]}…"
        why = f"in {len(places)} places" if places else "not found"
        self._unmatched[f'{name}, "{words}" ({why})'] = None
        return None

    @cached_property
    def _entries(self) -> dict[int | None, Entry]:
        return {one.reading: one for one in library.entries(self._view)} if self._view else {}

    def _places(self, text: str) -> list[_Place]:
        """Case, accents, spacing and punctuation may differ."""
        if not (self._view and (words := words_of(text))):
            return []
        rows = self._view.db.execute(
            "SELECT id, page, text FROM units WHERE id IN "
            "(SELECT rowid FROM search WHERE search MATCH ?)",
            (f'^"{" ".join(words[:30])}"',),
        )
        letters = letters_of(text)
        return [
            (id, page, self._entries[reading_of(id)])
            for id, page, found in rows
            if reading_of(id) in self._entries and letters_of(found) == letters
        ]


def _fits(data: Row, place: _Place) -> bool:
    """Whatever the task says of its place must hold: reports repeat each other's sentences."""
    _, page, entry = place
    known: dict[str, list[object]] = {
        "sha256": [entry.sha256],
        "report": [entry.name, PurePath(entry.name).stem],
        "company": [entry.company],
        "year": [entry.year],
        "page": [page],
    }
    for key, values in known.items():
        given = fields.text(data, key).removesuffix(".0").replace("\\", "/")
        given = letters_of(given.rpartition("/")[2] if key == "report" else given)
        if given and values[0] and given not in {letters_of(str(one)) for one in values}:
            return False
    return True
