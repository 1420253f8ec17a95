"""A sector's profile for the terminal."""

from rich.console import Console
from rich.text import Text

from esglean.export.rows import printable
from esglean.figures.across import amount
from esglean.profiles.portraits.output.sections import (
    MOST_LISTED,
    goal_name,
    points,
    print_groups,
    print_news,
    print_notes,
    section,
    share,
    target_cells,
)
from esglean.profiles.portraits.phrases import TARGETS, sector_change
from esglean.profiles.portraits.records import SectorProfile


def print_sector(console: Console, profile: SectorProfile) -> None:
    year = f" · {profile.year}" if profile.year else ""
    console.print(Text(f"{printable(profile.sector)}{year}\n", style="bold"))
    print_notes(console, profile)
    rows = (
        (row.company, row.year, f"{row.length:,}", ", ".join(row.gaps)) for row in profile.companies
    )
    headers = "Company", "#Year", "#ESG passages", "Gaps"
    section(console, "Companies", headers, rows, most=3 * MOST_LISTED)
    _topics(console, profile)
    _figures(console, profile)
    targets = ((one.earlier and one.earlier.company, *target_cells(one)) for one in profile.targets)
    can_compare = any(row.years[0] < row.year for row in profile.companies)
    none = "None was found." if can_compare else "No company has an earlier report to compare with."
    headers = "Company", "Status", "Target", "Source"
    title = "Targets that changed or vanished"
    section(console, title, headers, targets, none=none, below=TARGETS, most=2 * MOST_LISTED)
    goals = (
        (goal_name(one.sdg), len(one.companies), one.initiatives, points(one.rate))
        for one in profile.sdgs
    )
    headers = "Goal", "#Companies", "#Initiatives", "#Per 100 ESG passages"
    section(console, "Initiatives by SDG", headers, goals, none="None was found.")
    none = "No two companies have a like initiative."
    print_groups(console, "Initiatives that companies share", profile, profile.shared, none)
    print_news(console, profile.news)


def _topics(console: Console, profile: SectorProfile) -> None:
    rows = (
        (
            *(profile.topic_names[id].name, one.reporting, points(one.median)),
            *(f"{one.low:.1f} to {one.high:.1f}", points(one.change, "+"), share(one.deeds)),
        )
        for id, one in sorted(profile.topics.items(), key=lambda one: -one[1].median)
        if one.reporting
    )
    silent = [id for id, one in profile.topics.items() if not one.reporting]
    headers = "Topic", "#Reporting", "#Coverage", "#Middle half", "#Change", "#Deeds"
    below = (
        "Coverage is passages for each 100 ESG passages. It and its change since each company's "
        "report before are medians. Deeds is the mean share of actions and figures."
    ) + f" No company reports on: {', '.join(silent)}." * bool(silent)
    section(console, "Topics", headers, rows, none="No ESG passage was found.", below=below)


def _figures(console: Console, profile: SectorProfile) -> None:
    rows = (
        (
            *(profile.metrics[id].name, one.companies),
            *(
                "-" if value is None else amount(value, profile.metrics[id].unit)
                for value in (one.low, one.median, one.high)
            ),
            "-"
            if one.change is None
            else f"{sector_change(one.change, profile.metrics[id].unit)} (of {one.compared})",
        )
        for id, one in profile.figures.items()
    )
    headers = "Metric", "#Companies", "#Lowest", "#Median", "#Highest", "#Median change"
    below = "Not corrected for the companies' sizes. `esglean compare` gives each one's source."
    section(console, "Key figures", headers, rows, below=below)
