"""A report's units as the pages that a model sees, each initiative one unbroken run."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from esglean.labelled.units import Entry, LabelledPage
from esglean.pages import MAX_PAGE_UNITS

_SEQUENCE_KEYS = {"tag", "initiative_ids"}


def is_running_text(report: list[Entry]) -> bool:
    """Units with no page are strangers, unless their labels show that they follow each other."""
    return any(not _SEQUENCE_KEYS.isdisjoint(entry.row.fields) for entry in report[:1]) or any(
        first.page is second.page is None and first.unit.initiative == second.unit.initiative
        for first, second in pairwise(report)
        if first.unit.initiative is not None
    )


def pages_of(report: list[Entry], running_text: bool) -> tuple[list[LabelledPage], list[Entry]]:
    """The pages, and the places where an id resumes after a gap or a page break.

    A model finds only unbroken runs on one page, so each such run counts as an initiative.
    """
    pages: list[LabelledPage] = []
    resumed, seen = [], Counter[str]()
    for number, on_page in groupby(report, key=lambda entry: entry.page):
        limit = MAX_PAGE_UNITS if number is not None or running_text else 1
        pages.append([])
        for run in _runs(on_page):
            units = [entry.unit for entry in run]
            if (name := units[0].initiative) is not None:
                seen[name] += 1
                if seen[name] > 1:
                    resumed.append(run[0])
                    name = f"{name} (part {seen[name]})"
                goals = tuple(dict.fromkeys(goal for unit in units for goal in unit.sdgs))
                units = [replace(unit, initiative=name, sdgs=goals) for unit in units]
            if pages[-1] and len(pages[-1]) + len(units) > limit:
                pages.append([])
            pages[-1] += units
    return pages, resumed


def _runs(page: Iterable[Entry]) -> Iterator[list[Entry]]:
    """What no cut may part: each initiative, and each other unit by itself."""
    touching: dict[str, None] = {}  # the initiatives since the last unit that was in none
    for name, grouped in groupby(page, key=lambda entry: entry.unit.initiative):
        run = list(grouped)
        if name is None:
            touching = {}
            yield from ([entry] for entry in run)
            continue
        if name in touching:
            raise run[0].row.error(
                f"initiative {name!r} goes on after {[*touching][-1]!r}, so the two overlap. "
                "Keep the units of each initiative together, or give this part a new id."
            )
        if len(run) > MAX_PAGE_UNITS:
            raise run[0].row.error(
                f"the initiative that starts here has {len(run)} units, over the limit of "
                f"{MAX_PAGE_UNITS}. Give each initiative its own id, and other units none."
            )
        touching[name] = None
        yield run
