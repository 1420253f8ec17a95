"""The rows of `analyse`, with the report's details and the review beside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from esglean.export.rows import Row, initiative_row, unit_row
from esglean.export.schemas import names_of
from esglean.workspace import decisions
from esglean.workspace.database import Db
from esglean.workspace.exchange.findings.figures import figure_rows, target_rows
from esglean.workspace.exchange.findings.schemas import ADDED, EXPORTED
from esglean.workspace.exchange.findings.selecting import (
    all_initiatives,
    chosen_findings,
    chosen_initiatives,
)
from esglean.workspace.exchange.job import Job
from esglean.workspace.exchange.request import state_of
from esglean.workspace.records import Decision, Entry, ReviewedReport, Verdict

_REVIEW_COLUMNS = names_of(ADDED["findings"])


class Notes:
    """Every reviewer's notes that were not undone, oldest first."""

    def __init__(self, db: Db) -> None:
        self._noted: dict[tuple[int, str, str | None], list[Decision]] = defaultdict(list)
        for one in decisions.logged(db):
            if one.note and not one.undone and one.answer != "undo":
                for passage in one.passages:
                    self._noted[passage, one.question, one.topic].append(one)

    def on(self, passages: Iterable[int], question: str, topic: str | None) -> tuple[str, ...]:
        found = (one for id in passages for one in self._noted.get((id, question, topic), ()))
        return tuple(dict.fromkeys(f"{one.reviewer}: {one.note}" for one in found))


def columns(job: Job) -> tuple[str, ...]:
    return names_of(EXPORTED[job.what])


def rows_of(job: Job, reviewed: ReviewedReport, notes: Notes, part: str) -> Iterator[Row]:
    if part in ("figures", "targets"):
        yield from (figure_rows if part == "figures" else target_rows)(job, reviewed)
        return
    entry, report = reviewed.entry, replace(reviewed.report, source=reviewed.entry.name)
    if part == "initiatives":
        for one, shown in chosen_initiatives(job, reviewed):
            row, units = initiative_row(report, shown)
            row |= {"initiative": shown.number or None, "score": one.score}
            its_notes = notes.on(one.passages, "initiative", None)
            yield row | _review(entry, one.verdict, its_notes), units
        return
    standing = [one for one in all_initiatives(reviewed) if one.shown.number]
    owners = {passage: one for one in standing for passage in one.reviewed.passages}
    for passage, topic, verdict in chosen_findings(job, reviewed):
        owner = owners.get(passage.id)
        row, units = unit_row(report, passage.unit, topic, owner.shown if owner else None)
        row["initiative_score"] = owner.reviewed.score if owner else None
        yield row | _review(entry, verdict, notes.on([passage.id], "topic", topic)), units


def _review(entry: Entry, verdict: Verdict | None, notes: tuple[str, ...]) -> dict[str, Any]:
    who = (verdict.disputed, verdict.reviewer, verdict.made_at) if verdict else (False, None, None)
    values = entry.company, entry.year, entry.sector, entry.id, state_of(verdict), *who, notes
    return dict(zip(_REVIEW_COLUMNS, values, strict=True))
