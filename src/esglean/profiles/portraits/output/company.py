"""A company's profile for the terminal."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from esglean.export.rows import printable
from esglean.figures.across import amount
from esglean.profiles.portraits import phrases
from esglean.profiles.portraits.output.sections import (
    MOST_LISTED,
    goal_name,
    points,
    print_groups,
    print_news,
    print_notes,
    section,
    share,
    short,
    source,
    target_cells,
)
from esglean.profiles.portraits.records import Changes, Profile
from esglean.wording import counted
from esglean.workspace.figures.records import STATE_NAMES


def print_company(console: Console, profile: Profile) -> None:
    about = filter(None, (profile.company, str(profile.year), profile.sector))
    console.print(Text(printable(" · ".join(about)), style="bold"))
    files = ", ".join(one.name for one in profile.reports)
    console.print(Text(printable(f"{counted(profile.length, 'ESG passage')} in {files}") + "\n"))
    print_notes(console, profile)
    if changes := profile.changes:
        section(console, f"Since {changes.since}", ["", ""], _changes(profile, changes))
    _topics(console, profile)
    _figures(console, profile)
    rows, none = map(target_cells, profile.targets), "No target was found."
    headers = "Status", "Target", "Source"
    section(
        console,
        "Targets",
        headers,
        rows,
        none=none,
        below=phrases.TARGETS * bool(changes),
        most=2 * MOST_LISTED,
    )
    _initiatives(console, profile)
    _peers(console, profile)
    print_news(console, profile.news)


def _changes(profile: Profile, changes: Changes) -> Iterator[tuple[str, str]]:
    for one in changes.topics:
        moved = f"coverage {one.before:.1f} → {one.after:.1f}"
        yield profile.topic_names[one.topic].name, f"{phrases.MOVES[one.move]}: {moved}"
    if changes.deeds_before is not None and changes.deeds_after is not None:
        yield "Deeds", f"{share(changes.deeds_before)} → {share(changes.deeds_after)} of passages"
    for cell in changes.figures:
        metric, (year, _) = profile.metrics[cell.metric], phrases.earlier_value(cell) or (0, 0)
        yield metric.name, f"{phrases.figure_change(cell, metric.unit)} since {year}"
    changed = sum(one.status == "changed" for one in changes.targets)
    yield "Targets", f"{changed} changed, {len(changes.targets) - changed} vanished"
    counts = f"{changes.new_initiatives} new, {changes.continued_initiatives} told again"
    yield "Initiatives", f"{counts}, {changes.dropped_initiatives} no longer told"
    yield from (("Note", note) for note in changes.notes)


def _topics(console: Console, profile: Profile) -> None:
    files = {one.id: f"{one.name} " * (len(profile.reports) > 1) for one in profile.reports}
    rows = (
        (
            profile.topic_names[id].name + " (gap)" * cell.gap,
            *(cell.passages, points(cell.coverage), points(cell.peer_median)),
            points(cell.change, "+"),
            "-" if cell.deeds is None else cell.deeds,
            "-" if cell.deeds is None else cell.passages - cell.deeds,
            ", ".join(
                dict.fromkeys(
                    f"{files[one.report]}{one.page or ''}" for one in profile.evidence[id]
                )
            ),
        )
        for id, cell in sorted(profile.topics.items(), key=lambda one: -one[1].coverage)
        if cell.passages or cell.gap
    )
    silent = [id for id, cell in profile.topics.items() if not cell.passages]
    numbers = "#Passages", "#Coverage", "#Peers", "#Change", "#Deeds", "#Talk"
    below = (
        "Coverage is passages for each 100 ESG passages; Peers is their median. Deeds are actions "
        "and figures, and talk is targets and statements."
    ) + f" Nothing found on: {', '.join(silent)}." * bool(silent)
    none = "No ESG passage was found."
    section(console, "Topics", ("Topic", *numbers, "Best pages"), rows, none=none, below=below)


def _figures(console: Console, profile: Profile) -> None:
    rows = (
        (
            *(profile.metrics[id].name, cell.year),
            "-" if cell.value is None else amount(cell.value, profile.metrics[id].unit),
            " ! ".join([STATE_NAMES[cell.state], *cell.flags]),
            ", ".join(f"{year}: {amount(one)}" for year, one in cell.trend if year != cell.year),
            " p. ".join(map(str, filter(None, (cell.source, cell.page))))
            * (cell.passage is not None or cell.value is not None),
        )
        for id, cell in profile.figures.items()
    )
    headers = "Metric", "#Year", "#Value", "State", "Other years", "Source"
    section(console, "Key figures", headers, rows)


def _initiatives(console: Console, profile: Profile) -> None:
    current = [one for one in profile.initiatives if one.last_year == profile.year]
    told = sum(place.year == profile.year for one in current for place in one.places)
    counts = (
        (
            goal_name(one.sdg),
            one.initiatives,
            "-" if one.new is None else one.new,
            points(one.rate),
        )
        for one in profile.sdgs
    )
    below = f"{counted(len(current), 'initiative')}, told {counted(told, 'time')}."
    headers = "Goal", "#Initiatives", "#New", "#Per 100 ESG passages"
    section(console, "Initiatives by SDG", headers, counts, none="None was found.", below=below)
    rows = (
        (
            *(one.first_year, len(one.places), ", ".join(map(str, one.sdgs))),
            *(short(one.text), source(one.places[0])),
        )
        for one in sorted(current, key=lambda one: -len(one.places))
    )
    columns = "#Since", "#Places", "SDGs", "Initiative", "Source"
    section(console, "Initiatives told most often", columns, rows, most=MOST_LISTED)


def _peers(console: Console, profile: Profile) -> None:
    if not profile.similar:
        return
    names = ", ".join(
        printable(one.company) + " (other sector)" * (not one.same_sector)
        for one in profile.similar
    )
    title, none = (
        "Initiatives that similar companies report, and it does not",
        f"It lacks none of those found for {names}.",
    )
    print_groups(console, title, profile, profile.lacking, none, f"{names}. {phrases.SIMILAR}")
    rows = (
        (goal_name(one.sdg), share(one.chance), share(one.base_rate), one.initiatives)
        for one in profile.likely_sdgs
    )
    headers = "Goal", "#Chance", "#Base rate", "#Its initiatives"
    section(console, "Likely SDGs", headers, rows, below=phrases.LIKELY)
