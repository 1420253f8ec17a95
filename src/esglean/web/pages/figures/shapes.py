"""Figures as the pages' scripts get them."""

from dataclasses import asdict

from esglean.figures.across import amount
from esglean.report import Figure
from esglean.web.shapes import Json, laid_out_json, source_json
from esglean.workspace.facade import Workspace
from esglean.workspace.figures.records import STATE_NAMES, Candidate, FigureCell
from esglean.workspace.figures.verdicts import answer_of
from esglean.workspace.records import Decision, Entry, KeyFigure


def figure_words(workspace: Workspace) -> Json:
    known = workspace.figures.metrics().by_id.values()
    return {
        "metrics": {one.id: {"name": one.name, "unit": one.unit} for one in known},
        "states": dict(STATE_NAMES),
    }


def figure_json(figure: KeyFigure) -> Json:
    """`key` is the same for a cell, whichever of its reports gives the answer."""
    owner = f"company {figure.company}" if figure.company else f"report {figure.report}"
    return asdict(figure) | {
        "key": f"{figure.metric} {figure.year} {owner}",
        "owner": owner,
        "amount": None if figure.value is None else amount(figure.value, figure.unit),
    }


def number_json(figure: Figure) -> Json:
    """Where a number is printed. `span` counts code points."""
    return {
        "page": figure.page,
        "span": figure.span,
        "boxes": [(box.page, *box.box) for box in figure.boxes],
    }


def cell_json(workspace: Workspace, cell: FigureCell) -> Json:
    figure = cell.figure
    years = workspace.figures.standing(figure.metric, report=figure.report)
    ids = {one.report for one in (figure, *cell.by_report, *cell.candidates, *years)}
    entries = sorted(map(workspace.entry, ids), key=lambda one: (-(one.year or 0), one.id))
    return {
        "figure": figure_json(figure),
        "why": cell.why,
        "candidates": [_candidate_json(workspace, one) for one in cell.candidates],
        "years": [figure_json(one) for one in years],
        "history": [_line_json(one) for one in cell.decisions if one.answer != "undo"],
        "reports": list(map(_report_json, entries)),
    }


def _candidate_json(workspace: Workspace, candidate: Candidate) -> Json:
    figure, passage = candidate.figure, candidate.passage
    names = ("printed", "year", "boundary", "method", "score", "chosen")
    return {name: getattr(figure, name) for name in names} | {
        **number_json(figure),
        "id": candidate.id,
        "value": figure.value,
        "amount": amount(figure.value, figure.unit),
        "flags": list(map(asdict, figure.flags)),
        "report": candidate.report,
        "stands": candidate.stands,
        "passage": None if passage is None else laid_out_json(workspace.passage(passage)),
    }


def _line_json(decision: Decision) -> Json:
    said, names = answer_of(decision), ("id", "answer", "note", "reviewer", "made_at", "undone")
    return {name: getattr(decision, name) for name in names} | {
        "way": said.way,
        "amount": None if said.value is None else amount(said.value, said.unit or ""),
    }


def _report_json(entry: Entry) -> Json:
    return source_json(entry) | {"page_count": entry.page_count}
