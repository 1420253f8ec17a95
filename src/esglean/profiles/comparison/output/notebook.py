"""A comparison at a glance, as a notebook shows it."""

from esglean.export.answers import GAPS, unit_text
from esglean.export.rows import printable
from esglean.figures.across import amount
from esglean.profiles.comparison.changes import earlier_value, figure_change
from esglean.profiles.comparison.output.html.board import TEMPLATES
from esglean.profiles.comparison.records import Comparison

_MOST_ROWS, _MOST_METRICS, _MOST_GAPS = 20, 6, 3


def comparison_html(comparison: Comparison) -> str:
    rows = comparison.rows[:_MOST_ROWS]
    given = [
        metric
        for id, metric in comparison.metrics.items()
        if any(row.figures[id].value is not None for row in rows)
    ]
    html = TEMPLATES.get_template("notebook.html").render(
        comparison=comparison,
        rows=rows,
        metrics=given[:_MOST_METRICS],
        more_metrics=len(given) > _MOST_METRICS,
        most_gaps=_MOST_GAPS,
        gaps=GAPS,
        amount=amount,
        unit_text=unit_text,
        earlier_value=earlier_value,
        figure_change=figure_change,
    )
    return printable(html.encode(errors="replace").decode())
