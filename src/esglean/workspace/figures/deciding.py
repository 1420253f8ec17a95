"""Deciding on a figure. The decision is tied to the report that prints it, not to the company."""

import uuid
from dataclasses import dataclass, replace

from esglean.errors import UsageError
from esglean.figures.across import amount, precedence
from esglean.figures.typed import typed_value
from esglean.report import Box, Unit
from esglean.workspace import deciding, decisions, verdicts
from esglean.workspace.anchors import anchor_of
from esglean.workspace.database import Db, Store
from esglean.workspace.figures.cells import HASH_LENGTH
from esglean.workspace.figures.evidence import Address, Evidence, evidence_of
from esglean.workspace.figures.printing import check_page, printed_once
from esglean.workspace.figures.records import Candidate
from esglean.workspace.figures.searching import Listed, rules_label
from esglean.workspace.figures.verdicts import answer_of
from esglean.workspace.readings import place_of
from esglean.workspace.records import Anchor, Answer, Decision, FigureAnswer
from esglean.workspace.words import encodable


@dataclass(frozen=True)
class Draft:
    answer: Answer
    candidate: str | None
    value: str | float | None
    page: int | None
    note: str
    reviewer: str
    id: str | None


def decide(store: Store, address: Address, draft: Draft) -> Decision:
    _check(draft)
    with store.reading() as db:
        db.execute("BEGIN")
        evidence = evidence_of(db, address)
        decision = _drawn_up(db, address, evidence, draft)
    deciding.check(decision)
    documents = [one.listed.sha256 for one in evidence.reports.values()]
    reading = next(
        one.listed.reading
        for one in evidence.reports.values()
        if one.listed.sha256 == decision.anchor.document
    )
    with store.writing() as db:
        if known := decisions.by_id(db, decision.id):
            if _gist(known) != _gist(decision):
                raise UsageError(f"Another decision has the id '{decision.id}'. Give a new one.")
            return known
        if not db.execute("SELECT 1 FROM reports WHERE reading = ?", (reading,)).fetchone():
            raise UsageError("The report has just been removed or read again. Look it up afresh.")
        decision = replace(decision, made_at=deciding.after(decisions.latest_on(db, documents)))
        anchor = decisions.insert(db, decision)
        verdicts.place(db, anchor, reading, dict.fromkeys(map(place_of, decision.passages), True))
    return decision


def _check(draft: Draft) -> None:
    if draft.candidate is not None and draft.value is not None:
        raise UsageError("Pick a candidate, or type a value, but not both.")
    if draft.answer != "accept" and (draft.candidate, draft.value) != (None, None):
        raise UsageError(
            f"The decision '{draft.answer}' takes no candidate or value. Leave it out."
        )
    if draft.page is not None and draft.value is None:
        raise UsageError("A page goes with a typed value. Type one, or leave the page out.")


def _drawn_up(db: Db, address: Address, evidence: Evidence, draft: Draft) -> Decision:
    standing = evidence.cell.answers[0]
    report = evidence.reports[address.report or standing.shown.report].listed
    blank = Decision(
        id=encodable(draft.id or uuid.uuid4().hex),
        anchor=Anchor(document=report.sha256, page=None, text=""),
        question="figure",
        answer=draft.answer,
        value=FigureAnswer(metric=address.metric.id, year=address.year),
        note=encodable(draft.note),
        reviewer=draft.reviewer,
        made_at="",
        model=rules_label(address.metrics),
    )
    if draft.answer not in ("accept", "reject"):
        return blank
    if draft.answer == "reject":
        decision = blank
    elif draft.value is not None:
        decision = _typed(db, blank, address, report, draft.value, draft.page)
    else:
        decision = _accepted(db, blank, evidence, _meant(evidence, draft.candidate))
    others = {one.report.listed.sha256 for one in evidence.cell.answers if one.figure}
    seen = sorted(one[:HASH_LENGTH] for one in others - {decision.anchor.document})
    return replace(decision, value=replace(answer_of(decision), seen=tuple(seen)))


def _meant(evidence: Evidence, id: str | None) -> Candidate | None:
    """None for a typed value that stands, which is no candidate."""
    cell = evidence.shown
    if id is None and cell.figure.value is None:
        pick = "Pick a candidate, type" if cell.candidates else "Type"
        raise UsageError(
            f"There is no value to accept. {pick} the value, or say that it is not disclosed."
        )
    if id is None:
        return next((one for one in cell.candidates if one.stands), None)
    if found := next((one for one in cell.candidates if one.id == id.strip().lower()), None):
        return found
    raise UsageError(
        f"The key figure has no candidate '{encodable(id)}'. Its report may have been read or "
        "searched again: look it up afresh."
    )


def _accepted(db: Db, blank: Decision, evidence: Evidence, candidate: Candidate | None) -> Decision:
    year, answers = answer_of(blank).year, evidence.cell.answers
    owner = next(one for one in answers if not candidate or one.shown.report == candidate.report)
    is_again = not candidate or candidate.stands or candidate.passage is None
    if is_again and (verdict := owner.verdict):  # a second opinion on the same answer
        kept = {name: getattr(verdict, name) for name in ("anchor", "score", "passages")}
        return replace(blank, value=replace(answer_of(verdict), year=year), **kept)
    assert candidate
    figure, passages = candidate.figure, (candidate.passage or 0,)
    chosen = [one for one in evidence.shown.candidates if one.figure.chosen]
    proposed = min(chosen, key=lambda one: precedence(year, one.report_year), default=None)
    said = replace(
        answer_of(blank),
        way="accepted" if candidate is proposed else "picked",
        value=float(figure.value),
        unit=figure.unit,
        printed=encodable(figure.printed),
        boundary=figure.boundary and encodable(figure.boundary),
        method=figure.method,
        span=figure.span,
        boxes=figure.boxes,
    )
    anchor = anchor_of(db, owner.report.listed.sha256, passages)
    return replace(blank, anchor=anchor, value=said, score=figure.score, passages=passages)


def _typed(
    db: Db, blank: Decision, address: Address, report: Listed, typed: str | float, page: int | None
) -> Decision:
    metric = address.metric
    text = " ".join(encodable(typed).split()) if isinstance(typed, str) else _spelt(typed)
    value = typed_value(text, metric.id, address.metrics)
    printed = text if isinstance(typed, str) else amount(value, metric.unit, exact=True)
    if page is not None:
        check_page(db, report, page, text, value)
    said = replace(
        answer_of(blank), way="typed", value=float(value), unit=metric.unit, printed=printed
    )
    if page is None or not (place := printed_once(db, report, page, printed)):
        return replace(blank, anchor=replace(blank.anchor, page=page), value=said)
    passage, unit, span = place
    said = replace(said, span=span, boxes=_boxes(unit, span))
    anchor = anchor_of(db, report.sha256, [passage])
    return replace(blank, anchor=anchor, value=said, passages=(passage,))


def _spelt(number: float) -> str:
    """So that it is checked as a text is. Three decimals could be taken for thousands."""
    text = f"{number:.12f}".rstrip("0").rstrip(".")
    return f"{text}0" if text[-4:-3] == "." else text


def _boxes(unit: Unit, span: tuple[int, int]) -> tuple[Box, ...]:
    holding = [one for one in unit.numbers if one.column == span[0]]
    holding = holding or [one for one in unit.cells if unit.text[slice(*span)] in one.text]
    return holding[0].boxes if len(holding) == 1 else ()


def _gist(decision: Decision) -> tuple[object, ...]:
    """What a repeated request has in common with the first, whatever that changed."""
    said = decision.value
    about = (said.metric, said.year, said.value) if isinstance(said, FigureAnswer) else None
    return about, decision.answer, decision.note, decision.reviewer
