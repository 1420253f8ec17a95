"""The companies of a comparison with their key figures of every year, for its summary."""

from collections.abc import Iterable

from esglean.export.answers import NOT_SEARCHED, Answer, Key
from esglean.export.overview import Owner
from esglean.profiles.comparison.records import Comparison
from esglean.workspace.exchange.findings.figures import whole_answer
from esglean.workspace.records import KeyFigure
from esglean.workspace.summaries.records import ReportSummary


def owners_of(
    comparison: Comparison, reports: Iterable[ReportSummary], figures: Iterable[KeyFigure]
) -> list[Owner]:
    metrics = comparison.metrics
    files = {row.company: dict[int, list[str]]() for row in comparison.rows}
    answers = {row.company: dict[Key, Answer]() for row in comparison.rows}
    for report in reports:
        if report.company in files and report.year and not report.problem:
            files[report.company].setdefault(report.year, []).append(report.name)
            # A search leaves an answer for every metric of the report's year, if only "not found".
            answers[report.company] |= {
                (id, report.year): Answer(metric=one, year=report.year, source="", gap=NOT_SEARCHED)
                for id, one in metrics.items()
            }
    for key in figures:
        if key.company in answers and key.metric in metrics:
            answers[key.company][key.metric, key.year] = whole_answer(key, metrics[key.metric])
    return [
        Owner(
            name=row.company,
            sector=row.sector,
            year=row.year,
            reports=files[row.company],
            answers=answers[row.company],
        )
        for row in comparison.rows
    ]
