"""What a reader must know before trusting a comparison, or one of its rows."""

from collections.abc import Iterator, Sequence

from esglean.profiles.comparison.choosing import Choice, Member
from esglean.profiles.comparison.measures import ENOUGH_PEERS, FEWEST_PEERS, SHORT_LENGTH
from esglean.profiles.comparison.records import ComparedCompany, Peers
from esglean.wording import counted
from esglean.workspace.summaries.records import ReportSummary, Summary

_WARNED_SHARE = 0.2


def row_notes(
    member: Member, reports: Sequence[ReportSummary], peer_count: int, peers: Peers
) -> Iterator[str]:
    if peers == "sector" and not member.sector:
        yield (
            "It has no sector, so no peers, percentiles, gaps or risk. Give one in the library, "
            f"or with `esglean edit {reports[0].id} --sector`."
        )
    elif peer_count < FEWEST_PEERS:
        yield f"Too few peers ({peer_count}) for percentiles, gaps or risk."
    elif peer_count < ENOUGH_PEERS:
        yield f"Too few peers ({peer_count}): its percentiles, gaps and risk are rough."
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
    if few := sum(row.too_few_peers for row in rows):
        cure = "Add reports of more companies"
        if choice.peers == "sector" and len(choice.sectors) > 1:
            cure += ", or take all companies for peers"
        have = "has" if few == 1 else "have"
        yield f"Too few peers: {few:,} of {len(rows):,} {have} fewer than {ENOUGH_PEERS}. {cure}."
    if len(years := {one.year for group in choice.groups for one in group}) > 1:
        yield (
            f"Each company is taken in its latest year, from {min(years)} to {max(years)}. "
            "Choose a year to compare like with like."
        )
    if rows and not summary.has_kinds:
        yield f"The model {summary.model} gives no kinds, so the risk is the shortfall alone."


def pending_notes(summary: Summary, topics: Sequence[str], unsearched: int) -> Iterator[str]:
    cure = "The app and `esglean update` do that."
    if names := [summary.topics[topic].name for topic in topics if topic in summary.unscored]:
        yield f"Not scored yet, and left out: {', '.join(names)}. {cure}"
    if unsearched:
        yield (
            f"Not searched for key figures yet: {counted(unsearched, 'report')}. "
            f"Their figures are missing or shown as not found. {cure}"
        )
