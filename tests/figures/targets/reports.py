"""Small reports with their targets."""

from dataclasses import replace

from esglean.figures.targets.finding import find_targets
from esglean.report import Cell, Report, Unit


def report_of(*units, language="en", year=2023, kind="target", name="a"):
    """A text becomes a sentence of that `kind`."""
    made = [Unit(id=0, text=one, kind=kind) if isinstance(one, str) else one for one in units]
    numbered = tuple(replace(one, id=id, page=id + 1) for id, one in enumerate(made))
    report = Report(source=name, sha256=name, language=language, page_count=9, units=numbered)
    return replace(report, targets=find_targets(report, year))


def row_of(cells, kind="figure"):
    """`cells` maps each header to the text under it."""
    return Unit(
        id=0,
        text=" ".join(cells.values()),
        role="row",
        kind=kind,
        cells=tuple(
            Cell(text=text, column=column, headers=(header,))
            for column, (header, text) in enumerate(cells.items())
        ),
    )


def fields(report):
    return [
        (one.subject, one.direction, one.amount, one.unit, one.base_year, one.target_year)
        for one in report.targets
    ]
