"""What the tables of a company and of a sector share."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Column
from rich.text import Text

from esglean.export.table.parts import cell_of, number_column, plain_table
from esglean.profiles.portraits.records import (
    InitiativeGroup,
    NewsIssue,
    Place,
    Profile,
    SectorProfile,
    TargetState,
)
from esglean.taxonomy import ISSUES, SDGS

MOST_LISTED = 10
_LONGEST = 220
_DISCLOSURE = {"reported": "treated", "silent": "nothing found", "no reports": "no reports"}


def section(
    console: Console,
    title: str,
    headers: Sequence[str],
    rows: Iterable[Sequence[Any]],
    *,
    none: str = "",
    below: str = "",
    most: int | None = None,
) -> None:
    """A header that starts with # is over numbers. `none` is said in place of an empty table."""
    if not (listed := list(rows)) and not none:
        return
    table = plain_table(
        *(
            number_column(one[1:]) if one.startswith("#") else Column(one, overflow="fold")
            for one in headers
        )
    )
    table.show_header = any(headers)
    for row in listed[:most]:
        table.add_row(*map(cell_of, row))
    console.print(Text(title, style="bold"))
    console.print(table if listed else cell_of(none))
    rest = len(listed) - (most or len(listed))
    more = f"{rest:,} more are in --format json and in the app." * (rest > 0)
    if remark := f"{more} {below if listed else ''}".strip():
        console.print(Text(remark, style="dim"))
    console.print()


def print_groups(
    console: Console,
    title: str,
    profile: Profile | SectorProfile,
    groups: Sequence[InitiativeGroup],
    none: str,
    below: str = "",
) -> None:
    names = {id: one.name for id, one in profile.topic_names.items()}
    rows = (
        (
            len(one.places),
            names.get(one.topic or "", ""),
            short(one.places[0].text),
            "; ".join(f"{place.company}: {source(place)}" for place in one.places[:3])
            + "; …" * (len(one.places) > 3),
        )
        for one in groups
    )
    headers = "#Companies", "Topic", "For example", "Sources"
    section(console, title, headers, rows, none=none, below=below, most=MOST_LISTED)


def print_news(console: Console, news: Sequence[NewsIssue]) -> None:
    rows = (
        (one.company, ISSUES[one.issue].name, one.articles, _DISCLOSURE[one.disclosure])
        for one in sorted(news, key=lambda one: -one.articles)
    )
    headers = "Company", "Issue", "#Articles", "In its reports"
    none = "No article on an ESG issue. `esglean news add` adds news."
    section(console, "News", headers, rows, none=none, most=2 * MOST_LISTED)


def print_notes(console: Console, profile: Profile | SectorProfile) -> None:
    left_out = (f"{one.name} is left out. {one.reason}" for one in profile.left_out)
    section(console, "Notes", [""], ([one] for one in (*profile.notes, *left_out)))


def target_cells(one: TargetState) -> tuple[str, str, str]:
    places = " → ".join(source(place) for place in (one.earlier, one.later) if place)
    return one.status or "stated", ". ".join([short(one.wording), *one.differences]), places


def source(place: Place) -> str:
    return f"{place.source} p. {place.page}" if place.page else place.source


def goal_name(goal: int | None) -> str:
    return f"{goal:2} {SDGS[goal].name}" if goal else "   No goal"


def share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"


def points(value: float | None, sign: str = "") -> str:
    return "-" if value is None else f"{round(value, 1) + 0:{sign}.1f}"


def short(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1].rstrip()}…"
