"""Where to look for a figure that the rules missed: the passages that name its metric."""

from functools import lru_cache
from typing import NamedTuple

from esglean.figures.lexicon import Lexicon, Role, fold, lexicon_of
from esglean.figures.measures import COUNT, PERCENT, measure_after, measure_in
from esglean.figures.tokens import Token, tokens_of
from esglean.report import Unit
from esglean.taxonomy.metrics import Metric, Metrics, Name
from esglean.workspace.database import Store
from esglean.workspace.readings import passage_id, units_of

_REPORTS_KEPT = 4  # a queue stays with one company for a while


class Lead(NamedTuple):
    """`marks` are the places of the metric's words."""

    passage: int
    marks: tuple[tuple[int, int], ...]


class _Read(NamedTuple):
    """`headed` are the roles of the words in the heading above it."""

    unit: Unit
    tokens: list[Token]
    headed: frozenset[Role]


def leads_in(
    store: Store, reading: int, metrics: Metrics, metric: str, year: int | None
) -> list[Lead]:
    """The likeliest first. This asks far less than the rules do: a name, or its first part.

    An amount in the metric's unit comes before all else, and may leave the name to its heading.
    """
    own, sought = metrics.by_id[metric], metrics.by_id[methods_of(metrics, metric)[0]]
    names, lexicon = (*own.names, *sought.names, *sought.stand_ins), lexicon_of(metrics)
    is_physical = sought.unit not in (PERCENT, COUNT)  # those two are the units of anything
    ranked = []
    for unit, tokens, headed in _naming(store, reading, metrics):
        has_amount = is_physical and _has_amount(unit, tokens, sought, lexicon)
        roles = {role for token in tokens for role in token.roles}
        roles |= headed if has_amount else frozenset()
        if not (begun := [name for name in names if name[0] in roles]):
            continue
        is_whole = any(roles.issuperset(name) for name in begun)
        has_number = any(token.kind == "number" for token in tokens)
        has_unit = any(sought.unit in token.factors for token in tokens)
        if is_whole or has_amount or (has_number and has_unit and is_physical):
            dated = " ".join([unit.text, *(head for cell in unit.cells for head in cell.headers)])
            signs = (has_unit, bool(unit.cells), str(year) in dated, sought.never not in roles)
            rank = -has_amount, -(is_whole + has_number), -sum(signs), "total" not in roles, unit.id
            ranked.append((rank, Lead(passage_id(reading, unit.id), _marks(tokens, begun))))
    return [lead for _, lead in sorted(ranked)]


def methods_of(metrics: Metrics, metric: str) -> list[str]:
    """Such as Scope 2 and its two methods, for any of the three. The first has the names."""
    known = metrics.by_id
    families = ([id, *(f"{id}_{way}" for way in one.methods)] for id, one in known.items())
    family = next((ids for ids in families if len(ids) > 1 and metric in ids), [metric])
    return [id for id in family if id in known]


def _marks(tokens: list[Token], names: list[Name]) -> tuple[tuple[int, int], ...]:
    parts = {part for name in names for part in name}
    return tuple((token.start, token.end) for token in tokens if not parts.isdisjoint(token.roles))


def _has_amount(unit: Unit, tokens: list[Token], metric: Metric, lexicon: Lexicon) -> bool:
    """A number in the metric's unit, and no ratio such as litres for each square foot."""
    numbers = [place for place, token in enumerate(tokens) if token.kind == "number"]
    measures = [measure_after(tokens, place)[0] for place in numbers]
    if numbers and unit.cells:
        if any(token.text in ("per", "par") for token in tokens[: numbers[0]]):
            return False
        labels = {text for cell in unit.cells for text in (cell.text, *cell.headers)}
        measures = [measure_in(tokens_of(text, lexicon), metric) for text in labels]
    return any(one.fits(metric) and not one.is_ratio for one in measures)


@lru_cache(maxsize=_REPORTS_KEPT)
def _naming(store: Store, reading: int, metrics: Metrics) -> list[_Read]:
    lexicon = lexicon_of(metrics)
    with store.reading() as db:
        units = units_of(db, reading)
    headed = {
        heading: frozenset(role for token in tokens_of(heading, lexicon) for role in token.roles)
        for heading in set(map(_heading, units))
        if lexicon.may_name(fold(heading))
    }
    return [
        _Read(unit, tokens_of(unit.text, lexicon), headed.get(_heading(unit), frozenset()))
        for unit in units
        if _heading(unit) in headed or lexicon.may_name(fold(unit.text))
    ]


def _heading(unit: Unit) -> str:
    return unit.section[-1] if unit.section else ""
