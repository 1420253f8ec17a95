"""Operating points: how much a model flags. A mode names one."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from esglean.errors import UsageError
from esglean.report import Initiative

SCALE = 10_000  # outputs and workspaces give scores four decimals, and thresholds apply to those
BALANCED, RECALL = "balanced", "recall"
BETAS = {f"f{beta}": beta for beta in range(2, 11)}
NAMED_MODES = (BALANCED, RECALL, *BETAS)


@dataclass(frozen=True, kw_only=True)
class Point:
    """A rule for flagging, and how it did on (unit, topic) pairs where it was measured.

    With a `unit_threshold`, a unit is flagged exactly if its scores add up to that. It gets its
    best topic, and any other that reaches `threshold`. `to_read` is the share of units flagged.
    """

    mode: str
    threshold: float
    unit_threshold: float | None = None
    initiative_threshold: float | None = None  # for the doubtful ones. None leaves them all out
    beta: int | None = None
    precision: float | None = None
    recall: float | None = None
    f_beta: float | None = None
    to_read: float | None = None

    def flagged(self, scores: np.ndarray) -> np.ndarray:
        shown = scores.astype(np.float64).round(4)
        flags = np.asarray(shown >= self.threshold)
        if self.unit_threshold is None or not shown.size:
            return flags
        flags[np.arange(len(shown)), shown.argmax(axis=1)] = True
        return np.asarray(flags & (relevance(shown) >= self.unit_threshold)[:, None])

    def admits(self, initiative: Initiative) -> bool:
        least = self.initiative_threshold
        return not initiative.doubtful or (least is not None and initiative.score >= least)

    def initiatives(self, found: Iterable[Initiative]) -> tuple[Initiative, ...]:
        """Those that it admits, in reading order."""
        return tuple(sorted(filter(self.admits, found), key=lambda one: one.units))


def relevance(scores: np.ndarray) -> np.ndarray:
    """The number of topics that each unit can be expected to have."""
    return np.asarray(scores.astype(np.float64).round(4).sum(axis=1).round(4))


def plain_point(mode: str, threshold: float, beta: int | None = None) -> Point:
    """Topics and initiatives both have calibrated scores, so one threshold suits both."""
    return Point(mode=mode, threshold=threshold, initiative_threshold=threshold, beta=beta)


def checked_mode(typed: str | float) -> str:
    """A mode's name, or a threshold in its shortest spelling."""
    mode = str(typed).strip().lower()
    if mode in NAMED_MODES:
        return mode
    try:
        threshold = round(float(mode.replace(",", ".")), 4)
    except ValueError:
        threshold = 0
    if not 0 < threshold < 1:
        raise UsageError(
            f"Unknown mode '{typed}'. Use balanced, recall, one of f2 to f10, or a threshold from "
            "0.0001 to 0.9999. `esglean tradeoff` shows what each gives."
        )
    return f"{threshold:g}"
