"""`agreement`: two sets of labels on the same units, against each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from statistics import fmean

import numpy as np

from esglean.errors import InputError
from esglean.evaluation.agreement import agreement_bounds, cohens_kappa, initiative_counts
from esglean.evaluation.metrics import label_matrix
from esglean.labelled import LabelledUnit, read_labelled
from esglean.labelled.known import known_topics
from esglean.labelled.pairing import Pair, shared_units_by_report
from esglean.labelled.units import report_of
from esglean.storage import user_path
from esglean.taxonomy import TOPICS


@dataclass(frozen=True)
class Bounds:
    """Matched initiatives as a share of all distinct ones, and of the side that has fewer."""

    lower: float
    upper: float


@dataclass(frozen=True, kw_only=True)
class Matches(Bounds):
    """The initiatives of each side, the pairs that overlap, and those with the same units."""

    a: int
    b: int
    matched: int
    exact: int


@dataclass(frozen=True, kw_only=True)
class InitiativeAgreement:
    """`reports` and their `mean` leave out reports in which neither side has an initiative."""

    reports: dict[str, Matches]
    mean: Bounds
    pooled: Matches


@dataclass(frozen=True, kw_only=True)
class Kappa:
    """How often each side gave a label, and both the same. No `kappa` if no label ever varies."""

    a: int
    b: int
    both: int
    kappa: float | None


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """Over the `unit_count` units that both sides have. `not_compared` says why a part is None."""

    report_count: int
    unit_count: int
    only_in_a: int
    only_in_b: int
    initiatives: InitiativeAgreement | None
    pooled_topics: Kappa | None
    topics: dict[str, Kappa]
    kinds: Kappa | None
    not_compared: dict[str, str]


def agreement(a: str | PathLike[str], b: str | PathLike[str]) -> Agreement:
    """Compare two files or folders of labelled units, on the units that they share.

    >>> esglean.agreement("labelled.jsonl", "labelled.jsonl").pooled_topics.kappa
    1.0
    """
    first, second = _read_both(user_path(a), user_path(b))
    reports = shared_units_by_report(first, second)
    pairs = [pair for shared in reports.values() for pair in shared]
    if not pairs:
        raise InputError(a, f"it shares no unit with {b}. {_why_none(first, second)}")
    initiatives, kinds = _initiatives(reports), _kinds(pairs)
    pooled_topics, topics = _topics(pairs)
    gaps = {
        "initiatives": (initiatives, "one side does not label them, or neither has any"),
        "topics": (pooled_topics, "no topic of any unit is labelled on both sides"),
        "kinds": (kinds, "no unit has a kind on both sides"),
    }
    return Agreement(
        report_count=len(reports),
        unit_count=len(pairs),
        only_in_a=len(first) - len(pairs),
        only_in_b=len(second) - len(pairs),
        initiatives=initiatives,
        pooled_topics=pooled_topics,
        topics=topics,
        kinds=kinds,
        not_compared={part: why for part, (result, why) in gaps.items() if result is None},
    )


def _read_both(a: Path, b: Path) -> tuple[list[LabelledUnit], list[LabelledUnit]]:
    first, second = ([unit for page in read_labelled(path) for unit in page] for path in (a, b))
    first_names, second_names = ({unit.report for unit in side} for side in (first, second))
    # A report that is named only by its file, as in ana.json and ben.json, is the other one.
    unnamed = first_names == {report_of(a)} or second_names == {report_of(b)}
    if unnamed and len(first_names) == len(second_names) == 1:
        second = [replace(unit, report=first[0].report) for unit in second]
    return first, second


def _why_none(first: Sequence[LabelledUnit], second: Sequence[LabelledUnit]) -> str:
    if {unit.report for unit in first}.isdisjoint(unit.report for unit in second):
        return (
            f"The reports have other names, such as {first[0].report!r} and {second[0].report!r}. "
            'Give each report the same "report" or file name on both sides.'
        )
    return 'Units are paired by "report", "page" and "text". Label the same units on both sides.'


def _initiatives(reports: dict[str, list[Pair]]) -> InitiativeAgreement | None:
    known = {
        name: [(a, b) for a, b in pairs if a.has_initiatives and b.has_initiatives]
        for name, pairs in reports.items()
    }
    counts = {
        name: initiative_counts([a.initiative for a, _ in pairs], [b.initiative for _, b in pairs])
        for name, pairs in known.items()
    }
    matches = {name: _matches(row) for name, row in counts.items() if row.any()}
    if not matches:
        return None
    each = matches.values()
    return InitiativeAgreement(
        reports=matches,
        mean=Bounds(fmean(one.lower for one in each), fmean(one.upper for one in each)),
        pooled=_matches(np.sum(list(counts.values()), axis=0)),
    )


def _matches(counts: np.ndarray) -> Matches:
    a, b, matched, exact = counts.tolist()
    return Matches(*agreement_bounds(a, b, matched), a=a, b=b, matched=matched, exact=exact)


def _topics(pairs: Sequence[Pair]) -> tuple[Kappa | None, dict[str, Kappa]]:
    first, second = zip(*pairs, strict=True)
    known = known_topics(first, list(TOPICS)) & known_topics(second, list(TOPICS))
    if not known.any():
        return None, {}
    a, b = (label_matrix([one.topics for one in side], list(TOPICS)) for side in (first, second))
    each = {
        topic: _yes_or_no(a[rows, index], b[rows, index])
        for index, (topic, rows) in enumerate(zip(TOPICS, known.T, strict=True))
    }
    return _yes_or_no(a[known], b[known]), each


def _yes_or_no(a: np.ndarray, b: np.ndarray) -> Kappa:
    return Kappa(a=int(a.sum()), b=int(b.sum()), both=int((a & b).sum()), kappa=cohens_kappa(a, b))


def _kinds(pairs: Sequence[Pair]) -> Kappa | None:
    known = [(a.kind, b.kind) for a, b in pairs if a.kind and b.kind]
    if not known:
        return None
    a, b = np.array(known).T
    return Kappa(a=len(a), b=len(b), both=int((a == b).sum()), kappa=cohens_kappa(a, b))
