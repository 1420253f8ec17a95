"""A small report with kinds and three initiatives, the last on no topic."""

from dataclasses import replace

import esglean
from esglean.report import Initiative, Report, Unit

TEXTS = [
    "We fitted rain tanks.",
    "They saved 4 ML.",
    "We will halve our use.",
    "Revenue rose.",
    "We trained 40 drivers.",
    "We opened a library.",
]
_LABELS = [
    (1, {"water": 0.9}, "action"),
    (1, {"waste": 0.95, "water": 0.7}, "figure"),
    (1, {"water": 0.6}, "target"),
    (2, {}, "figure"),
    (2, {"safety": 0.8}, "action"),
    (3, {}, "action"),
]


def sample(**changes):
    units = tuple(
        Unit(id=id, text=text, page=page, topics=(*scores,), scores=scores or {"tax": 0}, kind=kind)
        for id, (text, (page, scores, kind)) in enumerate(zip(TEXTS, _LABELS, strict=True))
    )
    initiatives = (
        Initiative(units=(0, 1), score=0.91, sdgs=(6, 12)),
        Initiative(units=(4,), score=0.72, sdgs=(8,)),
        Initiative(units=(5,), score=0.53, sdgs=(4,)),
    )
    facts = {"source": "a.pdf", "sha256": "0", "language": "en", "page_count": 3, "model": "m"}
    return replace(Report(units=units, initiatives=initiatives, **facts), **changes)


def with_every_unit(report, **changes):
    return replace(report, units=tuple(replace(unit, **changes) for unit in report.units))


def from_a_tagger():
    initiatives = tuple(replace(one, sdgs=()) for one in sample().initiatives)
    return with_every_unit(sample(initiatives=initiatives), topics=(), scores={}, kind=None)


def written(results, path, **options):
    esglean.write(results, path, **options)
    return path.read_text(encoding="utf-8-sig")
