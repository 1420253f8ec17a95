"""One peer group's cells, for all its companies and topics at once."""

from collections.abc import Iterator, Sequence
from itertools import product, repeat
from typing import Any

import numpy as np

from esglean.profiles.comparison import measures
from esglean.profiles.comparison.choosing import Member
from esglean.profiles.comparison.records import ComparedTopic
from esglean.workspace.summaries.records import Counts, Summary

_OF_THE_RISK = {"shortfall", "talk", "risk", "points"}


class TopicCells:
    def __init__(self, summary: Summary, topics: Sequence[str], group: Sequence[Member]) -> None:
        self._topics, self._group = topics, group
        self._is_firm = np.array([topic not in summary.rough for topic in topics])
        years = [places for one in group for places in one.places.values()]
        reports = [place for places in years for place in places]
        starts = np.cumsum([0, *map(len, years[:-1])])
        columns = [list(summary.topics).index(topic) for topic in topics]
        counts = np.add.reduceat(summary.counts[np.ix_(reports, columns)], starts)
        lengths = np.add.reduceat([summary.reports[place].length for place in reports], starts)
        # A row for each company and year, of which `_shown` are those of the comparison.
        self._trends = measures.coverage(counts[..., 0], lengths[:, None])
        self._firsts = np.cumsum([0, *(len(one.places) for one in group)])
        self._shown = self._firsts[:-1] + [list(one.places).index(one.year) for one in group]
        named = dict(zip(Counts._fields, counts[self._shown].transpose(2, 0, 1), strict=True))
        self._fields = _measured(named, self._trends[self._shown], summary.has_kinds)
        self._fields["gap"] &= self._is_firm

    def of(self, place: int, weights: np.ndarray) -> dict[str, ComparedTopic]:
        """Of the company at `place` in the group. A rough topic's weight goes to the others."""
        first, shown = self._firsts[place], self._shown[place]
        rough = np.flatnonzero(~self._is_firm).tolist()
        if rough and (weights := weights * self._is_firm).any():
            weights = weights / weights.sum()
        arrays = {name: array[place] for name, array in self._fields.items()} | {"weight": weights}
        if "risk" in arrays and weights.any():
            arrays["points"] = arrays["risk"] * weights
        if shown > first:
            arrays["change"] = self._trends[shown] - self._trends[shown - 1]
        fields: dict[str, Any] = {name: array.tolist() for name, array in arrays.items()}
        for name, at in product(_OF_THE_RISK & fields.keys(), rough):
            fields[name][at] = None
        fields["topic"] = self._topics
        fields["trend"] = zip(*self._trends[first : self._firsts[place + 1]].tolist(), strict=True)
        columns: Iterator[Any] = (fields.get(name, repeat(None)) for name in ComparedTopic._fields)
        cells = map(ComparedTopic._make, zip(*columns, strict=False))
        return dict(zip(self._topics, cells, strict=True))


def _measured(
    counts: dict[str, np.ndarray], covered: np.ndarray, has_kinds: bool
) -> dict[str, np.ndarray]:
    """By the fields of `ComparedTopic`. Those that cannot be known are missing."""
    passages, peers = counts["passages"], len(covered) - 1
    reported = measures.is_reported(passages, counts["accepted"], covered)
    usual = measures.is_usual(reported)
    fields = counts | {
        "coverage": covered,
        "reported": reported,
        "reporting_peers": reported.sum(axis=0) - reported,
        "gap": ~reported & usual & (peers >= measures.FEWEST_PEERS),
    }
    if has_kinds:
        fields["deeds"] = counts["action"] + counts["figure"]
    if peers >= measures.FEWEST_PEERS:
        if has_kinds:
            fields["talk"] = measures.talk(fields["deeds"], passages, reported)
        fields["peer_median"] = measures.medians_of_others(covered)
        fields["percentile"] = np.apply_along_axis(measures.percentiles, 0, covered)
        fields["shortfall"] = measures.shortfall(covered, fields["peer_median"], usual)
        fields["risk"] = measures.risk(fields["shortfall"], fields.get("talk"))
    return {name: fields[name] for name in ComparedTopic._fields if name in fields}
