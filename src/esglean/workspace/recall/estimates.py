"""What each mode and target is likely to give in this library."""

from dataclasses import dataclass

import numpy as np

from esglean.errors import UsageError
from esglean.export.tradeoff import Tradeoff
from esglean.models.modes import NAMED_MODES, SCALE, Point
from esglean.training.points import with_figures
from esglean.wording import counted
from esglean.workspace.history import card_of
from esglean.workspace.recall.aims import Aim, all_aims
from esglean.workspace.recall.flagging import TOTAL, whole
from esglean.workspace.scores import BEST, View


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicRecall:
    """`flagged` counts passages, decided or not. The rates are estimates, None with no basis.

    `reviewer` set the `target` at `made_at`. Without one, the threshold is the mode's.
    """

    topic: str
    target: float | None
    reviewer: str | None
    made_at: str | None
    threshold: float
    flagged: int
    recall: float | None
    precision: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class RecallSettings:
    """`reviewer` chose the `mode` at `made_at`. `history` holds every choice, oldest first."""

    mode: str
    reviewer: str | None
    made_at: str | None
    topics: dict[str, TopicRecall]
    history: tuple[Aim, ...]


def recall_settings(view: View, topics: tuple[str, ...]) -> RecallSettings:
    chosen = view.flagging.aims.get(None)
    return RecallSettings(
        mode=view.flagging.point.mode,
        reviewer=chosen.reviewer if chosen else None,
        made_at=chosen.made_at if chosen else None,
        topics={topic: _of_topic(view, topic) for topic in scored_topics(view, topics)},
        history=tuple(all_aims(view.db)),
    )


def scored_topics(view: View, chosen: tuple[str, ...]) -> tuple[str, ...]:
    """Nothing chosen means all."""
    if lacking := [topic for topic in chosen if topic not in view.card.topics]:
        raise UsageError(
            f"The model '{view.model.name}' gives no scores for '{lacking[0]}', so it has no "
            "threshold. Choose another topic."
        )
    return chosen or tuple(view.card.topics)


def library_tradeoff(view: View, topics: tuple[str, ...]) -> Tradeoff:
    """Each mode at its own threshold, as if no topic had a target."""
    flagging = view.flagging
    if not (unit_count := int(flagging.levels(BEST).sum())):
        raise UsageError(
            f"{view.store.folder}: no report has scores yet. Run `esglean add` or `esglean "
            "update`, or see the model's own trade-off with `esglean tradeoff --model NAME`."
        )
    if len(topics) > 1:
        raise UsageError("A trade-off is for one topic, or for all. Name one, or none.")
    modes = dict.fromkeys([*filter(view.card.has_mode, NAMED_MODES), flagging.point.mode])
    points = [view.card.point(mode) for mode in modes]
    totals = np.zeros((1 + len(points), 2))  # units and relevant ones: in all, then for each point
    for topic in scored_topics(view, topics) if topics else card_of(view.model).topics:
        rules = [flagging.rule_at(point, topic) for point in points]
        totals += [[part.sum() for part in one] for one in flagging.expected(topic, rules)]
    (_, relevant), *rows = totals.tolist()
    to_read = [row[0] for row in rows] if topics else [_units_flagged(view, one) for one in points]
    return Tradeoff(
        basis=f"Model {view.model.name}{''.join(f', topic {one}' for one in topics)}: estimated "
        f"for the library's {counted(unit_count, 'passage')}, from their scores and the decisions.",
        advice="Pick one with `esglean recall --mode MODE`.",
        points=tuple(
            with_figures(point, right, flagged, relevant, units / unit_count)
            for point, (flagged, right), units in zip(points, rows, to_read, strict=True)
        ),
    )


def _units_flagged(view: View, point: Point) -> int:
    name, least = (TOTAL, point.unit_threshold) if point.unit_threshold else (BEST, point.threshold)
    return int(view.flagging.levels(name)[whole(least) :].sum())


def _of_topic(view: View, topic: str) -> TopicRecall:
    rule, aim = view.flagging.rule(topic), view.flagging.aims.get(topic)
    library, flagged = view.flagging.expected(topic, [rule])
    right, count, relevant = flagged.relevant.sum(), flagged.units.sum(), library.relevant.sum()
    return TopicRecall(
        topic=topic,
        target=aim.recall if aim else None,
        reviewer=aim.reviewer if aim else None,
        made_at=aim.made_at if aim else None,
        threshold=rule.least / SCALE,
        flagged=int(count),
        recall=round(float(right / relevant), 4) if relevant else None,
        precision=round(float(right / count), 4) if count else None,
    )
