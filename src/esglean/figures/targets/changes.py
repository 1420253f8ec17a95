"""What became of a company's targets between one year's reports and a later year's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from esglean.figures.targets.pairing import (
    Held,
    changed_pairs,
    held_in,
    same_pairs,
    superseded_pairs,
)
from esglean.figures.targets.traces import Traces
from esglean.figures.targets.wording import amount_text
from esglean.report import Report, Target, Unit
from esglean.wording import counted

_MANY, _TIMES_FEWER = 8, 4

Status = Literal["changed", "vanished", "expired", "met", "mentioned", "unclear", "new", "kept"]

# In the order in which changes are given: what an analyst should read first.
STATUSES: dict[Status, str] = {
    "changed": "Stated again with another amount, deadline or base year",
    "vanished": "Not found in the later reports, though its deadline had not passed",
    "expired": "Not found in the later reports, and its deadline had passed",
    "met": "The later reports say that it was reached",
    "mentioned": "The later reports speak of it, but not as a target still to reach",
    "unclear": "Not found in the later reports, but there is reason to doubt that it was dropped",
    "new": "Not found in the earlier reports",
    "kept": "Stated in both",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Mention:
    """A unit of the report whose digest is `sha256`, with the `target` read from it, if any."""

    sha256: str
    unit_id: int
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
    """`target` is as last stated. `earlier` is None if new, and `later` if it was not found.

    `doubt` says why a target may only seem to be gone, or to be new.
    """

    status: Status
    target: Target
    earlier: Mention | None
    later: Mention | None
    differences: tuple[Difference, ...] = ()
    doubt: str | None = None


def compare_targets(
    earlier: Sequence[Report], later: Sequence[Report], *, year: int
) -> tuple[TargetChange, ...]:
    """One change for each target of either side, in the order of `STATUSES`.

    The reports need their `targets` and their `units`. `year` is that of the later reports.
    """
    before, after = held_in(earlier, year), held_in(later, year)
    pairs = same_pairs(before, after)
    paired = {one for pair in pairs for one in pair}
    taken = {(one.report.sha256, one.target.unit_id) for one in paired}
    # A target that the other year still prints has not changed, whatever else is printed there.
    in_earlier, in_later = Traces(earlier), Traces(later)
    traces = {
        one: other_year.find(one.target, one.report.language, taken)
        for side, other_year in ((before, in_later), (after, in_earlier))
        for one in side
        if one not in paired
    }
    free = {one for one, trace in traces.items() if not trace or trace[0] == "mentioned"}
    changed = changed_pairs(_among(before, free), _among(after, free), year)
    left = free.difference(*changed)
    revised = superseded_pairs(_among(before, left), _among(after, paired), year)
    replaced = {new for _, new in revised}
    paired = paired.union(*changed, *revised)
    pairs = [pair for pair in pairs if pair[1] not in replaced] + changed + revised
    changes = [_between(old, new) for old, new in pairs]
    for one in (one for one in before if one not in paired):
        finding, said = (trace[0], _unit(*trace[1:])) if (trace := traces[one]) else (None, None)
        status = _fate(one.target, finding, year)
        changes.append(
            TargetChange(status=status, target=one.target, earlier=_mention(one), later=said)
        )
    for one in (one for one in after if one not in paired):
        said = _unit(*trace[1:]) if (trace := traces[one]) and one not in free else None
        status = "kept" if said else "new"
        changes.append(
            TargetChange(status=status, target=one.target, earlier=said, later=_mention(one))
        )
    changes = [_doubted(one, len(before), len(after)) for one in changes]
    order = list(STATUSES)
    changes.sort(key=lambda one: (order.index(one.status), one.target.unit_id))
    return tuple(changes)


def _doubted(change: TargetChange, earlier: int, later: int) -> TargetChange:
    doubt = _doubt(change, earlier, later)
    status = "unclear" if doubt and change.status == "vanished" else change.status
    return replace(change, status=status, doubt=doubt)


def _doubt(change: TargetChange, earlier: int, later: int) -> str | None:
    if change.earlier and change.later:
        return None
    # A data pack beside a full report would seem to have dropped nearly every target.
    side, own, other = ("later", later, earlier) if change.earlier else ("earlier", earlier, later)
    if other >= _MANY and own * _TIMES_FEWER <= other:
        return (
            f"The {side} reports state {counted(own, 'target')} against {other}, "
            "so they may be another kind of report."
        )
    one = change.target
    for name, value in (
        ("amount", one.amount),
        ("deadline", one.target_year),
        ("subject", one.subject),
    ):
        if change.status == "vanished" and value is None:
            return f"No {name} was read, so it may not have been a firm target."
    return None


def _among(held: list[Held], chosen: set[Held]) -> list[Held]:
    return [one for one in held if one in chosen]


def _fate(target: Target, finding: str | None, year: int) -> Status:
    """Of an earlier target that has no partner."""
    deadline = target.target_year
    if finding == "met":
        return "met"
    if finding == "restated" and not (deadline and deadline <= year):
        return "kept"
    if finding:
        return "mentioned"
    return "expired" if deadline and deadline <= year else "vanished"


def _between(earlier: Held, later: Held) -> TargetChange:
    old, new = earlier.target, later.target
    differences = []
    if old.amount is not None and new.amount is not None and old.amount != new.amount:
        way = "raised" if new.amount > old.amount else "lowered"
        message = f"Amount {way} from {amount_text(old)} to {amount_text(new)}"
        differences.append(
            Difference(field="amount", before=old.amount, after=new.amount, message=message)
        )
    for field, name, was, now in (
        ("target_year", "Deadline", old.target_year, new.target_year),
        ("base_year", "Base year", old.base_year, new.base_year),
    ):
        if was and now and was != now and not (earlier.yearly and later.yearly):
            way = (
                "moved" if field == "base_year" else "put back" if now > was else "brought forward"
            )
            message = f"{name} {way} from {was} to {now}"
            differences.append(Difference(field=field, before=was, after=now, message=message))
    return TargetChange(
        status="changed" if differences else "kept",
        target=new,
        earlier=_mention(earlier),
        later=_mention(later),
        differences=tuple(differences),
    )


def _mention(one: Held) -> Mention:
    target = one.target
    return Mention(
        sha256=one.report.sha256,
        unit_id=target.unit_id,
        page=target.page,
        text=target.text,
        target=target,
    )


def _unit(report: Report, unit: Unit) -> Mention:
    return Mention(sha256=report.sha256, unit_id=unit.id, page=unit.page, text=unit.text)
