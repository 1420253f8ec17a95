"""The words that go with a join in every format: what it found, and what it cannot show."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from esglean.profiles.financials.correlations import FALSE_DISCOVERIES
from esglean.profiles.financials.ranks import FEWEST
from esglean.profiles.financials.records import Join
from esglean.wording import counted
from esglean.workspace.summaries.records import ReportSummary

_FEW = 20
_MOST_NAMED = 5


def companies(count: int) -> str:
    return f"{count:,} {'company' if count == 1 else 'companies'}"


def shown(value: float) -> str:
    """Three digits that count, and all of a whole number."""
    if abs(value) >= 100 or value == 0:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) >= 1e-4 else f"{value:.2e}"


def chance(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def joined(join: Join) -> str:
    if not join.rows:
        return "No company and year of the table is in the workspace."
    first, last = min(row.year for row in join.rows), max(row.year for row in join.rows)
    years = f"in {first}" if first == last else f"from {first} to {last}"
    within = f" of the sector {join.sector}" if join.sector else ""
    count = companies(len({row.company for row in join.rows}))
    return f"Joined {count}{within}, with {counted(len(join.rows), 'row')} {years}."


def left_over(join: Join) -> str:
    sides = Counter(one.side for one in join.unmatched)
    return (
        f"{counted(sides['table'], 'name')} only in the table, {sides['workspace']:,} only in the "
        f"workspace, {counted(len(join.missing_years), 'year')} on one side only, and "
        f"{counted(len(join.doubts), 'unclear cell')}."
    )


def outcome(join: Join) -> str:
    verdicts = Counter(one.verdict for one in join.correlations)
    tests = verdicts["clear"] + verdicts["unclear"]
    if not tests:
        most = max((one.companies for one in join.correlations), default=0)
        if most >= FEWEST:
            return "Nothing could be tested: each pair has its reason."
        return f"Too few companies for a correlation: it takes {FEWEST}, and the most is {most}."
    clear = f"{verdicts['clear']:,} of {counted(tests, 'test')}"
    said = f"{clear} {'is' if verdicts['clear'] == 1 else 'are'} clear after the correction."
    if few := verdicts["too few companies"]:
        said += f" Not tested, with fewer than {FEWEST} companies: {counted(few, 'pair')}."
    if max(one.companies for one in join.correlations) < _FEW:
        said += " With so few companies, only a very strong correlation can show."
    return said


def notes(join: Join) -> tuple[str, ...]:
    found = [
        "Correlation is not cause. Size, sector and country move both sides: an absolute figure "
        "rises with revenue because large companies have more of both.",
        "Each company counts once, in its latest year with both values, since its years are not "
        "independent.",
        f"q is the p-value corrected for all tests here (Benjamini-Hochberg). Clear means that q "
        f"is at most {FALSE_DISCOVERIES}; unclear does not mean that there is no relation. The "
        "95% intervals are not corrected.",
        "Only companies with a value count, and those that disclose a figure may be unlike the "
        "rest. Coverage, deeds share and disclosure risk measure reports, not conduct.",
    ]
    if join.intensities:
        found.append(
            "Scope 1+2 takes location-based Scope 2, else market-based, else one without a stated "
            "method. Rank 1 is the lowest intensity of its year and currency, whatever the method "
            "or boundary. An intensity is not tested against its own denominator."
        )
    return tuple(found)


def warnings(
    join: Join, held: Collection[str], reports: Sequence[ReportSummary], waiting: int
) -> Iterator[str]:
    """`held` are the measures that have a value, and `waiting` the reports without figures yet."""
    if not join.sizes:
        yield "No intensities: no column looks like revenue or employees. --per names one."
    if left := [one.name for one in reports if not (one.company and one.year)]:
        yield f"Without a company or a year, and left out: {some(left)}. `esglean edit` gives them."
    if left := [one.name for one in reports if one.problem]:
        yield f"Not read or scored, and left out: {some(left)}. `esglean list` says why."
    if waiting:
        yield f"Figures are not yet sought in {counted(waiting, 'report')}. Run `esglean update`."
    empty = [
        one.name for one in join.measures.values() if one.id not in held and one.kind != "intensity"
    ]
    if empty and join.rows:
        lacks_risk = "disclosure_risk" in join.measures.keys() - held
        why = " The risk needs more companies of one sector and year." * lacks_risk
        yield f"No joined company has a value for: {some(empty)}.{why}"


def pointers(join: Join) -> Iterator[str]:
    """For a format that has no room for the lists."""
    for side in ("table", "workspace"):
        if names := [one.name for one in join.unmatched if one.side == side]:
            yield f"Only in the {side}: {some(names)}. --rows unmatched lists them."
    if years := [f"{one.company} {one.year}" for one in join.missing_years]:
        yield f"On one side only: {some(years)}. --rows missing_years lists them."
    if cells := [f'line {one.line} "{one.column}"' for one in join.doubts]:
        yield f"Unclear, and left out: {some(cells)}. --rows doubts says why."
    if join.unused:
        yield f"Columns not used: {some([f'{one.name} ({one.reason})' for one in join.unused])}."


def some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return "; ".join(names[:_MOST_NAMED]) + more
