"""`compare`: companies against their peers."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from os import PathLike

from esglean.errors import UsageError
from esglean.export.selection import Selection
from esglean.profiles.comparison import measures
from esglean.profiles.comparison.choosing import Choice, choose
from esglean.profiles.comparison.figure_cells import FigureCells
from esglean.profiles.comparison.notes import pending_notes, rough_notes, row_notes, whole_notes
from esglean.profiles.comparison.records import ComparedCompany, Comparison, Peers
from esglean.profiles.comparison.topic_cells import TopicCells
from esglean.profiles.comparison.weighing import Weights
from esglean.taxonomy import select_topics
from esglean.taxonomy.metrics import Metric
from esglean.workspace.facade import Workspace
from esglean.workspace.opening import AnyWorkspace, opening
from esglean.workspace.summaries.records import Materiality, Summary


@contextmanager
def _uncollected() -> Iterator[None]:
    """Tens of thousands of cells hold no cycles, and looking for some takes a third of the time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@_uncollected()
def compare(
    workspace: AnyWorkspace,
    *,
    sector: str | None = None,
    year: int | str | None = None,
    companies: str | Iterable[str] | None = None,
    topics: str | Iterable[str] | None = None,
    peers: Peers = "sector",
    materiality: str | PathLike[str] | None = None,
    equal_weights: bool = False,
    mode: str | float | None = None,
) -> Comparison:
    """Companies by topic and by key figure, each in `year` or else in its latest.

    `sector` and `companies` choose the rows. A row's `peers` are the other companies of its
    sector, of the library ("all") or of the rows ("chosen"). Topics are weighted by the table
    `materiality`, else by the one that the workspace keeps, unless `equal_weights`.
    `topics` keeps those topics, and the key figures on them.

    >>> esglean.compare("study", sector="Paper", topics="water").row("Fir Mills").gaps
    ('water',)
    """
    if materiality is not None and equal_weights:
        raise UsageError("Give a materiality table or ask for equal weights, not both.")
    with opening(workspace) as opened:
        table = None if materiality is None else opened.summaries.read_materiality(materiality)
        table = None if equal_weights else table or opened.summaries.materiality()
        typed = [companies] if isinstance(companies, str) else companies or ()
        names = [_own_name(opened, name) for name in typed]
        return _compared(opened, sector, year, names, topics, peers, table, mode)


def _own_name(workspace: Workspace, typed: str) -> str:
    """For an alias, or a name without its legal form. An unknown one is refused later."""
    with suppress(UsageError):
        return workspace.news.company(typed).name
    return typed


def _compared(
    workspace: Workspace,
    sector: str | None,
    year: int | str | None,
    companies: Sequence[str],
    topics: str | Iterable[str] | None,
    peers: Peers,
    table: Materiality | None,
    mode: str | float | None,
) -> Comparison:
    summary = workspace.summaries.counts(mode=mode)
    choice = choose(summary.reports, sector, year, companies, peers)
    asked = select_topics(topics, summary.topics)
    scored = [topic for topic in asked if topic not in summary.unscored]
    if not scored:
        raise UsageError(f"{', '.join(asked)}: not scored yet. Run `esglean update` first.")
    weights, metrics = Weights(table, scored), workspace.figures.metrics().by_id
    if len(asked) < len(summary.topics):
        metrics = Selection(asked, metrics=metrics).metrics_of()
    figures = FigureCells(workspace.figures.standing(), summary.reports)
    by_name = {
        row.company: row for row in _rows(summary, choice, scored, weights, figures, metrics)
    }
    rows = tuple(by_name[company] for company in choice.shown)
    shared = [*rough_notes(summary, scored), *weights.notes(summary.reports)]
    shared += pending_notes(summary, asked, workspace.figures.waiting_count())
    by_sector: dict[str, list[ComparedCompany]] = {}
    for row in rows:
        if row.sector:
            by_sector.setdefault(row.sector, []).append(row)

    def notes_on(some: Sequence[ComparedCompany]) -> tuple[str, ...]:
        return *whole_notes(summary, choice, peers, some), *shared

    return Comparison(
        rows=rows,
        topics={topic: summary.topics[topic] for topic in scored},
        metrics=metrics,
        sector=choice.sector,
        year=choice.year,
        peers=choice.peers,
        materiality=table.name if table else None,
        method=measures.method(choice.peers, summary.has_kinds),
        notes=notes_on(rows),
        sector_notes={name: notes_on(its) for name, its in by_sector.items()},
        rough=tuple(topic for topic in scored if topic in summary.rough),
        left_out=tuple(choice.left_out),
        sectors=choice.sectors,
        years=choice.years,
        model=summary.model,
        mode=summary.mode,
        folder=workspace.folder,
    )


def _rows(
    summary: Summary,
    choice: Choice,
    topics: Sequence[str],
    weights: Weights,
    figures: FigureCells,
    metrics: Mapping[str, Metric],
) -> Iterator[ComparedCompany]:
    shown = set(choice.shown)
    for group in choice.groups:
        by_topic, by_metric = TopicCells(summary, topics, group), figures.of(group, metrics)
        peer_count = len(group) - 1
        for place, member in enumerate(group):
            if member.company not in shown:
                continue
            shares, remark = weights.of(member.company, member.sector)
            cells = by_topic.of(place, shares)
            points = [cell.points for cell in cells.values() if cell.points is not None]
            reports = tuple(summary.reports[at] for at in member.places[member.year])
            notes = *row_notes(member, reports, peer_count, choice.peers), remark
            yield ComparedCompany(
                company=member.company,
                sector=member.sector,
                year=member.year,
                reports=reports,
                length=sum(one.length for one in reports),
                years=tuple(member.places),
                peer_count=peer_count,
                too_few_peers=peer_count < measures.ENOUGH_PEERS,
                risk=min(sum(points), 100.0) if points else None,
                notes=tuple(filter(None, notes)),
                topics=cells,
                figures=by_metric[place],
            )
