"""Our labels for the rows of someone else's table of sentences, made up into pages."""

import random
from pathlib import Path

from esglean.labelled import LabelledPage, LabelledUnit
from esglean.tables import Row, read_table
from esglean.taxonomy import KINDS, SDGS, TOPICS

_RUN, _RUNS_IN_A_PAGE = 3, 5


def read_sentence_labels(labels: Path, sentences: Path, language: str) -> list[LabelledPage]:
    """Runs of sentences on one topic follow each other, as paragraphs would.

    The sentences are in the table's first column. Where initiatives start and end stays unknown.
    """
    table = read_table(sentences, expected=("text", "sentence", "sentences"))
    texts = {str(row.line): row.text(next(iter(table.columns)), "") for row in table}
    rows = read_table(labels, expected=("row", "topics", "kind", "sdgs"))
    units = [_unit(row, texts, sentences, language) for row in rows]
    shuffle = random.Random(0).shuffle
    shuffle(units)
    units.sort(key=lambda unit: unit.topics[:1])
    runs = [units[start : start + _RUN] for start in range(0, len(units), _RUN)]
    shuffle(runs)
    return [
        [unit for run in runs[start : start + _RUNS_IN_A_PAGE] for unit in run]
        for start in range(0, len(runs), _RUNS_IN_A_PAGE)
    ]


def _unit(row: Row, texts: dict[str, str], sentences: Path, language: str) -> LabelledUnit:
    if not (text := texts.get(row.text("row").strip())):
        raise row.error(f'{sentences} has no sentence in that row. Correct "row".')
    named = {}
    for key, known in (("topics", TOPICS), ("kind", KINDS), ("sdgs", list(map(str, SDGS)))):
        named[key] = tuple(row.text(key, "").lower().replace(",", " ").split())
        if unknown := [name for name in named[key] if name not in known]:
            raise row.error(f'"{key}" has {unknown[0]!r}. Use: {", ".join(known)}.')
    return LabelledUnit(
        text=text,
        report=sentences.stem,
        company=sentences.stem,
        language=language,
        topics=named["topics"],
        kind=next(iter(named["kind"]), None),
        has_initiatives=False,
        sdgs=tuple(map(int, named["sdgs"])),
    )
