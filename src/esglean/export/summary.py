"""The line of facts under a report's name."""

from esglean.export.initiatives import by_unit
from esglean.export.selection import Selection
from esglean.report import Report
from esglean.wording import counted, percent


def shown_units(report: Report, selection: Selection) -> set[int | None]:
    if selection.only == "figures":
        return {figure.unit_id for figure in selection.figures(report)} - {None}
    if selection.only == "targets":
        return {target.unit_id for target in selection.targets(report)}
    if selection.shows_findings(report):
        return {finding.unit.id for finding in report.findings(selection.topics)}
    return set(by_unit(selection.initiatives(report)))


def facts_of(report: Report, selection: Selection) -> list[str]:
    initiatives, flagged = selection.initiatives(report), len(shown_units(report, selection))
    counts_initiatives = report.model_finds_initiatives and selection.shows("initiatives")
    return [
        *([counted(report.page_count, "page")] if report.page_count else []),
        *([counted(len(initiatives), "initiative")] if counts_initiatives else []),
        # By these two, a search of a folder tells an earlier run's table from a report.
        f"{flagged:,} of {len(report.units):,} passages flagged",
        f"model {report.model}",
        *mode_facts(report),
    ]


def mode_facts(report: Report) -> list[str]:
    topics: dict[float, list[str]] = {}
    for topic, target in report.recall_targets.items():
        topics.setdefault(target, []).append(topic)
    return [
        f"mode {report.mode}",
        *(
            f"recall target {percent(target)} for "
            + (counted(len(its), "topic") if len(its) > 3 else " and ".join(its))
            for target, its in topics.items()
        ),
    ]
