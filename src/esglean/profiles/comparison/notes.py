"""What a reader must know before trusting a comparison, or one of its rows."""

from collections.abc import Iterable, Iterator, Sequence

from esglean.profiles.comparison.choosing import Choice, Member
from esglean.profiles.comparison.measures import ENOUGH_PEERS, FEWEST_PEERS, SHORT_LENGTH
from esglean.profiles.comparison.records import ComparedCompany, Peers
from esglean.training.own.doubt import ROUGH_BELOW
from esglean.wording import counted
from esglean.workspace.summaries.records import ReportSummary, Summary

_ROUGH = f"With fewer than {ROUGH_BELOW} decisions an own topic is rough"
ROUGH_TOPIC = f"{_ROUGH}: its coverage is a guess, and it is left out of gaps and risk."
_WARNED_SHARE = 0.2
_NAMED_AT_MOST = 3


def peers_note(peer_count: int) -> str | None:
    """On one row. `whole_notes` says it once for all of them."""
    if peer_count < FEWEST_PEERS:
        return f"Too few peers for percentiles, gaps or risk: it has {peer_count or 'none'}."
    if peer_count < ENOUGH_PEERS:
        return f"With only {peer_count} peers, its percentiles, gaps and risk are rough."
    return None


def row_notes(
    member: Member, reports: Sequence[ReportSummary], peer_count: int, peers: Peers
) -> Iterator[str]:
    if peers == "sector" and not member.sector:
        yield (
            "It has no sector, so no peers, percentiles, gaps or risk. Give one in the library, "
            f"or with `esglean edit {reports[0].id} --sector`."
        )
    elif note := peers_note(peer_count):
        yield note
    if member.other_sectors:
        others = " and ".join(member.other_sectors)
        yield f"Its latest sector counts: {member.sector}. Other reports have {others}."
    if not (length := sum(one.length for one in reports)):
        yield f"The model found no ESG passage in its reports of {member.year}."
    elif length < SHORT_LENGTH:
        yield f"It has only {counted(length, 'ESG passage')}, so each one moves its coverage far."
    for one in reports:
        if one.warned_pages and one.warned_pages >= _WARNED_SHARE * one.page_count:
            yield (
                f"{one.name} has warnings on {one.warned_pages:,} of "
                f"{counted(one.page_count, 'page')}, so passages may be missing."
            )


def whole_notes(
    summary: Summary, choice: Choice, asked: Peers, rows: Sequence[ComparedCompany]
) -> Iterator[str]:
    if not summary.reports:
        yield "The library is empty. Add reports in the app, or with `esglean add`."
    elif not rows:
        yield "No company can be compared: each needs a scored report with a company and a year."
    if rows and choice.peers != asked:
        yield "No report has a sector, so every other company is taken for a peer."
    if note := _too_few(choice, rows):
        yield note
    names = {row.company for row in rows}
    groups = (group for group in choice.groups if any(one.company in names for one in group))
    if len(years := {one.year for group in groups for one in group}) > 1:
        yield (
            f"Each company is taken in its latest year, from {min(years)} to {max(years)}. "
            "For one year, use `--year`, or the year menu in the app."
        )
    if rows and not summary.has_kinds:
        yield f"The model {summary.model} gives no kinds, so the risk is the shortfall alone."


def _too_few(choice: Choice, rows: Sequence[ComparedCompany]) -> str | None:
    """What is lacking for want of peers, and what would help."""
    if not (few := [row for row in rows if row.too_few_peers]):
        return None
    among = {"sector": "in a sector", "all": "in the library", "chosen": "chosen"}[choice.peers]
    among += f" with a report of {choice.year}" * bool(choice.year)
    parts = []
    if none := [row for row in few if row.peer_count < FEWEST_PEERS]:
        parts.append(
            f"No percentiles, gaps or risk{_for_whom(none, rows)}: they need "
            f"{FEWEST_PEERS + 1} companies {among}."
        )
    if rough := [row for row in few if row.peer_count >= FEWEST_PEERS]:
        parts.append(
            f"Percentiles, gaps and risk are rough{_for_whom(rough, rows)}: firm ones need "
            f"{ENOUGH_PEERS + 1} companies {among}."
        )
    others = choice.company_count - 1
    is_firm = others >= ENOUGH_PEERS
    if choice.peers != "all" and (is_firm or (none and others >= FEWEST_PEERS)):
        parts.append(
            "`--peers all`, or “Peers: all companies” in the app, gives "
            f"{'firm' if is_firm else 'rough'} ones, against the {others:,} others of any sector."
        )
    else:
        most = max(row.peer_count for row in few)
        lacking = (FEWEST_PEERS if most < FEWEST_PEERS else ENOUGH_PEERS) - most
        more = counted(lacking, "more company", "more companies")
        parts.append(f"Add the reports of at least {more}.")
    return " ".join(parts)


def _for_whom(some: Sequence[ComparedCompany], rows: Sequence[ComparedCompany]) -> str:
    if len(some) == len(rows):
        return ""
    if len(some) > _NAMED_AT_MOST:
        return f" for {len(some):,} of the {len(rows):,} companies"
    *firsts, last = (row.company for row in some)
    return f" for {', '.join(firsts)} and {last}" if firsts else f" for {last}"


def rough_notes(summary: Summary, topics: Iterable[str]) -> Iterator[str]:
    if names := [summary.topics[topic].name for topic in topics if topic in summary.rough]:
        yield f"Left out of gaps and risk: {'; '.join(names)}. {_ROUGH}, and its coverage a guess."


def pending_notes(summary: Summary, topics: Sequence[str], unsearched: int) -> Iterator[str]:
    cure = "The app and `esglean update` do that."
    if names := [summary.topics[topic].name for topic in topics if topic in summary.unscored]:
        yield f"Not scored yet, and left out: {', '.join(names)}. {cure}"
    if unsearched:
        yield (
            f"Not searched for key figures yet: {counted(unsearched, 'report')}. "
            f"Their figures are missing or shown as not found. {cure}"
        )
