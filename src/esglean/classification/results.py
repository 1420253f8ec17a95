"""What `classify` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from esglean.classification.label_sets import LABEL_SETS, Label
from esglean.classification.texts import has_words
from esglean.tables.row import key_of


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassifiedText:
    """`labels` are best first. `fields` is the input's row, and `line` its place there, from 1.

    `evidence` has, for each issue in `labels`, the sentence that supports it best.
    """

    line: int
    text: str
    labels: list[Label]
    scores: dict[Label, float]
    evidence: dict[Label, str]
    fields: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Classification:
    """One row for each text, in order. `source` is None for a list.

    Many rows are kept in a temporary file, and each is read when it is asked for.
    """

    source: str | None
    label_set: str
    model: str
    columns: tuple[str, ...]
    text_columns: tuple[str, ...]
    rows: Sequence[ClassifiedText] = field(repr=False)
    warnings: tuple[str, ...]
    place: str = field(default="line", repr=False)  # or "item", where `line` only counts
    input_file: Path | None = field(default=None, repr=False)  # in full, to guard it from `write`

    def __iter__(self) -> Iterator[ClassifiedText]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> ClassifiedText:
        return self.rows[index]

    def records(self) -> Iterator[dict[str, Any]]:
        """The rows as JSON has them: the input's fields, then the labels and scores."""
        known, headings = LABEL_SETS[self.label_set], self.headings()
        for row in self.rows:
            record = {headings[column]: value for column, value in row.fields.items()}
            record["labels"] = row.labels
            record["label_names"] = [known.names[label] for label in row.labels]
            if known.is_news:
                record["no_esg_issue"] = not row.labels if has_words(row.text) else None
                record["evidence"] = row.evidence
            yield record | {"scores": row.scores}

    def headings(self) -> dict[str, str]:
        """Each input column's name in the output: `input_labels` where `labels` is the result's."""
        known = LABEL_SETS[self.label_set]
        own = {"labels", "label_names", "scores", *(f"score_{one}".lower() for one in known.names)}
        own |= {"no_esg_issue", "evidence"} if known.is_news else set()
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
