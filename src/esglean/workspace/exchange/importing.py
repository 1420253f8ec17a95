"""`import`: the whole file is checked, and only then is anything added to the log."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from esglean.progress import Progress, tracked
from esglean.tables.row import name_lines
from esglean.wording import counted
from esglean.workspace import decisions
from esglean.workspace.database import Store, timestamp
from esglean.workspace.exchange.job import some_of
from esglean.workspace.exchange.label_studio.annotations import read_annotations
from esglean.workspace.exchange.label_studio.matching import Matcher
from esglean.workspace.exchange.log.names import present_documents, remember_names, report_names
from esglean.workspace.exchange.log.reading import Incoming, read_decision
from esglean.workspace.exchange.log.records import ReportName
from esglean.workspace.exchange.outcomes import Imported, MissingReport
from esglean.workspace.exchange.recognising import recognised
from esglean.workspace.figures.metric_files import metrics_of
from esglean.workspace.own.definitions import adopt_definitions
from esglean.workspace.records import Decision, FigureAnswer
from esglean.workspace.scores import viewing
from esglean.workspace.topics import adopt_topics, all_topics

log = logging.getLogger(__name__)


def import_file(store: Store, path: Path, reviewer: str | None, progress: Progress) -> Imported:
    format, table = recognised(path)
    warnings, unmatched = list(table.warnings), list[str]()
    with viewing(store) as view:
        if format == "decisions":
            rows = tracked(table.rows, len(table), "Checking", progress)
            incoming = _distinct(map(read_decision, rows))
        else:
            matcher = Matcher(view)
            found = read_annotations(table.rows, matcher, all_topics(view.db), reviewer, warnings)
            incoming, unmatched = _distinct(found, strictly=False), matcher.unmatched
        logged = {one.id: one for one in decisions.logged(view.db)}
        topics, present = all_topics(view.db), present_documents(view.db)
    new = [one for one in incoming if one.decision.id not in logged]
    _refuse_altered(new)
    adopted = {one.topic.id: one.topic for one in new if one.topic and one.topic.id not in topics}
    absent = [one for one in incoming if one.decision.anchor.document not in present]
    on_news = sum(one.decision.question == "issue" for one in absent)
    absent = [one for one in absent if one.decision.question != "issue"]
    names = {one.decision.anchor.document: one.name for one in absent if any(one.name)}

    with store.writing() as db:
        warnings += adopt_definitions(db, (one.definition for one in incoming if one.definition))
        adopt_topics(db, adopted.values())
        remember_names(db, names)
        names = report_names(db)
    added = decisions.append(store, [one.decision for one in new])

    if format == "decisions":
        warnings += _conflicts(incoming, logged)
    warnings += _remarks(incoming, new, list(adopted), unmatched)
    warnings += _unknown_metrics(store, new)
    waiting = _waiting(absent, names)
    if waiting:
        warnings.append(
            f"{counted(len(absent), 'decision')} will apply when these files are added: "
            f"{some_of(waiting)}."
        )
    if on_news:
        warnings.append(
            f"{counted(on_news, 'decision')} on news will apply when the articles are added, "
            "with `esglean add --news`."
        )
    warnings = [f"{path}: {warning}" for warning in warnings]
    for warning in warnings:
        log.warning("%s", warning)
    return Imported(
        format=format,
        new=added,
        known=len(incoming) - added,
        waiting=waiting,
        unmatched=tuple(unmatched),
        warnings=tuple(warnings),
    )


def check_file(path: Path, reviewer: str | None = None) -> None:
    """Raise what an import into a new workspace would, before there is one."""
    format, table = recognised(path)
    if format == "decisions":
        _refuse_altered(_distinct(map(read_decision, table)))
    else:
        _refuse_altered(read_annotations(table.rows, Matcher(None), {}, reviewer, []))


def _distinct(incoming: Iterable[Incoming], strictly: bool = True) -> list[Incoming]:
    """Files that were joined repeat decisions."""
    first: dict[str, Incoming] = {}
    for one in incoming:
        earlier = first.setdefault(one.decision.id, one)
        if strictly and earlier.decision != one.decision:
            raise one.row.error(
                f"line {earlier.row.line} has the same id, {one.decision.id}, with other content. "
                "Delete one of the two."
            )
    return list(first.values())


def _refuse_altered(incoming: Iterable[Incoming]) -> None:
    if altered := [one.row for one in incoming if one.altered]:
        others = f" (and {len(altered) - 1:,} more)" if altered[1:] else ""
        raise altered[0].error(
            f"this decision{others} has changed since it was exported, perhaps in a spreadsheet. "
            'Import the original file. If you changed it on purpose, empty its "check".'
        )


def _conflicts(incoming: Sequence[Incoming], logged: Mapping[str, Decision]) -> list[str]:
    lines = [
        one.row.line
        for one in incoming
        if logged.get(one.decision.id, one.decision) != one.decision
    ]
    if not lines:
        return []
    return [
        f"{name_lines(lines)}: the workspace has other content under the same id, and keeps its "
        "own. To change an answer, decide again."
    ]


def _remarks(
    incoming: Sequence[Incoming], new: Sequence[Incoming], adopted: list[str], unmatched: list[str]
) -> Iterable[str]:
    if unmatched:
        yield (
            f"Left out {counted(len(unmatched), 'task')} whose text fits no single passage: "
            f'{some_of(unmatched)}. Add their reports, or give each task its "report" and "page".'
        )
    if not incoming:
        yield "There are no decisions in it to import."
    if adopted:
        yield f"Added topics that this workspace lacked: {some_of(adopted)}."
    tomorrow = timestamp(datetime.now(UTC) + timedelta(days=1))
    if lines := [one.row.line for one in new if one.decision.made_at > tomorrow]:
        yield f"{name_lines(lines)}: dated in the future. Check the clock of the other computer."


def _unknown_metrics(store: Store, new: Sequence[Incoming]) -> Iterable[str]:
    values = (one.decision.value for one in new)
    named = {value.metric for value in values if isinstance(value, FigureAnswer)}
    if named and (lacking := sorted(named - metrics_of(store).by_id.keys())):
        yield (
            f"The decisions on {some_of(lacking)} will apply when the workspace has such metrics. "
            "Add their file with `esglean figures metrics --add`."
        )


def _waiting(
    absent: Sequence[Incoming], names: Mapping[str, ReportName]
) -> tuple[MissingReport, ...]:
    missing = []
    for sha256, count in Counter(one.decision.anchor.document for one in absent).items():
        name, company, year = names.get(sha256, ReportName())
        missing.append(
            MissingReport(sha256=sha256, name=name, company=company, year=year, decisions=count)
        )
    return tuple(missing)
