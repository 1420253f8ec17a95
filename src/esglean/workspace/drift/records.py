"""What a measurement of drift returns."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["shifted", "watch", "steady", "too little data"]
LEVELS: tuple[Level, ...] = ("shifted", "watch", "steady", "too little data")
Interval = Literal["day", "week", "month"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """`found` against `expected`. Chance alone gives so large a difference with probability `p`.

    `finding` says it in words, or says what is lacking.
    """

    verdict: Level
    finding: str
    expected: float | None = None
    found: float | None = None
    p: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Period:
    """The decisions of one day, week or month from `start`, and the share of them `accepted`.

    If their scores were right, that is between `low` and `high` 19 times in 20.
    """

    start: str
    decisions: int
    accepted: float
    predicted: float
    low: float
    high: float


@dataclass(frozen=True, slots=True, kw_only=True)
class WordChange:
    """The share of the topic's passages that hold the word, on each side."""

    word: str
    reference: float
    new: float


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoreBand:
    """The share of the topic's passages that score from `low` to `high`, on each side."""

    low: float
    high: float
    reference: float
    new: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Shift:
    """New reports against the reference.

    `volume` compares findings per 1,000 passages, `scores` the mean score of the topic's passages,
    and `vocabulary` their words, as a distance from 0 to 1.
    """

    volume: Check
    scores: Check
    vocabulary: Check
    bands: tuple[ScoreBand, ...] = ()
    rose: tuple[WordChange, ...] = ()
    fell: tuple[WordChange, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicDrift:
    """`verdict` is the worst of the checks. `missed` passages were accepted with a tiny score."""

    topic: str
    name: str
    verdict: Level
    advice: str
    acceptance: Check
    interval: Interval
    periods: tuple[Period, ...]
    missed: int
    shift: Shift

    @property
    def checks(self) -> dict[str, Check]:
        return {
            "Acceptance": self.acceptance,
            "Volume": self.shift.volume,
            "Scores": self.shift.scores,
            "Vocabulary": self.shift.vocabulary,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Drift:
    """`comparison` says which reports count as `new` and as `reference`; those are their ids.

    The topics come worst first.
    """

    model: str
    comparison: str
    new: tuple[int, ...]
    reference: tuple[int, ...]
    topics: tuple[TopicDrift, ...]
