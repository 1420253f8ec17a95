"""One column as numbers in one scale, each with its currency. A doubtful cell is left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median

from esglean.profiles.financials import headings
from esglean.profiles.financials.amounts import Amount
from esglean.profiles.financials.currencies import Marks, settled

Cells = Sequence[Amount | None]

_FARTHEST = 1000  # times, between a number without a scale and those with one


@dataclass(frozen=True)
class Numbers:
    """`values` count in `scale`, which is None if the table gives none. `doubts` are by row."""

    heading: str
    values: list[float | None]
    currencies: list[str | None]
    scale: float | None
    is_percent: bool
    doubts: dict[int, str] = field(default_factory=dict)
    assumed: list[int] = field(default_factory=list)  # rows given the currency of all the others


def why_unused(heading: str, cells: Cells) -> str | None:
    filled = [cell for cell in cells if cell is not None]
    if not filled:
        return "empty"
    if 2 * sum(cell.is_number for cell in filled) < len(filled):
        return "text"
    return "a label, not an amount" if headings.is_label(heading) else None


def with_signs(rows: Sequence[Marks], columns: Iterable[Cells]) -> Sequence[Marks]:
    """Without a currency column, one of mixed signs gives each row's currency for the others."""
    for cells in () if any(row.currency for row in rows) else columns:
        signs = [cell.marks.currency if cell else None for cell in cells]
        if len(set(signs) - {None}) > 1:
            return [row._replace(currency=sign) for row, sign in zip(rows, signs, strict=True)]
    return rows


def decimal_marks(cells: Cells) -> set[str]:
    return {mark for cell in cells if cell is not None and (mark := cell.shows)}


def may_borrow(cells: Cells, mark: str) -> bool:
    """Whether it needs the other columns' decimal mark, and looks right with it.

    4.200 among 150 and 300 does not look like a fraction.
    """
    numbers = [cell for cell in cells if cell and cell.is_number]
    open_ = [cell for cell in numbers if cell.value(None) is None]
    has_fractions = any(abs(cell.value(mark) or 0) < 1000 for cell in open_)
    return bool(open_) and not (has_fractions and any(cell.value(None) for cell in numbers))


def numbers_of(heading: str, cells: Cells, rows: Sequence[Marks], decimal: str | None) -> Numbers:
    """`rows` are what the currency and unit columns say. `decimal` settles "1,234"."""
    above = headings.marks_of_heading(heading)
    read = {at: cell for at, cell in enumerate(cells) if cell is not None}
    values, doubts = _values(read, decimal)
    marks = {at: read[at].marks for at in values}
    percents = {at for at, one in marks.items() if one.is_percent}
    is_percent = above.is_percent or 2 * len(percents) >= max(len(marks), 1)
    has_signs = any(one.currency for one in marks.values())
    usual = median(map(abs, values.values())) if values else 0
    is_money = has_signs or bool(
        not is_percent and (above.currency or headings.may_be_money(heading, usual))
    )
    for at, value in values.items():
        if percents and at not in percents and 0 < abs(value) <= 1:
            doubts[at] = f"It may be {value:g}% or {100 * value:g}%. Write it with a % sign."
        elif marks[at].is_percent and has_signs:
            doubts[at] = "A percentage among amounts of money. Correct it."

    # A column in dollars for a company that reports in euros has been converted, all of it.
    is_converted = any(
        rows[at].currency
        and settled(one.currency, above.currency, rows[at].currency) != rows[at].currency
        for at, one in marks.items()
    )
    has_own = [above.currency or (at in marks and marks[at].currency) for at in range(len(cells))]
    beside = [
        row if is_money and not (is_converted and own) else Marks()
        for row, own in zip(rows, has_own, strict=True)
    ]
    is_scaled = not headings.is_per_share(heading)
    given = {at: above.scale or (beside[at].scale if is_scaled else None) for at in values}
    scales = {at: marks[at].scale or given[at] for at in values}
    scale = _one_scale(values, scales, set(given.values()), doubts)
    kept = {
        at: value if scales[at] in (None, scale) else _rescaled(value, scales[at], scale)
        for at, value in values.items()
        if at not in doubts
    }
    named = {at: settled(marks[at].currency, above.currency, beside[at].currency) for at in kept}
    stated = {one for one in named.values() if one} if is_money else set()
    only = next(iter(stated)) if len(stated) == 1 else None
    return Numbers(
        heading,
        [kept.get(at) for at in range(len(cells))],
        [(named.get(at) or only) if stated else None for at in range(len(cells))],
        scale,
        is_percent,
        doubts,
        [at for at, one in named.items() if only and not one],
    )


def _values(
    cells: dict[int, Amount], decimal: str | None
) -> tuple[dict[int, float], dict[int, str]]:
    values, doubts = {}, {}
    for at, cell in cells.items():
        if (value := cell.value(decimal)) is not None:
            values[at] = value
        elif cell.is_number:
            doubts[at] = (
                f"It may be {cell.point:.12g} or {cell.comma:.12g}. "
                "Use --decimal to say which mark is the decimal one."
            )
        else:
            doubts[at] = "It is not a number. Correct it, or leave the cell empty."
    return values, doubts


def _one_scale(
    values: dict[int, float],
    scales: dict[int, float | None],
    given: set[float | None],
    doubts: dict[int, str],
) -> float | None:
    """That of the heading or of all rows; else 1 if cells have their own, as "1.2bn" has."""
    if len(given) == 1 and None not in given:
        return next(iter(given))
    sizes = [abs(values[at]) * scale for at, scale in scales.items() if scale and values[at]]
    if not sizes:
        return None
    usual = median(sizes)
    for at, scale in scales.items():
        if not scale and 0 < abs(values[at]) * _FARTHEST < usual:
            doubts[at] = "It has no scale, and others in its column have one. Add it, as in 350m."
    return 1.0


def _rescaled(value: float, scale: float | None, wanted: float | None) -> float:
    return float(f"{value * (scale or 1) / (wanted or 1):.15g}")  # 1.1bn is 1100m, to the digit
