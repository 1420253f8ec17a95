"""The texts that the goals model learns from, each source in the layout it is published in."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from esglean.errors import InputError
from esglean.labelled import LabelledPage
from esglean.tables import read_table
from esglean.taxonomy import SDGS

_ABSTRACT_WORDS = 90  # the title and the opening name the subject; the rest is method
_PARAGRAPH_UNITS = 4


@dataclass(frozen=True)
class Sample:
    """`near` holds goals that the text comes close to and misses; `unsure` those left open."""

    text: str
    source: str
    goals: frozenset[int] = frozenset()
    near: frozenset[int] = frozenset()
    unsure: frozenset[int] = frozenset()

    @property
    def id(self) -> str:
        """Names a text without quoting it, whatever its case and punctuation."""
        return hashlib.sha256(" ".join(words_of(self.text)).encode()).hexdigest()[:10]


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def sentences(folder: Path) -> Iterator[Sample]:
    path = folder / "original_data.csv"
    for text, goal in columns(path, "Text", "SDG"):
        yield Sample(text, "sentences", goals_in(goal, path))


def abstracts(folder: Path) -> Iterator[Sample]:
    for path in _files(folder, "*.txt"):
        for title, abstract, goals in columns(path, "title", "abstract", "labels"):
            text = " ".join(f"{title.rstrip('.')}. {abstract}".split()[:_ABSTRACT_WORDS])
            yield Sample(text, "abstracts", goals_in(goals, path))


def definitions(folder: Path) -> Iterator[Sample]:
    """The UN's wording of each goal, target and indicator."""
    for path in _files(folder, "label_desc/*/*.txt"):
        for (text,) in columns(path, "description"):
            yield Sample(text, "definitions", goals_in(path.parent.name, path))


def initiatives(pages: Iterable[LabelledPage]) -> Iterator[Sample]:
    for page in pages:
        for initiative, group in groupby(page, key=lambda unit: unit.initiative):
            units = list(group)
            if initiative and (goals := frozenset(goal for unit in units for goal in unit.sdgs)):
                yield Sample(" ".join(unit.text for unit in units), "initiatives", goals)


def unrelated(pages: Iterable[LabelledPage]) -> Iterator[Sample]:
    """Units with no topic, alone and in runs, so that length says nothing about having a goal."""
    for page in pages:
        for relevant, group in groupby(page, key=lambda unit: bool(unit.topics or unit.sdgs)):
            texts = [] if relevant else [unit.text for unit in group]
            for start in range(0, len(texts), _PARAGRAPH_UNITS + 1):
                first, *rest = texts[start : start + _PARAGRAPH_UNITS + 1]
                yield from (Sample(text, "unrelated") for text in (first, " ".join(rest)) if text)


def columns(path: Path, *names: str) -> Iterator[list[str]]:
    """The named cells of each row that has any."""
    keys = [name.lower() for name in names]
    table = read_table(path, expected=keys)
    if missing := [name for name in names if name.lower() not in table.columns]:
        raise InputError(path, f"it has no column `{missing[0]}`. Add one.")
    rows = ([row.text(key, "").strip() for key in keys] for row in table)
    return filter(any, rows)


def goals_in(cell: str, path: Path) -> frozenset[int]:
    goals = frozenset(map(int, re.findall(r"\d+", cell)))
    if not goals <= SDGS.keys() or re.sub(r"SDG|[\W\d]", "", cell):
        raise InputError(path, f"{cell!r} is not a list of goals. Use numbers from 1 to 17.")
    return goals


def _files(folder: Path, pattern: str) -> Collection[Path]:
    if not (paths := sorted(folder.glob(pattern))):
        raise InputError(folder, f"it holds no {pattern}. Name the folder of the abstracts.")
    return paths
