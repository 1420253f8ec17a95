"""Units as users see them: the model's scores, with the decisions laid over them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from esglean.errors import UsageError
from esglean.figures.targets.finding import find_targets
from esglean.report import Initiative, Unit
from esglean.taxonomy import TOPICS
from esglean.workspace.figures.applying import reviewed_figures
from esglean.workspace.initiatives import reviewed_initiatives
from esglean.workspace.library import entries_by_reading
from esglean.workspace.readings import (
    id_range,
    load_reading,
    passage_id,
    place_of,
    reading_of,
    units_by_id,
    units_of,
)
from esglean.workspace.records import Entry, Passage, ReviewedReport, Verdict
from esglean.workspace.scores import KIND, SCALE, View
from esglean.workspace.topics import all_topics
from esglean.workspace.verdicts import verdicts_between


def gone(passage: int) -> UsageError:
    return UsageError(
        f"There is no passage {passage}. Its report may have been removed or read again: "
        "look it up afresh."
    )


def existing_entry(view: View, *passages: int) -> Entry:
    """The report that holds all of them."""
    reading = reading_of(passages[0])
    entry = entries_by_reading(view, [reading]).get(reading)
    for passage in passages:
        if not entry or reading_of(passage) != reading or place_of(passage) >= entry.unit_count:
            raise gone(passage)
    assert entry
    return entry


def one_passage(view: View, passage: int) -> Passage:
    existing_entry(view, passage)
    return passages_by_id(view, [passage])[passage]


def passages_by_id(view: View, ids: Iterable[int]) -> dict[int, Passage]:
    units = units_by_id(view.db, ids)
    entries = entries_by_reading(view, set(map(reading_of, units)))
    return {
        passage.id: passage
        for reading, its in groupby(sorted(units), reading_of)
        if reading in entries
        for passage in _passages(view, entries[reading], [units[id] for id in its])
    }


def reviewed_report(view: View, entry: Entry) -> ReviewedReport:
    reviewed = _reviewed(view, entry, units_of(view.db, _reading(entry)))
    candidates, answers = reviewed_figures(view.store, view.db, entry.id)
    report = replace(reviewed.report, figures=candidates)
    targets = find_targets(report, entry.year)
    return replace(reviewed, report=replace(report, targets=targets), figures=answers)


def reviewed_page(view: View, entry: Entry, page: int | None) -> ReviewedReport:
    rows = view.db.execute(
        "SELECT id FROM units WHERE id >> 20 = ?1 AND page IS ?2 "
        "UNION SELECT id FROM units WHERE id >> 20 = ?1 AND page = ?2 - 1",
        (_reading(entry), page),
    )
    units = sorted(units_by_id(view.db, [id for (id,) in rows]).items())
    on_page = [unit for _, unit in units if page in (unit.page, *(box.page for box in unit.boxes))]
    return _reviewed(view, entry, on_page)


def _reading(entry: Entry) -> int:
    if entry.reading is None:
        why = entry.error or "it is waiting to be read. The app and `esglean update` do that."
        raise UsageError(f"{entry.name}: {why}")
    return entry.reading


def _reviewed(view: View, entry: Entry, units: Sequence[Unit]) -> ReviewedReport:
    reading = _reading(entry)
    passages = _passages(view, entry, units)
    shown = {passage.id for passage in passages}
    initiatives = [
        one
        for one in reviewed_initiatives(view, entry, verdicts_between(view.db, *id_range(reading)))
        if not shown.isdisjoint(one.passages)
    ]
    report = replace(
        load_reading(view.db, reading, with_units=False)[0],
        source=entry.name,
        sha256=entry.sha256,
        units=tuple(passage.unit for passage in passages),
        initiatives=tuple(
            Initiative(
                units=tuple(map(place_of, one.passages)),
                score=1.0 if one.score is None else one.score,
                sdgs=one.sdgs,
            )
            for one in initiatives
            if not one.verdict or one.verdict.accepted
        ),
        warnings=entry.warnings,
        model=view.model.name,
        mode=view.flagging.point.mode,
        recall_targets=view.flagging.targets,
        other_topics=tuple(one for one in all_topics(view.db).values() if one.id not in TOPICS),
        model_finds_initiatives=view.card.finds_initiatives or bool(initiatives),
    )
    return ReviewedReport(
        entry=entry, report=report, passages=tuple(passages), initiatives=tuple(initiatives)
    )


def _passages(view: View, entry: Entry, units: Sequence[Unit]) -> list[Passage]:
    if not units:
        return []
    reading, places = _reading(entry), [unit.id for unit in units]
    numbers = view.numbers_at(reading, places) if entry.scored else {}
    columns = {name: np.array(column) for name, column in numbers.items()}
    flags = {
        topic: view.flagging.rule(topic).flags(columns[topic], columns.__getitem__).tolist()
        for topic in view.card.topics
        if topic in numbers
    }
    decided: dict[tuple[int, str], dict[str, Verdict]] = {}
    span = passage_id(reading, places[0]), passage_id(reading, places[-1])
    for (id, question, topic), verdict in verdicts_between(view.db, *span).items():
        decided.setdefault((id, question), {})[topic] = verdict
    passages = []
    for row, unit in enumerate(units):
        id = passage_id(reading, unit.id)
        verdicts, kind_verdict = (
            decided.get((id, "topic"), {}),
            decided.get((id, "kind"), {}).get(""),
        )
        scores = {topic: numbers[topic][row] / SCALE for topic in flags}
        flagged = [topic for topic, column in flags.items() if column[row]]
        kind = view.card.kinds[numbers[KIND][row]] if KIND in numbers else None
        labelled = replace(
            unit,
            topics=_topics(flagged if unit.text.strip() else (), scores, verdicts),
            scores=scores,
            kind=str(kind_verdict.value) if kind_verdict else kind,
        )
        passages.append(
            Passage(
                id=id, report=entry, unit=labelled, verdicts=verdicts, kind_verdict=kind_verdict
            )
        )
    return passages


def _topics(
    flagged: Iterable[str], scores: Mapping[str, float], verdicts: Mapping[str, Verdict]
) -> tuple[str, ...]:
    """An accepted topic that the model does not know has no score, and comes last."""
    unreviewed = [topic for topic in flagged if topic not in verdicts]
    accepted = [topic for topic, verdict in verdicts.items() if verdict.accepted]
    return tuple(sorted(unreviewed + accepted, key=lambda topic: -scores.get(topic, -1)))
