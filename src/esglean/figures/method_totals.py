"""The method that a table gives a row through its total, as "Total, location-based" does."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from esglean.figures.naming import method_in
from esglean.figures.numbers import Convention, adds_up
from esglean.figures.rows import Grid, Row
from esglean.figures.setting import Setting
from esglean.figures.sums import numbers_of
from esglean.taxonomy.metrics import Metric

_REACH = 8  # rows
_MOST_OTHERS = 2  # scopes


def method_of_total(
    row: Row, grid: Grid, metric: Metric, convention: Convention, setting: Setting
) -> str | None:
    """That of the total below it which it makes with the other scopes, in the most years."""
    near = grid.rows[max(row.place - _REACH, 0) : row.place + _REACH + 1]
    group = [one for one in near if one.above == row.above and one is not row]
    others = [one for one in group if _is_another_scope(one, metric, setting)]
    proofs: Counter[str] = Counter()
    for total in (one for one in group if one.place > row.place):
        if method := method_in(setting.tokens(total.label), metric):
            proofs[method] = max(proofs[method], *_proofs(total, row, others, convention))
    best = [method for method, count in proofs.items() if count == max(proofs.values()) > 0]
    return best[0] if len(best) == 1 else None


def _is_another_scope(row: Row, metric: Metric, setting: Setting) -> bool:
    scopes = [one for one in setting.tokens(row.label) if one.text.startswith("scope")]
    return len(scopes) == 1 and metric.never in scopes[0].roles


def _proofs(total: Row, row: Row, others: list[Row], convention: Convention) -> Iterator[int]:
    """For each choice of the other rows, in how many columns the sum is right."""
    yield 0
    sums = numbers_of(total, convention)
    for size in range(1, _MOST_OTHERS + 1):
        for chosen in combinations(others, size):
            parts = [numbers_of(one, convention) for one in (row, *chosen)]
            yield sum(
                adds_up(whole, [one[column] for one in parts])
                for column, whole in sums.items()
                if all(column in one for one in parts) and parts[0][column].value
            )
