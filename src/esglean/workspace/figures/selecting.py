"""The cells that a listing or the queue covers, and the order of the queue."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from esglean.errors import UsageError
from esglean.taxonomy.metrics import Metrics
from esglean.wording import counted
from esglean.workspace.companies import find_company
from esglean.workspace.database import Store
from esglean.workspace.details import checked_details
from esglean.workspace.figures.metric_files import chosen_metrics, metrics_of
from esglean.workspace.figures.records import STATES, FigureQueue, FigureShow
from esglean.workspace.figures.searching import OWNER, search_if_quick
from esglean.workspace.figures.standing import Review, standing_of
from esglean.workspace.library import find_entry
from esglean.workspace.records import KeyFigure
from esglean.workspace.scores import viewing
from esglean.workspace.words import encodable, letters_of

log = logging.getLogger(__name__)

_Names = str | Iterable[str] | None
_UNTOUCHED = Review()
_GROUPS = {"unreviewed": STATES[:3], "reviewed": STATES[3:], "all": STATES}
_TURNS = {"unsure": 0, "found": 1, "not_found": 2}


@dataclass(frozen=True)
class Selection:
    metrics: Metrics
    ids: frozenset[str]
    owner: int | None
    year: int | None
    sector: str | None
    states: frozenset[str]

    @classmethod
    def of(
        cls,
        store: Store,
        named: _Names,
        company: str | None,
        year: int | str | None,
        sector: str | None,
        report: int | str | None,
        states: _Names,
    ) -> "Selection":
        metrics, details = metrics_of(store), checked_details(company, year, sector)
        ids, owner = (
            frozenset(chosen_metrics(metrics, named)),
            find_owner(store, company, report)[0],
        )
        return cls(metrics, ids, owner, details.year, details.sector, _checked_states(states))


def find_owner(
    store: Store, company: str | None, report: int | str | None
) -> tuple[int | None, int | None]:
    """Whose cells are meant, and the id of the report if one is named."""
    name = checked_details(company).company
    with store.reading() as db:
        owner = find_company(db, name) if name else None
    if report is None or report == "":
        return owner, None
    with viewing(store) as view:
        entry = find_entry(view, report)
        (its,) = view.db.execute(
            f"SELECT {OWNER} FROM reports WHERE id = ?", (entry.id,)
        ).fetchone()
    if owner not in (None, its):
        raise UsageError(f"{entry.name} is not a report of {name}. Name one of theirs, or none.")
    return its, entry.id


def standing_figures(store: Store, asked: Selection) -> list[KeyFigure]:
    figures, _, waiting = _selected(store, asked)
    if waiting:
        log.warning(
            "The key figures of %s are missing. The app and `esglean update` find them.",
            counted(waiting, "report"),
        )
    return [one for one in figures if one.state in asked.states]


def figure_queue(
    store: Store, asked: Selection, flagged: bool, show: FigureShow, reviewer: str, stretch: slice
) -> FigureQueue:
    if show not in get_args(FigureShow):
        raise UsageError(f"Unknown show '{show}'. Use one of: {', '.join(get_args(FigureShow))}.")
    figures, reviews, waiting = _selected(store, asked)
    items = [
        one
        for place, one in enumerate(figures)
        if one.state in asked.states
        and (one.flags or not flagged)
        and _is_shown(one, reviews.get(place, _UNTOUCHED), show, reviewer)
    ]
    if show == "all":
        items.sort(key=lambda one: (one.reviewed, _doubt(one)))
    else:
        items.sort(key=_doubt)
    counts = Counter(one.state for one in figures)
    return FigureQueue(
        items=tuple(items[stretch]),
        total=len(items),
        counts={state: counts[state] for state in STATES},
        flagged=sum(bool(one.flags) for one in figures),
        disputed=sum(one.disputed for one in figures),
        waiting=waiting,
    )


def _selected(store: Store, asked: Selection) -> tuple[list[KeyFigure], dict[int, Review], int]:
    search_if_quick(store, asked.metrics, asked.owner)
    figures: list[KeyFigure] = []
    reviews: dict[int, Review] = {}
    waiting, sector = 0, asked.sector and letters_of(asked.sector)
    for company in standing_of(store, asked.metrics, asked.owner):
        waiting += company.waiting
        named = {one.sector for one in company.figures} if sector else ()
        sectors = {one for one in named if letters_of(one or "") == sector}
        for place, one in enumerate(company.figures):
            is_in_sector = not sector or one.sector in sectors
            if one.metric in asked.ids and asked.year in (None, one.year) and is_in_sector:
                if place in company.reviews:
                    reviews[len(figures)] = company.reviews[place]
                figures.append(one)
    return figures, reviews, waiting


def _is_shown(figure: KeyFigure, review: Review, show: FigureShow, reviewer: str) -> bool:
    match show:
        case "new":
            return review.is_open and reviewer not in review.skippers
        case "skipped":
            return review.is_open and reviewer in review.skippers
        case "others":
            return bool(review.reviewers) and reviewer not in (*review.reviewers, *review.skippers)
        case "disputed":
            return figure.disputed
    return True


def _doubt(figure: KeyFigure) -> tuple[bool, int, float]:
    """A flagged value comes first, since it is in use. Of the unsure, the most promising do."""
    score = figure.score or 0.0
    return not figure.flags, _TURNS.get(figure.state, 0), -score if figure.value is None else score


def _checked_states(named: _Names) -> frozenset[str]:
    known = {state: (state,) for state in STATES} | _GROUPS
    states: set[str] = set()
    for name in [named] if isinstance(named, str) else named or ():
        if (key := "_".join(name.lower().replace("-", " ").split())) not in known:
            raise UsageError(f"Unknown state '{encodable(name)}'. Use one of: {', '.join(known)}.")
        states.update(known[key])
    return frozenset(states or STATES)
