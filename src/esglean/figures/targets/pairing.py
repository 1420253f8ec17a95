"""Which targets of two years are one target."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from esglean.figures.targets.amounts import NET
from esglean.figures.targets.likeness import Gist, gist_of
from esglean.figures.targets.repeats import first_statements, is_same
from esglean.figures.targets.statements import read_marks
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.report import Report, Target

_ALIKE = 0.75  # of two subjects, to call a difference a change
_MARGIN = 0.1  # over the next best, so that a doubtful pair is left unmade


@dataclass(frozen=True, slots=True, eq=False)
class Held:
    """A target with the report that holds it."""

    report: Report
    target: Target
    gist: Gist


Pair = tuple[Held, Held]


def held_in(reports: Sequence[Report]) -> list[Held]:
    """A target that two of a year's reports state counts once."""
    held = [Held(r, one, gist_of(one, r.language)) for r in reports for one in r.targets]
    if len(reports) < 2:
        return held
    places = first_statements([one.target for one in held], reports[0].language)
    return [held[place] for place in places]


def same_pairs(earlier: list[Held], later: list[Held]) -> list[Pair]:
    """Those that agree in amount and deadline, the most alike first."""
    pairs = [(a, b) for a in earlier for b in later if is_same(a.target, a.gist, b.target, b.gist)]
    pairs.sort(
        key=lambda pair: (
            pair[0].target.target_year != pair[1].target.target_year,
            -pair[0].gist.likeness(pair[1].gist),
        )
    )
    made: list[Pair] = []
    used: set[Held] = set()
    for pair in pairs:
        if used.isdisjoint(pair):
            made.append(pair)
            used.update(pair)
    return made


def changed_pairs(earlier: list[Held], later: list[Held], year: int) -> list[Pair]:
    """Those on one subject, where neither has another partner nearly as good."""
    scores = {(a, b): s for a in earlier for b in later if (s := _score(a, b, year)) >= _ALIKE}
    rivals: dict[Held, list[float]] = defaultdict(list)
    for pair, score in scores.items():
        for one in pair:
            rivals[one].append(score)
    return [
        pair
        for pair, score in scores.items()
        if all(sum(other > score - _MARGIN for other in rivals[one]) == 1 for one in pair)
    ]


def is_yearly(one: Held, year: int) -> bool:
    """Whether it is set anew each year, as under "2021 target", so that its year moves by itself."""
    target = one.target
    if not target.target_year or target.target_year > year + 1:
        return False
    marks = read_marks(target.text, vocabulary_for(target.text, one.report.language))
    return not any("deadline_year" in mark.lists for mark in marks)


def _score(earlier: Held, later: Held, year: int) -> float:
    a, b = earlier.target, later.target
    if (a.unit, a.direction) != (b.unit, b.direction):
        return 0
    same_amount, same_year = a.amount == b.amount, a.target_year == b.target_year
    passed = a.target_year is not None and a.target_year <= year
    if not same_year and not same_amount and (passed or not a.target_year or not b.target_year):
        return 0  # the next target after one that ran out, not a change to it
    likeness = earlier.gist.likeness(later.gist)
    if a.unit == NET and earlier.gist.overlap(later.gist) == 1 and a.target_year != b.target_year:
        likeness = max(likeness, _ALIKE)
    return likeness + _MARGIN * 1.5 * (same_amount or same_year) if likeness >= _ALIKE else 0
