"""Where to look for a figure that the rules missed: the passages that name its metric."""

from functools import lru_cache
from typing import NamedTuple

from esglean.figures.lexicon import fold, lexicon_of
from esglean.figures.tokens import Token, tokens_of
from esglean.taxonomy.metrics import Metrics, Name
from esglean.workspace.facade import Workspace
from esglean.workspace.records import Passage

_REPORTS_KEPT = 4  # a queue stays with one company for a while


class Lead(NamedTuple):
    """`marks` are the places of the metric's words."""

    passage: int
    marks: tuple[tuple[int, int], ...]


def leads_in(
    workspace: Workspace, report: int, metrics: Metrics, metric: str, year: int | None
) -> list[Lead]:
    """The likeliest first. This asks far less than the rules do: a name, or its first part."""
    own, sought = metrics.by_id[metric], metrics.by_id[methods_of(metrics, metric)[0]]
    names = (*own.names, *sought.names, *sought.stand_ins)
    ranked = []
    for passage, tokens in _naming(workspace, report, workspace.entry(report).reading, metrics):
        roles = {role for token in tokens for role in token.roles}
        if not (begun := [name for name in names if name[0] in roles]):
            continue
        is_whole = any(roles.issuperset(name) for name in begun)
        has_number = any(token.kind == "number" for token in tokens)
        has_unit = any(sought.unit in token.factors for token in tokens)
        if is_whole or (has_number and has_unit and sought.unit not in ("percent", "count")):
            unit = passage.unit
            dated = " ".join([unit.text, *(head for cell in unit.cells for head in cell.headers)])
            signs = (has_unit, bool(unit.cells), str(year) in dated, sought.never not in roles)
            rank = -(is_whole + has_number), -sum(signs), passage.id
            ranked.append((rank, Lead(passage.id, _marks(tokens, begun))))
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


@lru_cache(maxsize=_REPORTS_KEPT)
def _naming(
    workspace: Workspace, report: int, reading: int | None, metrics: Metrics
) -> list[tuple[Passage, list[Token]]]:
    """`reading` is here for the cache: it changes when the report is read again."""
    lexicon = lexicon_of(metrics)
    return [
        (passage, tokens_of(passage.unit.text, lexicon))
        for passage in workspace.report(report).passages
        if lexicon.may_name(fold(passage.unit.text))
    ]
