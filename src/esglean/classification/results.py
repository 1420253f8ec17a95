"""What `classify` returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from esglean.classification.label_sets import LABEL_SETS, Label
from esglean.tables.row import key_of


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassifiedText:
    """`labels` are best first. `fields` is the input's row, and `line` its place there, from 1."""

    line: int
    text: str
    labels: list[Label]
    scores: dict[Label, float]
    fields: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Classification:
    """One row for each text, in order. `source` is None for a list."""

    source: str | None
    label_set: str
    model: str
    columns: tuple[str, ...]
    text_columns: tuple[str, ...]
    rows: tuple[ClassifiedText, ...] = field(repr=False)
    warnings: tuple[str, ...]
    input_file: Path | None = field(default=None, repr=False)  # in full, to guard it from `write`

    def __iter__(self) -> Iterator[ClassifiedText]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> ClassifiedText:
        return self.rows[index]

    def records(self) -> Iterator[dict[str, Any]]:
        """The rows as JSON has them: the input's fields, `labels`, `label_names` and `scores`."""
        names, headings = LABEL_SETS[self.label_set].names, self.headings()
        for row in self.rows:
            yield {headings[column]: value for column, value in row.fields.items()} | {
                "labels": row.labels,
                "label_names": [names[label] for label in row.labels],
                "scores": row.scores,
            }

    def headings(self) -> dict[str, str]:
        """Each input column's name in the output: `input_labels` where `labels` is the result's."""
        scores = (f"score_{label}".lower() for label in LABEL_SETS[self.label_set].names)
        own = {"labels", "label_names", "scores", *scores}
        taken = own | set(map(key_of, self.columns))
        headings = {}
        for column in self.columns:
            name = column
            while key_of(column) in own and key_of(name) in taken:
                name = f"input_{name}"
            headings[column] = name
            taken.add(key_of(name))
        return headings

    def write(
        self, output: str | PathLike[str] | None = None, *, format: str | None = None
    ) -> None:
        """Write to a file, whole or not at all, or to standard output.

        `format` is table, json, jsonl, csv or xlsx, and follows the file's suffix by default.
        """
        from esglean.classification.output.formats import write

        write(self, output, format)
