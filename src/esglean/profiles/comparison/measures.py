"""The arithmetic of a comparison, and the words that define it.

Arrays have a row for each company of one peer group, and a column for each topic.
"""

from typing import overload

import numpy as np

from esglean.profiles.comparison.records import Method

FEWEST_PEERS = 2  # for a percentile, a gap or a risk
ENOUGH_PEERS = 5  # for those not to be called rough
SHORT_LENGTH = 50  # below it, one passage is over 2 points of coverage
# A model flags a stray passage or two on most topics of a long report.
REPORTED_PASSAGES, REPORTED_COVERAGE = 3, 2

CAVEAT = (
    "The risk score rates disclosure, not conduct: it measures what a company's reports say, "
    "beside those of its peers, and not what the company does."
)
_TERMS = {
    "coverage": "The topic's passages for each 100 ESG passages in the company's reports of the "
    "year. An ESG passage is one that the model flags on any topic.",
    "reported": f"A company reports on a topic if it has {REPORTED_PASSAGES} passages on it, a "
    f"coverage of {REPORTED_COVERAGE}, or a passage that a reviewer accepted.",
    "shortfall": "1 − coverage ÷ the peers' median coverage. It is 0 at or above that median, "
    "and where fewer than half of the peers report on the topic.",
    "talk": "The share of the topic's passages that are neither actions nor figures, and 1 if the "
    "company does not report on the topic.",
    "company's risk": "The mean of its topics' risks, weighted by materiality. From 0 to 100; "
    "lower is better.",
    "percentile": "The share of peers with a lower value, where an equal one counts half.",
    "gap": "A topic that the company does not report on, and at least half of its peers do.",
    "peers": "The other companies {peers}. With fewer than "
    f"{ENOUGH_PEERS} the scores are rough, and with fewer than {FEWEST_PEERS} there are none.",
}
_PEERS = {"sector": "of its sector", "all": "of the library", "chosen": "of this comparison"}


def method(peers: str = "sector", has_kinds: bool = True) -> Method:
    terms = _TERMS | {"peers": _TERMS["peers"].format(peers=_PEERS[peers])}
    return Method(
        formula="risk = 50 × shortfall + 50 × talk" if has_kinds else "risk = 100 × shortfall",
        terms=tuple(one for one in terms.items() if has_kinds or one[0] != "talk"),
        caveat=CAVEAT,
    )


@overload
def coverage(passages: int, length: int) -> float: ...
@overload
def coverage(passages: np.ndarray, length: np.ndarray) -> np.ndarray: ...
def coverage(passages: int | np.ndarray, length: int | np.ndarray) -> float | np.ndarray:
    """`length` is that of `ReportSummary`. A reviewer may have found passages where it is 0."""
    found = 100 * passages / np.maximum(np.maximum(length, passages), 1)
    return found if isinstance(passages, np.ndarray) else float(found)


def is_reported(passages: np.ndarray, accepted: np.ndarray, covered: np.ndarray) -> np.ndarray:
    enough = (passages >= REPORTED_PASSAGES) | (covered >= REPORTED_COVERAGE)
    return np.asarray(enough | (accepted > 0))


def percentiles(values: np.ndarray) -> np.ndarray:
    """Of each of two or more values, among the others."""
    ordered = np.sort(values)
    below, not_above = np.searchsorted(ordered, values), np.searchsorted(ordered, values, "right")
    return np.asarray(50 * (below + not_above - 1) / (len(values) - 1))


def medians_of_others(values: np.ndarray) -> np.ndarray:
    """For each of two or more rows, the median of the other rows."""
    ordered, ranks = np.sort(values, axis=0), values.argsort(axis=0).argsort(axis=0)
    middles = (len(values) - 2) // 2, (len(values) - 1) // 2
    low, high = (np.where(ranks <= at, ordered[at + 1], ordered[at]) for at in middles)
    return np.asarray((low + high) / 2)


def is_usual(reported: np.ndarray) -> np.ndarray:
    """Whether at least half of the others report on it."""
    return np.asarray(2 * (reported.sum(axis=0) - reported) >= len(reported) - 1)


def shortfall(covered: np.ndarray, median: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """Where a topic is not `usual`, the median may be made of stray passages."""
    reached = np.divide(
        covered, median, out=np.ones_like(covered), where=usual & (median > covered)
    )
    return np.asarray(1 - reached)


def talk(deeds: np.ndarray, passages: np.ndarray, reported: np.ndarray) -> np.ndarray:
    return np.where(reported, 1 - deeds / np.maximum(passages, 1), 1.0)


def risk(short: np.ndarray, talked: np.ndarray | None) -> np.ndarray:
    return np.asarray(100 * short if talked is None else 50 * short + 50 * talked)
