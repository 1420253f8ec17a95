"""Tying a decision to words and their place, and finding them again in another reading."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from esglean.report import Box, Unit
from esglean.workspace.database import Db
from esglean.workspace.readings import boxes_from, boxes_json, reading_of, units_by_id
from esglean.workspace.records import Anchor
from esglean.workspace.words import letters_of

Placed = dict[int, bool]  # for a unit's id in its report, whether nearly all of it is the anchor's

_NEARLY_ALL = 0.8
_NEARLY_THE_SAME = 0.92  # without boxes, only the letters can tell
_TELLING_LETTERS = 20  # fewer could be part of any sentence


def anchor_of(db: Db, document: str, passages: Sequence[int]) -> Anchor:
    by_id = units_by_id(db, passages)
    units = [by_id[passage] for passage in passages]
    (occurrence,) = db.execute(
        "SELECT count(*) FROM units INDEXED BY units_by_page "
        "WHERE id >> 20 = ? AND page IS ? AND id < ? AND text = ?",
        (reading_of(passages[0]), units[0].page, passages[0], units[0].text),
    ).fetchone()
    return Anchor(
        document=document,
        page=units[0].page,
        text=" ".join(unit.text for unit in units),
        occurrence=occurrence,
        boxes=tuple(box for unit in units for box in unit.boxes),
    )


def store_anchor(db: Db, anchor: Anchor) -> int:
    boxes = json.dumps(boxes_json(anchor.boxes))
    fields = anchor.document, anchor.page, anchor.text, anchor.occurrence, boxes
    key = hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:32]
    db.execute("INSERT OR IGNORE INTO anchors VALUES (NULL, ?, ?, ?, ?, ?, ?)", (key, *fields))
    return int(db.execute("SELECT id FROM anchors WHERE key = ?", (key,)).fetchone()[0])


def anchor_from(row: sqlite3.Row) -> Anchor:
    fields = {name: row[name] for name in ("document", "page", "text", "occurrence")}
    return Anchor(**fields, boxes=boxes_from(json.loads(row["boxes"])))


class Locator:
    """Finds anchors among one reading's units, which may be cut or spelt otherwise than then."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._letters = [letters_of(unit.text) for unit in units]
        self._on_page: dict[int | None, list[int]] = {}
        self._occurrences: list[int] = []
        seen: Counter[tuple[int | None, str]] = Counter()
        for place, unit in enumerate(units):
            self._on_page.setdefault(unit.page, []).append(place)
            self._occurrences.append(seen[unit.page, unit.text])
            seen[unit.page, unit.text] += 1

    def locate(self, anchor: Anchor) -> Placed:
        """Nothing, rather than a guess: the decision then stays in the log, and is not applied."""
        letters, near = letters_of(anchor.text), self._near(anchor)
        if runs := list(self._spelling(letters, near)):

            def likeness(run: range) -> tuple[bool, bool, int]:
                first, apart = self._units[run[0]], self._occurrences[run[0]] - anchor.occurrence
                as_written = anchor.text.startswith(first.text)
                return first.page == anchor.page, as_written, -abs(apart)

            return dict.fromkeys(max(runs, key=likeness), True)
        if anchor.boxes and any(self._units[place].boxes for place in near):
            shared = {place: _shared(letters, self._letters[place]) for place in near}
        else:
            shared = self._shared_without_boxes(letters, near)
        sizes = {place: len(self._letters[place]) for place in shared}
        return {
            place: count >= _NEARLY_ALL * sizes[place]
            for place, count in shared.items()
            if count and count >= _NEARLY_ALL * min(sizes[place], len(letters))
        }

    def _near(self, anchor: Anchor) -> list[int]:
        if anchor.page is None or None in self._on_page:
            return list(range(len(self._units)))
        pages = range(anchor.page - 1, anchor.page + 2)  # a sentence may cross a page
        places = [place for page in pages for place in self._on_page.get(page, ())]
        if anchor.boxes and any(self._units[place].boxes for place in places):
            return [place for place in places if _touch(self._units[place].boxes, anchor.boxes)]
        return places

    def _spelling(self, letters: str, starts: Sequence[int]) -> Iterator[range]:
        """Runs of units that spell just these letters."""
        for start in (one for one in starts if self._letters[one] or not letters):
            end, spelt = start, 0
            while end < len(self._units) and letters.startswith(self._letters[end], spelt):
                end, spelt = end + 1, spelt + len(self._letters[end])
                if spelt == len(letters):
                    yield range(start, end)
                    break

    def _shared_without_boxes(self, letters: str, near: Sequence[int]) -> dict[int, int]:
        if len(letters) < _TELLING_LETTERS:
            return {}
        telling = {place: self._letters[place] for place in near}
        if holding := [place for place, own in telling.items() if letters in own]:
            return {} if holding[1:] else {holding[0]: len(letters)}
        digits = _digits(letters)  # rows of a table often differ in nothing else
        alike = {own: place for place, own in telling.items() if _digits(own) == digits}
        closest = get_close_matches(letters, alike, 2, _NEARLY_THE_SAME)
        return {alike[closest[0]]: len(closest[0])} if len(closest) == 1 else {}


def _digits(letters: str) -> list[str]:
    return list(filter(str.isdigit, letters))


def _shared(first: str, second: str) -> int:
    if first in second or second in first:
        return min(len(first), len(second))
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 2)


def _touch(some: Sequence[Box], others: Sequence[Box]) -> bool:
    """By more than the edge that neighbouring lines and sentences share."""
    return any(
        one.page == other.page and _overlap(one, other, 0) and _overlap(one, other, 1)
        for one in some
        for other in others
    )


def _overlap(one: Box, other: Box, axis: int) -> bool:
    (start, end), (other_start, other_end) = one.box[axis::2], other.box[axis::2]
    shorter = min(end - start, other_end - other_start)
    return min(end, other_end) - max(start, other_start) >= shorter / 2
