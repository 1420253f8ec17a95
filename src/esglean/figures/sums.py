"""Flags a table's total that is not the sum of its parts. The value stays as it is printed."""

from collections.abc import Mapping, Sequence
from itertools import islice, product

from esglean.figures.claims import Claim
from esglean.figures.measures import is_share
from esglean.figures.naming import strays
from esglean.figures.numbers import Convention, Number, adds_up
from esglean.figures.rows import Grid, Row
from esglean.figures.setting import Setting
from esglean.taxonomy.metrics import Metric

_MOST_PARTS = 20
_NEAR = 6  # rows
_MOST_WAYS = 50
_ADDS_UP = 0.05  # on the score: a row that sums others is a total, whatever it is called

_Numbers = dict[int, Number]  # by column


def check_parts(
    own: Mapping[int, Claim], row: Row, grid: Grid, convention: Convention, setting: Setting
) -> None:
    """Its parts are the rows beside it that sum to it in most years, or those that are named so."""
    first = next(iter(own.values()))
    if is_share(first.metric):
        return
    near = grid.rows[max(row.place - _MOST_PARTS, 0) : row.place + _MOST_PARTS + 1]
    numbers = {one: numbers_of(one, convention) for one in near}
    total = {column: one for column, one in numbers[row].items() if one.value}
    parts = _proven_parts(row, near, numbers, total) or _named_parts(row, near, first, setting)
    for column in own.keys() & total.keys() if parts else ():
        shares = [numbers[one][column] for one in parts if column in numbers[one]]
        if adds_up(total[column], shares):
            own[column].score += _ADDS_UP
        elif len(shares) == len(parts):
            own[column].flag(
                "not_sum",
                f"It is printed as the total of {len(parts)} rows, but those add up to "
                f"{sum(one.value for one in shares):,.10g}, not {total[column].value:,.10g}.",
            )


def is_sum_of_parts(
    row: Row, grid: Grid, metric: Metric, convention: Convention, setting: Setting
) -> bool:
    """Whether rows near it that the metric's `parts` name add up to it, in most of its columns."""
    near = grid.rows[max(row.place - _NEAR, 0) : row.place + _NEAR + 1]
    total = numbers_of(row, convention)
    for parts in metric.parts:
        named = ([one for one in near if words in setting.cut(one.label).roles] for words in parts)
        for rows in islice(product(*named), _MOST_WAYS):
            shares = [numbers_of(one, convention) for one in rows]
            proofs = sum(
                _adds_up(whole, [one[column] for one in shares if column in one])
                for column, whole in total.items()
            )
            if 2 * proofs > len(total):
                return True
    return False


def numbers_of(row: Row, convention: Convention) -> _Numbers:
    read = ((one.placed.cell.column, one.read(convention)) for one in row.values)
    return {column: number for column, number in read if number}


def _adds_up(total: Number, parts: Sequence[Number]) -> bool:
    return sum(one.value > 0 for one in parts) > 1 and adds_up(total, parts)


def is_grand_total(row: Row, grid: Grid, convention: Convention) -> bool:
    """Whether a row "Total" is more than the rows of its group, and so totals other groups too."""
    earlier = [one for one in grid.rows[: row.place] if one.above == row.above]
    if len(earlier) in (0, row.place):
        return False
    group = [numbers_of(one, convention) for one in earlier]
    return all(
        total.value > 1.02 * sum(one[column].value for one in group if column in one) + total.step
        for column, total in numbers_of(row, convention).items()
    )


def _proven_parts(
    row: Row, near: list[Row], numbers: Mapping[Row, _Numbers], total: _Numbers
) -> list[Row]:
    """Small numbers add up by chance, so those prove nothing."""
    telling = {column: one for column, one in total.items() if one.value >= 100 * one.step}
    at = near.index(row)
    best: tuple[int, list[Row]] = 0, []
    for side in (near[:at][::-1], near[at + 1 :]):
        columns: dict[int, list[Number]] = {column: [] for column in telling}
        for size, part in enumerate(side, start=1):
            for column in columns.keys() & numbers[part].keys():
                columns[column].append(numbers[part][column])
            proofs = sum(_adds_up(telling[column], parts) for column, parts in columns.items())
            if proofs > best[0]:
                best = proofs, side[:size]
            if all(sum(n.value for n in columns[c]) > one.value for c, one in telling.items()):
                break
    return best[1] if 2 * best[0] >= len(telling) else []


def _named_parts(row: Row, near: list[Row], claim: Claim, setting: Setting) -> list[Row]:
    """Such as hazardous and non-hazardous waste, directly above or below the total."""
    for parts in claim.metric.parts if not claim.is_narrowed else ():
        at, size = near.index(row), len(parts)
        for run in (near[max(at - size, 0) : at], near[at + 1 : at + 1 + size]):
            labels = [setting.cut(one.label) for one in run]
            named = [[words in one.roles for one in labels] for words in parts]
            is_alike = len({(*one.above, _measure_of(one)) for one in (row, *run)}) == 1
            is_whole = all(len(strays(one.tokens, claim.metric)) == 1 for one in labels)
            if is_alike and is_whole and all(sum(one) == 1 for one in named):
                return run
    return []


def _measure_of(row: Row) -> str:
    return " ".join(one.text for one in row.labels[1:])
