"""One figure for each metric and year, or none where the report leaves a doubt."""

from collections.abc import Iterable

from esglean.figures.claims import Claim
from esglean.figures.measures import PERCENT

SURE = 0.55  # the least score of a chosen figure
_CLEAR_LEAD = 0.1
_ECHO, _MOST_ECHOES = 0.07, 3  # for each other page that gives the value
_FAINTEST_ECHO = 0.3
_STAND_IN, _SUPERSEDED, _EXCEEDED = 0.3, 0.4, 0.2
_WORTH_SHOWING, _MOST_SHOWN = 0.2, 8


def choose(claims: list[Claim]) -> list[Claim]:
    """The claims of one metric and year that are worth showing, best first, with final scores."""
    if any(not one.is_stand_in and one.score >= SURE for one in claims):
        for claim in claims:
            claim.score -= _STAND_IN * claim.is_stand_in
    for claim in claims:
        claim.score -= _SUPERSEDED * claim.is_superseded
    camps = _camps(claims)
    for camp in camps:
        pages = {one.unit.page or one.unit.id for one in camp if one.score >= _FAINTEST_ECHO}
        for claim in camp:
            claim.score += _ECHO * min(max(len(pages) - 1, 0), _MOST_ECHOES)
    if claims[0].metric.unit != PERCENT:
        _demote_parts(camps)
    camps.sort(key=_strength, reverse=True)
    best, *rivals = camps
    is_clear = not rivals or _strength(best) - _strength(rivals[0]) >= _CLEAR_LEAD - 1e-9
    if is_clear and _strength(best) >= SURE and (speaker := _speaker(best)):
        speaker.chosen, speaker.score = True, _strength(best)
    shown = [one for one in claims if one.score >= _WORTH_SHOWING]
    firsts = {camp[0] for camp in camps}  # every value before a second printing of any
    shown.sort(key=lambda one: (not one.chosen, one not in firsts, -one.score))
    return sorted(shown[:_MOST_SHOWN], key=lambda one: (not one.chosen, -one.score))


def _camps(claims: Iterable[Claim]) -> list[list[Claim]]:
    """Those that give the same value, each camp with its best first."""
    camps: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda one: -one.score)[:200]:
        camp = next((camp for camp in camps if all(map(claim.agrees_with, camp))), None)
        if camp is None:
            camps.append([claim])
        else:
            camp.append(claim)
    return camps


def _strength(camp: list[Claim]) -> float:
    return camp[0].score


def _demote_parts(camps: list[list[Claim]]) -> None:
    """A whole is at least its parts, so a value is a part if a larger one is named as well."""
    strengths = [(camp[0], _strength(camp)) for camp in camps if not camp[0].is_doubted]
    for camp in camps:
        own = camp[0]
        if any(
            other.value > 1.02 * own.value
            and strength >= _strength(camp) - (0.1 if _are_neighbours(own, other) else 0.03)
            for other, strength in strengths
        ):
            for claim in camp:
                claim.score -= _EXCEEDED


def _are_neighbours(one: Claim, other: Claim) -> bool:
    return one.unit.table is not None and one.unit.table == other.unit.table


def _speaker(camp: list[Claim]) -> Claim | None:
    """The most exact printing among the sure ones."""
    sure = [one for one in camp if not one.is_doubted and one.score >= _strength(camp) - 0.35]
    return min(
        sure,
        key=lambda one: (
            round(one.step / max(camp[0].step, 1e-9), 1) if one.step * 200 > one.value else 0,
            -one.score,
        ),
        default=None,
    )
