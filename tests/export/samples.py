"""A small report with kinds and three initiatives, the last on no topic."""

from dataclasses import replace

from openpyxl import load_workbook

import esglean
from esglean.report import Box, Figure, Flag, Initiative, Report, Target, Unit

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


def with_figures(**changes):
    """Scope 1 with a rival and an earlier year, zero deaths, unsure water, and a target."""
    texts = [
        "Scope 1 (kt) 12.5 11.0",
        "Head office emitted 300 t.",
        "=There were 0 <b>fatalities</b>.",
        "We drew 4 ML.",
        "We will cut emissions by 30% by 2030.",
    ]
    units = [
        Unit(id=id, text=text, page=id - 2, page_label=f"A{id}", scores={"tax": 0}, kind="figure")
        for id, text in enumerate(texts, start=len(TEXTS))
    ]

    def figure(metric, year, value, unit, at, number, **more):
        start = texts[at].index(number)
        return Figure(
            **{"metric": metric, "year": year, "value": value, "unit": unit, "printed": number},
            **{"unit_id": units[at].id, "page": units[at].page, "score": 0.9, "chosen": True}
            | more,
            span=(start, start + len(number)),
            boxes=(Box(units[at].page, (1.0, 2.0, 3.0, 4.0)),),
        )

    flag = Flag(code="sum", message="Its parts add up to 9.")
    figures = (
        figure("scope1", 2024, 300.0, "tCO2e", 1, "300", chosen=False, boundary="Head office"),
        figure("scope1", 2023, 11_000.0, "tCO2e", 0, "11.0", flags=(flag,)),
        figure("scope1", 2024, 12_500.0, "tCO2e", 0, "12.5"),
        figure("fatalities", 2024, 0.0, "count", 2, "0"),
        figure("water_withdrawal", 2024, 4000.0, "m3", 3, "4", chosen=False, score=0.3),
    )
    target = Target(
        **{"unit_id": units[4].id, "page": units[4].page, "text": texts[4], "topic": "ghg"},
        **{"direction": "reduce", "amount": 30.0, "unit": "percent", "printed": "30%"},
        target_year=2030,
    )
    whole = {"units": (*sample().units, *units), "figures": figures, "targets": (target,)}
    return sample(**whole | {"page_count": 8} | changes)


def sheets_of(path):
    """Each sheet's rows, by their headings."""
    tables = {sheet.title: list(sheet.values) for sheet in load_workbook(path)}
    return {
        name: [dict(zip(heading, row, strict=True)) for row in rows]
        for name, (heading, *rows) in tables.items()
    }
