"""Claims from tables. A row or a column names the metric, and every other word counts against it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from esglean.figures.claims import Claim, boxes_of
from esglean.figures.columns import headers_of
from esglean.figures.judging import Judgement, judge
from esglean.figures.measures import (
    COUNT,
    PERCENT,
    Measure,
    measure_after,
    measure_in,
    says_only_measure,
)
from esglean.figures.naming import Tokens, method_in, naming_in, roles_in, years_in
from esglean.figures.numbers import Number, decimal_shown_by, read_number
from esglean.figures.rows import Grid, Row, Value
from esglean.figures.setting import Setting
from esglean.taxonomy.metrics import Metric

_YEAR_FROM_TITLE = 0.03  # each of these is taken off the score
_YEAR_ASSUMED = 0.08
_NO_HEADER = 0.4  # among several numbers, with nothing to tell them apart


class _Text(NamedTuple):
    text: str
    tokens: Tokens


def table_claims(grid: Grid, setting: Setting) -> Iterator[tuple[Claim, Row, Value]]:
    def cut(text: str) -> _Text:
        return _Text(text, setting.tokens(text))

    convention = setting.convention
    if shown := decimal_shown_by(one.number for row in grid.rows for one in row.values):
        is_usual = shown == convention.decimal or convention.is_clear
        convention = replace(convention, is_clear=is_usual)
    head_roles: dict[int, set[object]] = {}
    last_scope: list[_Text] = []
    for row in grid.rows:
        label, above = cut(row.label), [cut(text) for text in (*row.above, *grid.titles)]
        if id(row.head) not in head_roles:
            tops = (one.cell.text for top in row.head for one in top.cells)
            head_roles[id(row.head)] = set(roles_in(t for one in tops for t in setting.tokens(one)))
        roles = roles_in(token for one in (label, *above) for token in one.tokens)
        roles |= head_roles[id(row.head)]  # type: ignore[arg-type]
        if any(token.text.startswith("scope") for token in label.tokens):
            last_scope = [label]
        for metric in setting.lexicon.metrics:
            parents = last_scope if metric.methods and method_in(label.tokens, metric) else []
            if not naming_in(roles | roles_in(t for one in parents for t in one.tokens), metric):
                continue
            numbers = [
                read_number(one.number, convention) if one.number[0].isdigit() else Number(0, 1)
                for one in row.values
            ]
            largest = max((one.value for one in numbers if one), default=0)
            for value, number in zip(row.values, numbers, strict=True):
                headers = [cut(text) for text in headers_of(value, row, setting.report)]
                judgement = judge(
                    metric,
                    label.tokens,
                    [one.tokens for one in headers],
                    [one.tokens for one in (*parents, *above)],
                )
                if number is None or judgement is None:
                    continue
                texts = [label, *reversed(headers), *above]
                found = _measure(value, row, texts, metric, setting)
                if found and (claim := _claim(value, row, texts, len(headers), judgement, setting)):
                    claim.measure(number, found[0], largest)
                    claim.printed = f"{value.number} {found[1]}".strip().replace(" %", "%")
                    yield claim, row, value


def _claim(
    value: Value,
    row: Row,
    texts: list[_Text],
    header_count: int,
    judged: Judgement,
    setting: Setting,
) -> Claim | None:
    cell, unit, offset = value.placed
    span = offset + value.start, offset + value.start + len(value.number)
    claim = Claim(
        metric=judged.metric,
        year=setting.year,
        score=judged.score,
        unit=unit,
        span=span,
        boxes=boxes_of(unit, span, cell),
        boundary=" ".join(_words(one, texts) for one in judged.boundary if one) or None,
        method=judged.method,
        is_stand_in=judged.is_stand_in,
        is_total=judged.is_total,
        is_rough=cell.text[0] in "~≈>c",
        is_superseded=judged.is_superseded,
    )
    own = [years_in(one.tokens) for one in (*texts[1 : 1 + header_count], texts[0])]
    titled = [years for one in texts[1 + header_count :] if len(years := years_in(one.tokens)) == 1]
    if years := next(filter(None, own), None):
        if len(years) > 1 or not years[0] or years[0] > (setting.year or years[0]) + 1:
            return None  # a change between years, or a target
        claim.year = years[0]
    elif titled and 0 <= (setting.year or titled[0][0]) - titled[0][0] <= 3:
        claim.year, claim.score = titled[0][0], claim.score - _YEAR_FROM_TITLE
    else:
        claim.score -= _YEAR_ASSUMED
        claim.flag("year_assumed", "No year stands with it, so it has the report's.")
    if not years and sum(one.placed.cell.headers == cell.headers for one in row.values) > 1:
        claim.score -= _NO_HEADER
    return claim


def _words(tokens: Tokens, texts: list[_Text]) -> str:
    source = next(one.text for one in texts if any(token is tokens[0] for token in one.tokens))
    return source[tokens[0].start : tokens[-1].end]


def _measure(
    value: Value, row: Row, texts: list[_Text], metric: Metric, setting: Setting
) -> tuple[Measure, str] | None:
    """The nearest unit, and how it is printed. None if that is no unit of the metric."""
    cell = value.placed.cell
    own = setting.tokens(cell.text)
    place = next((at for at, one in enumerate(own) if one.start >= value.start), 0)
    measure = measure_after(own, place)[0] if own else Measure()
    printed = cell.text[measure.start : measure.end]
    beside = [one.cell.text for one in row.cells if one.cell.column > cell.column]
    beside = [text for text in beside if says_only_measure(setting.tokens(text))][:1]
    sources = [*(_Text(text, setting.tokens(text)) for text in beside), *texts]
    is_near = True
    for rank, source in enumerate(sources):
        if measure.unit:
            break
        found = measure_in(source.tokens, metric)
        is_near = rank <= len(beside) + len(cell.headers)
        if not is_near and found.unit and not found.fits(metric) and metric.unit != COUNT:
            continue  # a title may name the unit of other rows
        if found.unit or (found.scale != 1 and measure.scale == 1):
            scale = measure.scale if measure.scale != 1 else found.scale
            measure = found._replace(scale=scale)
            printed = f"{printed} {source.text[found.start : found.end]}".strip()
    if metric.unit == COUNT and measure.unit and not is_near and not measure.fits(metric):
        is_whole = value.number.isdigit() or value.number[-4:-3] in ",. "
        is_counted = any(one.text in ("number", "nombre", "total") for one in texts[0].tokens)
        return (Measure(), "") if is_whole and is_counted else None
    if measure.is_ratio or (measure.unit and not measure.fits(metric)):
        return None
    if metric.unit == PERCENT:
        return (measure._replace(scale=1), "%") if measure.unit else None
    return measure, printed
