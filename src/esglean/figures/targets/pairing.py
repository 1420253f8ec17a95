"""Which targets of two years are one target."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from esglean.figures.targets.amounts import NET
from esglean.figures.targets.likeness import Gist, gist_in, gist_of
from esglean.figures.targets.marks import first
from esglean.figures.targets.repeats import first_statements, is_same
from esglean.figures.targets.statements import LONGEST, read_marks
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.report import Report, Target

_ALIKE = 0.75  # of two subjects, to call a difference a change
_FARTHEST = 4  # times; amounts further apart measure different things
_MARGIN = 0.1  # over the next best, so that a doubtful pair is left unmade


@dataclass(frozen=True, slots=True, eq=False)
class Held:
    """A target with the report that holds it."""

    report: Report
    target: Target
    gist: Gist  # of its subject
    sentence: Gist
    yearly: bool


Pair = tuple[Held, Held]


def held_in(reports: Sequence[Report], year: int) -> list[Held]:
    """A target that two of a year's reports state counts once."""
    held = [_held(report, one, year) for report in reports for one in report.targets]
    if len(reports) < 2:
        return held
    places = first_statements([one.target for one in held], reports[0].language)
    return [held[place] for place in places]


def same_pairs(earlier: list[Held], later: list[Held]) -> list[Pair]:
    """Those that agree in amount and deadline, the most alike first."""
    pairs = [(a, b) for a in earlier for b in later if _is_same(a, b)]
    pairs.sort(
        key=lambda pair: (
            pair[0].target.target_year != pair[1].target.target_year,
            -pair[0].gist.likeness(pair[1].gist),
        )
    )
    made: list[Pair] = []
    used: set[Held] = set()
    # The second round is for a repeat in other words, which must not pass for a change.
    for is_free in (used.isdisjoint, lambda pair: not used.issuperset(pair)):
        for pair in pairs:
            if is_free(pair):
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


def superseded_pairs(earlier: list[Held], kept: list[Held], year: int) -> list[Pair]:
    """A report that revises a target prints both versions, and the next one only the new."""
    return [
        (old, new)
        for old, new in changed_pairs(earlier, kept, year)
        if old.target.target_year == new.target.target_year
        and old.gist.sides == new.gist.sides
        and old.sentence.overlap(new.sentence) >= _ALIKE
    ]


def _held(report: Report, target: Target, year: int) -> Held:
    text = target.text[:LONGEST]
    words = vocabulary_for(text, report.language)
    # One that is set anew each year, as under "2021 target", moves its year by itself.
    soon = target.target_year is not None and target.target_year <= year + 1
    yearly = soon and not first(read_marks(text, words), "deadline_year")
    return Held(report, target, gist_of(target, report.language), gist_in(text, words), yearly)


def _is_same(earlier: Held, later: Held) -> bool:
    rolls = earlier.yearly and later.yearly
    again = replace(later.target, target_year=None) if rolls else later.target
    return is_same(earlier.target, earlier.gist, again, later.gist)


def _score(earlier: Held, later: Held, year: int) -> float:
    a, b = earlier.target, later.target
    if (a.unit, a.direction) != (b.unit, b.direction) or earlier.gist.contradicts(later.gist):
        return 0
    same_amount, same_year = a.amount == b.amount, a.target_year == b.target_year
    if not same_amount and not same_year:
        if not a.target_year or not b.target_year or a.target_year <= year:
            return 0  # the next target after one that ran out, not a change to it
        low, high = sorted((a.amount or 0, b.amount or 0))
        if high > _FARTHEST * low:
            return 0
    likeness = earlier.gist.likeness(later.gist)
    shorter = min(len(earlier.gist.terms), len(later.gist.terms))
    if earlier.gist.overlap(later.gist) == 1 and (shorter > 2 or a.unit == NET):
        likeness = max(likeness, _ALIKE)
    sentences = earlier.sentence.likeness(later.sentence)
    if (
        sentences >= _ALIKE
        and (same_amount or same_year)
        and earlier.gist.overlap(later.gist) > 0.5
    ):
        likeness = max(likeness, _ALIKE)
    if likeness < _ALIKE or (not a.target_year and not b.target_year and sentences < 0.5):
        return 0
    return likeness + _MARGIN * (1.5 * (same_amount or same_year) + sentences)
