"""A target that is stated several times counts once."""

from collections import defaultdict
from collections.abc import Sequence

from esglean.figures.targets.amounts import NET, PERCENT
from esglean.figures.targets.likeness import Gist, gist_of
from esglean.report import Target

_COMPARED = 40  # of the targets with one amount, so that the work stays linear


def without_repeats(targets: Sequence[Target], language: str) -> tuple[Target, ...]:
    return tuple(targets[place] for place in first_statements(targets, language))


def first_statements(targets: Sequence[Target], language: str) -> list[int]:
    """The place of each target's fullest statement, or of the first among equals."""
    kept: dict[object, list[tuple[int, Gist]]] = defaultdict(list)
    for place in sorted(range(len(targets)), key=lambda place: -_fullness(targets[place])):
        one = targets[place]
        gist, rivals = gist_of(one, language), kept[one.amount, one.unit]
        if not any(
            _agree(one.base_year, targets[other].base_year)
            and is_same(one, gist, targets[other], its)
            for other, its in rivals[-_COMPARED:]
        ):
            rivals.append((place, gist))
    return sorted(place for rivals in kept.values() for place, _ in rivals)


def is_same(one: Target, gist: Gist, other: Target, its: Gist) -> bool:
    """Whether the two agree in amount and deadline, and are about the same thing."""
    if (one.amount, one.unit) != (other.amount, other.unit) or gist.contradicts(its):
        return False
    if not _agree(one.target_year, other.target_year):
        return False
    if {one.direction, other.direction} == {"reduce", "increase"}:
        return False
    if gist.terms == its.terms:
        return True
    if one.unit_id == other.unit_id and one.text == other.text:
        return False
    dated = one.target_year is not None and one.target_year == other.target_year
    if one.unit == NET:
        return True
    if one.amount in (None, 0) or (one.amount == 100 and one.unit == PERCENT):
        # Many different targets are of all or none.
        return gist.likeness(its) >= 0.6 or (gist.overlap(its) == 1 and gist.likeness(its) >= 0.4)
    if not gist.terms or not its.terms:
        return dated or one.topic == other.topic
    rare = one.unit != PERCENT or (one.amount or 0) % 5 != 0
    return gist.overlap(its) >= (0.2 if rare and dated else 0.5 if rare or dated else 0.7)


def _agree(year: int | None, other: int | None) -> bool:
    return year is None or other is None or year == other


def _fullness(one: Target) -> int:
    return 4 * bool(one.target_year) + 2 * bool(one.subject) + bool(one.base_year)
