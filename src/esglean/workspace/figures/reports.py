"""What one report says by itself: its candidates, with the decisions on them laid over."""

import math
from dataclasses import dataclass, field, replace

from esglean.report import Figure, Flag
from esglean.taxonomy.metrics import Metric
from esglean.workspace import decisions
from esglean.workspace.database import Db
from esglean.workspace.figures.searching import Listed
from esglean.workspace.figures.verdicts import Opinions, answer_of, opinions_of
from esglean.workspace.readings import passage_id, place_of, units_by_id
from esglean.workspace.records import Decision, FigureState, KeyFigure

Key = tuple[str, int | None]  # a metric and a year


@dataclass(slots=True)
class Answer:
    """One report's answer. `figure` is the candidate that gives its value, or the typed one."""

    report: "ReportFigures"
    shown: KeyFigure
    figure: Figure | None
    verdict: Decision | None


@dataclass
class ReportFigures:
    """`year` is the one that the user gave it, or else the latest for which it has a figure."""

    listed: Listed
    year: int | None
    is_searched: bool
    candidates: dict[Key, list[Figure]] = field(default_factory=dict)
    log: dict[Key, list[Decision]] = field(default_factory=dict)
    undos: list[Decision] = field(default_factory=list)

    @classmethod
    def of(cls, db: Db, listed: Listed, found: tuple[Figure, ...] | None) -> "ReportFigures":
        years = [one.year for one in found or () if one.chosen and one.year]
        report = cls(listed, listed.year or max(years, default=None), found is not None)
        for one in found or ():
            report.candidates.setdefault((one.metric, one.year), []).append(one)
        for line in decisions.where(db, "document = ? AND question = 'figure'", listed.sha256):
            if line.answer == "undo":
                report.undos.append(line)
            else:
                said = answer_of(line)
                report.log.setdefault((said.metric, said.year or report.year), []).append(line)
        return report

    def keys(self, metrics: tuple[str, ...]) -> set[Key]:
        """Where it has something to say. For its own year, finding nothing is an answer too."""
        own = {(metric, self.year) for metric in metrics} if self.is_searched else set()
        dated = {key for key in self.candidates if key[1] is not None}
        decided = {key for key, log in self.log.items() if not all(one.undone for one in log)}
        return {key for key in own | dated | decided if key[0] in metrics}

    def rivals(self, metric: str, year: int | None) -> list[Figure]:
        """A number whose year is not stated may be that of any year, but is chosen for none."""
        undated = self.candidates.get((metric, None), []) if year else []
        dated = self.candidates.get((metric, year), [])
        return dated + [replace(one, chosen=False) for one in undated]

    def answer(self, db: Db, metric: Metric, year: int | None) -> Answer:
        opinions = opinions_of(self.log.get((metric.id, year), ()), metric.unit)
        rivals, verdict = self.rivals(metric.id, year), opinions.verdict
        state: FigureState
        if verdict:
            state = answer_of(verdict).way or "not_disclosed"
            figure = place = _decided(db, verdict, rivals, year)
        else:
            figure = next((one for one in rivals if one.chosen), None)
            place = figure or max(rivals, key=lambda one: one.score, default=None)
            state = "found" if figure else "unsure" if rivals else "not_found"
        listed = self.listed
        shown = KeyFigure(
            company=listed.company,
            sector=listed.sector,
            year=year,
            metric=metric.id,
            unit=metric.unit,
            report=listed.id,
            source=listed.name,
            state=state,
            value=figure.value if figure else None,
            printed=figure.printed if figure else None,
            page=place.page if place else None,
            passage=self.passage_of(place),
            boundary=figure.boundary if figure else None,
            method=figure.method if figure else None,
            score=verdict.score if verdict else place.score if place else None,
            flags=(*(figure.flags if figure else ()), *_outdated(opinions)),
            reviewer=verdict.reviewer if verdict else None,
            made_at=verdict.made_at if verdict else None,
            note=verdict.note if verdict else "",
            disputed=opinions.disputed,
        )
        return Answer(self, shown, figure, verdict)

    def passage_of(self, figure: Figure | None) -> int | None:
        if figure is None or figure.unit_id is None:
            return None
        return passage_id(self.listed.reading, figure.unit_id)


def _decided(db: Db, verdict: Decision, rivals: list[Figure], year: int | None) -> Figure | None:
    """Today's candidate for the decided number, or else one made from the decision alone."""
    said = answer_of(verdict)
    if said.value is None:
        return None
    places = set(map(place_of, verdict.passages)) if said.span else set()
    same = [one for one in rivals if one.unit_id in places and math.isclose(one.value, said.value)]
    if same and said.way != "typed":
        best = min(same, key=lambda one: (one.span != said.span, one.boxes != said.boxes))
        return replace(best, year=year, chosen=True)
    place, span = _place(db, verdict)
    return Figure(
        metric=said.metric,
        year=year,
        value=said.value,
        unit=said.unit or "",
        printed=said.printed or "",
        page=said.boxes[0].page if said.boxes else verdict.anchor.page,
        boundary=said.boundary,
        method=said.method,
        score=1.0 if verdict.score is None else verdict.score,
        chosen=True,
        unit_id=place,
        span=span,
        boxes=said.boxes,
    )


def _place(db: Db, verdict: Decision) -> tuple[int | None, tuple[int, int]]:
    """Where the number stands in today's reading, which may cut the passage otherwise."""
    span = answer_of(verdict).span
    if span and (number := verdict.anchor.text[slice(*span)]):
        for _, unit in sorted(units_by_id(db, verdict.passages).items()):
            start = span[0] if unit.text[slice(*span)] == number else unit.text.find(number)
            if start >= 0:
                return unit.id, (start, start + len(number))
    return None, (0, 0)


def _outdated(opinions: Opinions) -> tuple[Flag, ...]:
    if not (decision := opinions.outdated):
        return ()
    message = (
        f"{decision.reviewer} decided it in {answer_of(decision).unit}, which is no longer the "
        "metric's unit. Decide it again."
    )
    return (Flag(code="unit_changed", message=message),)
