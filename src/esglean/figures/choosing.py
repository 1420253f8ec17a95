"""One figure for each metric and year, or none where the report leaves a doubt."""

from collections.abc import Iterable

from esglean.figures.bases import is_rate
from esglean.figures.claims import Claim
from esglean.figures.measures import is_share

SURE = 0.55  # the least score of a chosen figure
_CLEAR_LEAD, _TIE = 0.1, 0.03
_ECHO, _MOST_ECHOES = 0.07, 3  # for each other page that gives the value
_FAINTEST_ECHO = 0.25
_STAND_IN, _SUPERSEDED, _EXCEEDED, _IMPLAUSIBLE, _ONE_OF_SEVERAL = 0.3, 0.4, 0.25, 0.4, 0.2
_WORTH_A_LOOK, _WORTH_SHOWING = 0.25, 0.1  # for the best of a year, and for its rivals
_MOST_SHOWN, _MOST_WEIGHED = 6, 200

Camp = list[Claim]  # claims of the same value, best first


def choose(claims: list[Claim]) -> list[Claim]:
    """The claims of one metric and year that are worth showing, best first, with final scores."""
    shown = [one for one in claims if one.score >= _WORTH_SHOWING]
    camps = _camps(claims)
    if not is_share(claims[0].metric):
        _demote_parts(camps)
    camps.sort(key=lambda camp: (-round(camp[0].score, 3), -camp[0].value))
    best, *rivals = camps
    speaker = _speaker(best)
    if speaker and best[0].score >= SURE and not any(_contests(one[0], best[0]) for one in rivals):
        speaker.chosen, speaker.score = True, best[0].score
    if best[0].score < _WORTH_A_LOOK:
        return []
    shown = list(dict.fromkeys([*shown, speaker or best[0]]))
    firsts = {camp[0] for camp in camps}  # every value before a second printing of any
    shown.sort(key=lambda one: (not one.chosen, one not in firsts, -one.score))
    return sorted(shown[:_MOST_SHOWN], key=lambda one: (not one.chosen, -one.score))


def withdraw_outvoted(claims: list[Claim]) -> None:
    """A row that is plainly a part in one year is no whole in a year in which it stands alone."""
    chosen = {(one.metric, one.year): one for one in claims if one.chosen}
    parts = {
        (one.metric, one.unit.id, one.boundary)
        for one in claims
        if (whole := chosen.get((one.metric, one.year))) and one.value < whole.value / 2
        if whole.unit is not one.unit and not is_rate(one.metric.unit)
    }
    for claim in chosen.values():
        if (claim.metric, claim.unit.id, claim.boundary) in parts:
            claim.chosen, claim.score = False, claim.score - _EXCEEDED


def _camps(claims: list[Claim]) -> list[Camp]:
    """With the scores that follow from the others of the year."""
    has_own = any(not one.is_stand_in and not one.is_doubted and one.score > 0.65 for one in claims)
    for claim in claims:
        claim.score -= _STAND_IN * (has_own and claim.is_stand_in)
        claim.score -= _SUPERSEDED * claim.is_superseded + _IMPLAUSIBLE * claim.has("implausible")
    camps = _grouped(sorted(claims, key=lambda one: -one.score)[:_MOST_WEIGHED])
    for camp in camps:
        pages = {one.unit.page or one.unit.id for one in camp if one.score >= _FAINTEST_ECHO}
        for claim in camp:
            claim.score += _ECHO * min(max(len(pages) - 1, 0), _MOST_ECHOES)
    narrowed = [camp[0] for camp in camps if camp[0].is_narrowed]
    several = [one for one in narrowed if sum(map(one.stands_beside, narrowed)) > 1]
    for camp in camps:  # as Europe is, beside Asia
        _demote(camp, _ONE_OF_SEVERAL * (camp[0] in several))
    return camps


def _grouped(claims: Iterable[Claim]) -> list[Camp]:
    camps: list[Camp] = []
    for claim in claims:
        camp = next((camp for camp in camps if all(map(claim.agrees_with, camp))), None)
        if camp is None:
            camps.append([claim])
        else:
            camp.append(claim)
    return camps


def _demote(camp: Camp, amount: float) -> None:
    for claim in camp:
        claim.score -= amount


def _demote_parts(camps: list[Camp]) -> None:
    """A whole is at least its parts, so a value is a part if a larger one is named as well."""
    leaders = [(camp[0], camp[0].score) for camp in camps if not camp[0].is_doubted]
    for camp in camps:
        own = camp[0]
        for other, score in leaders:
            is_plain_part = own.shares_a_table_with(other) or other.value > 1.5 * own.value
            if other.value > 1.05 * own.value and own.score - score < (
                _CLEAR_LEAD if is_plain_part and not other.is_narrowed else _TIE
            ):
                _demote(camp, _EXCEEDED)
                break


def _contests(rival: Claim, best: Claim) -> bool:
    """A smaller value in the same table is taken for a part."""
    lead = round(best.score - rival.score, 3)
    if abs(best.value - rival.value) <= 0.01 * best.value:
        return False
    if is_share(best.metric) or (rival.value > best.value and rival.is_rough <= best.is_rough):
        return lead < _CLEAR_LEAD
    return lead < _TIE and not best.shares_a_table_with(rival)


def _speaker(camp: Camp) -> Claim | None:
    """The best printing that is not in doubt, unless another is more exact by a visible amount."""
    sure = [one for one in camp if not one.is_doubted and one.score >= camp[0].score - 0.45]
    exact = [one for one in sure if one.step < sure[0].step / 2 and one.value != sure[0].value]
    return next(iter(exact or sure), None)
