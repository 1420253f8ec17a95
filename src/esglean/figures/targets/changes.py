"""What became of a company's targets between one year's reports and a later year's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from esglean.report import Report, Target

Status = Literal["changed", "vanished", "expired", "met", "mentioned", "new", "kept"]

# In the order in which changes are given: what an analyst should read first.
STATUSES: dict[Status, str] = {
    "changed": "Stated again with another amount, deadline or base year",
    "vanished": "Not found in the later reports, though its deadline had not passed",
    "expired": "Not found in the later reports, and its deadline had passed",
    "met": "The later reports say that it was reached",
    "mentioned": "The later reports speak of it, but do not state it in full",
    "new": "Not found in the earlier reports",
    "kept": "Stated in both",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A unit of the report whose digest is `sha256`, with the `target` read from it, if any."""

    sha256: str
    passage: int
    page: int | None
    text: str
    target: Target | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """`field` is amount, target_year or base_year. `message` says in words how it moved."""

    field: str
    before: float
    after: float
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class TargetChange:
    """`target` is as last stated. `earlier` is None if new, and `later` if vanished or expired."""

    status: Status
    target: Target
    earlier: Mention | None
    later: Mention | None
    differences: tuple[Difference, ...] = ()


def compare_targets(
    earlier: Sequence[Report], later: Sequence[Report], *, year: int
) -> tuple[TargetChange, ...]:
    """One change for each target of either side, in the order of `STATUSES`.

    The reports need their `targets` and their `units`. `year` is that of the later reports.
    """
    return ()
