"""What reviewers have chosen. Only the aim is stored: thresholds follow from the scores."""

from collections.abc import Iterable
from dataclasses import dataclass

from esglean.errors import UsageError
from esglean.models.card import Card
from esglean.models.modes import BALANCED, Point
from esglean.wording import percent
from esglean.workspace.database import Db, Store, timestamp

LOWEST_TARGET, HIGHEST_TARGET = 0.5, 0.99  # scores are not calibrated finely enough for more


@dataclass(frozen=True, slots=True, kw_only=True)
class Aim:
    """A choice of the `mode`, or of one topic's `recall` target. None takes the target away."""

    topic: str | None
    recall: float | None
    mode: str | None
    threshold: float | None
    reviewer: str
    made_at: str


_COLUMNS = "topic, recall, mode, threshold, reviewer, made_at"


def all_aims(db: Db) -> list[Aim]:
    return [Aim(**row) for row in db.execute(f"SELECT {_COLUMNS} FROM aims ORDER BY id")]


def standing_aims(db: Db) -> dict[str | None, Aim]:
    """By topic. The mode is under None."""
    latest = "SELECT max(id) FROM aims GROUP BY topic"
    rows = db.execute(f"SELECT {_COLUMNS} FROM aims WHERE id IN ({latest}) ORDER BY topic")
    return {row["topic"]: Aim(**row) for row in rows if row["mode"] or row["recall"]}


def point_of(aim: Aim | None, card: Card) -> Point:
    if not (aim and aim.mode and aim.threshold):
        return card.point(BALANCED)
    return card.point(aim.mode if card.has_mode(aim.mode) else aim.threshold)


def save_mode(store: Store, point: Point, reviewer: str) -> None:
    _save(store, [(None, None, point.mode, point.threshold)], reviewer)


def save_targets(store: Store, topics: Iterable[str], recall: float | None, reviewer: str) -> None:
    _save(store, [(topic, recall, None, None) for topic in topics], reviewer)


def checked_target(typed: float | str | None) -> float | None:
    """From 0.95, 95 or "95%". None, "none" and "" are no target."""
    text = "".join(str(typed).lower().split()).replace(",", ".")
    if text in ("", "none"):
        return None
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = 0
    target = round(number / 100 if number > 1 or text.endswith("%") else number, 3)
    if not LOWEST_TARGET <= target <= HIGHEST_TARGET:
        raise UsageError(
            f"The recall target is '{typed}'. Give a share from {percent(LOWEST_TARGET)} to "
            f"{percent(HIGHEST_TARGET)}, such as 95% or 0.95, or none."
        )
    return target


def _save(store: Store, rows: Iterable[tuple[object, ...]], reviewer: str) -> None:
    with store.writing() as db:
        db.executemany(
            f"INSERT INTO aims ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)",
            [(*row, reviewer, timestamp()) for row in rows],
        )
