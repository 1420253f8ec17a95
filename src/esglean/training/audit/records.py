"""What an audit returns: frozen records."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np

from esglean.training.audit import confident
from esglean.wording import counted


@dataclass(frozen=True, slots=True, kw_only=True)
class Doubt:
    """A label that is probably wrong. `given` says whether the unit has the topic.

    `score` is the topic's probability, from a model that did not learn this label. A file's doubt
    has a `line`; a workspace's has a `passage`, and the `decision` that is doubted.
    """

    topic: str
    given: bool
    score: float
    text: str
    report: str
    company: str | None
    page: int | None
    line: int | None = None
    passage: int | None = None
    decision: str | None = None

    @property
    def suggestion(self) -> bool:
        return not self.given

    @property
    def confidence(self) -> float:
        """The probability of the label as it was given."""
        return self.score if self.given else 1 - self.score


@dataclass(frozen=True, slots=True, kw_only=True)
class Noise:
    """Of a topic's `yes` and `no` labels, how many are estimated to be wrong.

    The estimates include the model's own mistakes, so they are too high. `unchecked` counts the
    further labels that no score could speak against.
    """

    yes: int = 0
    no: int = 0
    wrongly_given: int = 0
    missing: int = 0
    unchecked: int = 0

    def __add__(self, other: "Noise") -> "Noise":
        return Noise(**{key: getattr(self, key) + getattr(other, key) for key in self.__slots__})


@dataclass(frozen=True, slots=True, kw_only=True)
class Audit:
    """`doubts` has the likeliest mistake first. `method` says where the scores came from.

    `queued` counts the doubts that a workspace put in its review queue.
    """

    doubts: tuple[Doubt, ...] = field(repr=False)
    noise: dict[str, Noise] = field(repr=False)
    method: str
    queued: int | None = None
    file: Path | None = field(default=None, repr=False, compare=False)  # `write` must spare it

    @property
    def summary(self) -> str:
        total, given = sum(self.noise.values(), Noise()), sum(one.given for one in self.doubts)
        missing = len(self.doubts) - given
        kinds = f": {given:,} given, {missing:,} missing" if self.doubts else ""
        rest = f" Another {total.unchecked:,} could not be checked." if total.unchecked else ""
        labels = counted(total.yes + total.no, "yes-or-no label")
        return f"Doubted {len(self.doubts):,} of {labels}{kinds}.{rest}"

    def write(
        self,
        output: str | PathLike[str] | None = None,
        *,
        format: str | None = None,
        limit: int | None = None,
    ) -> None:
        """As a table, json, jsonl, csv or xlsx, to a file or standard output.

        `limit` is for each kind of doubt. The default is 10 in a table, and otherwise all.
        """
        from esglean.training.audit.listing import write_audit

        write_audit(self, output, format, limit)


def noise_of(
    given: np.ndarray, scores: np.ndarray, known: np.ndarray, checked: np.ndarray
) -> list[Noise]:
    """For each column."""
    columns = zip(
        confident.label_counts(given, checked).tolist(),
        confident.estimated_errors(given, scores, checked).tolist(),
        (known & ~checked).sum(axis=0).tolist(),
        strict=True,
    )
    return [
        Noise(yes=yes, no=no, wrongly_given=wrong, missing=missing, unchecked=unchecked)
        for (no, yes), (missing, wrong), unchecked in columns
    ]
