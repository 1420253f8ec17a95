"""Figures as the pages' scripts get them."""

from dataclasses import asdict

from esglean.figures.across import amount
from esglean.figures.targets.wording import describe
from esglean.report import Figure
from esglean.taxonomy.metrics import Metrics
from esglean.web.shapes import Json, laid_out_json, source_json
from esglean.workspace.facade import Workspace
from esglean.workspace.figures.leads import methods_of
from esglean.workspace.figures.records import STATE_NAMES, Candidate, FigureCell
from esglean.workspace.figures.verdicts import answer_of
from esglean.workspace.records import Decision, Entry, KeyFigure, ReviewedReport


def figure_words(metrics: Metrics) -> Json:
    known = metrics.by_id.values()
    return {
        "metrics": {one.id: {"name": one.name, "unit": one.unit} for one in known},
        "states": dict(STATE_NAMES),
    }


def figure_json(figure: KeyFigure) -> Json:
    """`key` is the same for a cell, whichever of its reports gives the answer."""
    owner = f"company {figure.company}" if figure.company else f"report {figure.report}"
    return asdict(figure) | {
        "key": f"{figure.metric} {figure.year} {owner}",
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
    family = methods_of(workspace.figures.metrics(), figure.metric)
    related = workspace.figures.standing(family, report=figure.report)
    years = [one for one in related if one.metric == figure.metric]
    methods = [one for one in related if one.year == figure.year and one.metric != figure.metric]
    ids = {one.report for one in (*cell.by_report, *years)}  # those of the candidates too
    entries = sorted(map(workspace.entry, ids), key=lambda one: (-(one.year or 0), one.id))
    return {
        "figure": figure_json(figure),
        "why": cell.why,
        "candidates": [_candidate_json(workspace, one) for one in cell.candidates],
        "years": [figure_json(one) for one in years],
        "methods": [figure_json(one) for one in methods if one.value is not None],
        "history": [_line_json(one) for one in cell.decisions if one.answer != "undo"],
        "reports": list(map(_report_json, entries)),
    }


def facts_json(whole: ReviewedReport) -> Json:
    """A report's own figures, by metric and latest year, and its targets."""
    ids = {one.unit.id: one.id for one in whole.passages}
    numbers = {(one.metric, one.year): one for one in whole.report.figures if one.chosen}
    order = [one.metric for one in whole.report.figures] + [one.metric for one in whole.figures]
    figures = [
        figure_json(one) | (number_json(at) if (at := numbers.get((one.metric, one.year))) else {})
        for one in sorted(whole.figures, key=lambda one: order.index(one.metric))
    ]
    targets = [
        {"key": f"target {place}", "passage": ids[one.unit_id], "summary": describe(one)}
        | {"page": one.page, "text": one.text, "topic": one.topic}
        for place, one in enumerate(whole.report.targets)
    ]
    return {"figures": figures, "targets": targets}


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
