"""What a batch returns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class BatchResult:
    """Counts of files. This run took on those `analysed`, and left those `unchanged`.

    `failed` are those of either kind that are in the table `errors`. `removed` are no longer in
    the sources, and neither are their rows in the tables.
    """

    destination: str
    analysed: int
    unchanged: int
    failed: int
    removed: int
