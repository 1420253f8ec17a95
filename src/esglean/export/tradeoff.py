"""The trade-off between precision and recall, as a table and as a chart."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, TextIO

from rich.table import Column
from rich.text import Text

from esglean.export.csv import write_table
from esglean.export.listing import write_json
from esglean.export.outputs import chosen_format, destination
from esglean.export.page.templates import page_templates
from esglean.export.rows import printable
from esglean.export.streams import stream_to
from esglean.export.table.parts import console_on, number_column, plain_table
from esglean.models.modes import Point

TRADEOFF_FORMAT = 1
FORMATS = ("table", "json", "csv", "html", "svg")
HEADINGS = ("Mode", "Beta", "Threshold", "Precision", "Recall", "F-beta", "To read")

_TEMPLATES = page_templates()


@dataclass(frozen=True, kw_only=True)
class Tradeoff:
    """`basis` says what was measured, and `advice` how to use a row.

    After a search, `trials` gives for each mode its best trial, as "number: settings".
    """

    basis: str
    advice: str
    points: tuple[Point, ...]
    trials: Mapping[str, str] = field(default_factory=dict)
    file: Path | None = field(default=None, repr=False, compare=False)  # `write` must spare it

    def write(
        self, output: str | PathLike[str] | None = None, *, format: str | None = None
    ) -> None:
        """As table, json, csv, html or svg. The format follows the suffix of `output`."""
        name = chosen_format(output, format, FORMATS, [self.file])
        with stream_to(destination(output), name) as stream:
            if name == "table":
                _print(self, stream)
            elif name == "json":
                write_json({"basis": self.basis, "points": _records(self)}, stream, TRADEOFF_FORMAT)
            elif name == "csv":
                records = _records(self)
                write_table(records[0], (one.values() for one in records), stream)
            else:
                stream.write(_rendered(self, f"tradeoff.{name}", None))


def chart_of(tradeoff: Tradeoff, chosen: str | None = None) -> str:
    """SVG with no styles of its own. Each point is a group with its `data-mode`."""
    return _rendered(tradeoff, "tradeoff.svg", chosen)


def by_recall(tradeoff: Tradeoff) -> list[Point]:
    return sorted(tradeoff.points, key=lambda one: (one.recall or 0, one.to_read or 0))


def cells_of(point: Point) -> list[str]:
    """Under the HEADINGS."""
    unit = f" (passage {point.unit_threshold:g})" if point.unit_threshold else ""
    rates = (point.precision, point.recall, point.f_beta)
    return [
        *(point.mode, str(point.beta or "-"), f"{point.threshold:g}{unit}"),
        *("-" if rate is None else f"{rate:.3f}" for rate in rates),
        "-" if point.to_read is None else f"{point.to_read:.0%}",
    ]


def _records(tradeoff: Tradeoff) -> list[dict[str, Any]]:
    trials = tradeoff.trials
    return [
        asdict(one) | ({"trial": trials[one.mode]} if trials else {}) for one in by_recall(tradeoff)
    ]


def _rendered(tradeoff: Tradeoff, template: str, chosen: str | None) -> str:
    return _TEMPLATES.get_template(template).render(
        tradeoff=tradeoff,
        points=by_recall(tradeoff),
        chosen=chosen,
        headings=HEADINGS,
        cells_of=cells_of,
    )


def _print(tradeoff: Tradeoff, stream: TextIO) -> None:
    trials = tradeoff.trials
    last = [number_column("Trial")] if trials else []
    table = plain_table(Column(HEADINGS[0], no_wrap=True), *map(number_column, HEADINGS[1:]), *last)
    for point in by_recall(tradeoff):
        trial = [trials[point.mode].partition(":")[0]] if trials else []
        table.add_row(*map(Text, cells_of(point) + trial))
    meaning = "Precision and recall count findings. To read: the share of passages flagged."
    legend = [printable(f"Trial {label}") for label in sorted(set(trials.values()))]
    notes = Text("\n".join([*legend, meaning, tradeoff.advice]), style="dim")
    console_on(stream).print(Text(printable(tradeoff.basis)), "", table, "", notes, sep="\n")
