"""The unit of a table's number: in its cell, its row, its column, its titles or the rows above."""

from collections.abc import Iterator
from typing import NamedTuple

from esglean.figures.measures import COUNT, PERCENT, Measure, is_bare, measure_after
from esglean.figures.rows import Grid, Row, Value
from esglean.figures.setting import Setting, Text
from esglean.taxonomy.metrics import Metric

_BORROWED = 0.05  # off the score, for the unit of another row or of a footnote
_ROWS_BACK = 15


class Surroundings(NamedTuple):
    """`above` is nearest first, and `headers` run from the top down."""

    grid: Grid
    row: Row
    label: Text
    headers: list[Text]
    above: list[Text]


class Found(NamedTuple):
    measure: Measure
    printed: str
    doubt: float = 0


def measure_of(value: Value, place: Surroundings, metric: Metric, setting: Setting) -> Found | None:
    """The nearest unit. None if that is an intensity's, or no unit of the metric."""
    cell = value.placed.cell
    own = setting.tokens(cell.text)
    at = next((at for at, one in enumerate(own) if one.start >= value.start), None)
    measure = Measure() if at is None else measure_after(own, at)[0]
    found = Found(measure, cell.text[measure.start : measure.end])
    later = (one.cell.text for one in place.row.cells if one.cell.column > cell.column)
    beside = [setting.cut(text) for text in later if setting.is_measure(text)][:1]
    for text in (*beside, place.label, *reversed(place.headers)):
        found = _with(found, text, setting.measure_in(text, metric))
    if metric.unit == PERCENT and _others_are_percent(value, place.row):
        return None
    for text in place.above:
        more = setting.measure_in(text, metric)
        if more.fits(metric) or not more.unit:  # a title may name the unit of other rows
            found = _with(found, text, more)
        elif not found.measure.unit and _is_its_unit(text, value, place, metric, setting):
            return None
    if not is_bare(metric) and not found.measure.unit:
        for text in map(setting.cut, _further(place)):
            more = setting.measure_in(text, metric)
            if more.fits(metric) and not more.is_ratio:
                found = _with(found, text, more)._replace(doubt=_BORROWED)
                break
    measure = found.measure
    if measure.is_ratio or (measure.unit and not measure.fits(metric)):
        return None
    if metric.unit == PERCENT:
        return Found(measure._replace(scale=1), "%") if measure.unit else None
    return found


def _with(found: Found, text: Text, more: Measure) -> Found:
    """A scale may stand nearer than its unit, as "million" in the cell under "tonnes"."""
    known = found.measure
    if known.unit or not (more.unit or (more.scale != 1 and known.scale == 1)):
        return found
    measure = more._replace(scale=known.scale if known.scale != 1 else more.scale)
    return Found(measure, f"{found.printed} {text.text[more.start : more.end]}".strip())


def _others_are_percent(value: Value, row: Row) -> bool:
    """Then one without the sign is the count that they are shares of."""
    signs = ["%" in one.placed.cell.text for one in row.values]
    return "%" not in value.placed.cell.text and sum(signs) > 1


def _is_its_unit(
    title: Text, value: Value, place: Surroundings, metric: Metric, setting: Setting
) -> bool:
    """Of a title that names another unit than the metric's."""
    if "base" in title.roles:
        return metric.unit != PERCENT
    if metric.unit != COUNT:
        return (
            metric.unit != PERCENT
            and title.text in place.row.above
            and setting.is_measure(title.text)
        )
    is_whole = value.number.isdigit() or value.number[-4:-3] in ",. "
    is_a_number = any(one.text in ("number", "nombre") for one in place.label.tokens)
    return not (is_whole and (is_a_number or len(value.number) > 3))


def _further(place: Surroundings) -> Iterator[str]:
    rows, at = place.grid.rows, place.row.place
    for row in reversed(rows[max(at - _ROWS_BACK, 0) : at]):
        yield row.label
        yield from row.above[:1]
    yield from (one.cell.text for top in place.row.head for one in top.cells)
    yield from (rows[0].label, *rows[0].above, *place.grid.footnotes, *place.grid.notes)
