"""Key figures."""

from esglean.report import Figure, Report
from esglean.taxonomy.metrics import Metrics

VERSION = 1  # raise it with any change of results, so that workspaces find their figures again


def find_figures(
    report: Report, metrics: Metrics | None = None, year: int | None = None
) -> tuple[Figure, ...]:
    """Every candidate, by metric, latest year and best score. `year` is the report's, if known."""
    return ()
