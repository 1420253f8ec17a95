"""`esglean agreement`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import DocumentFormatOption, OutputOption
from esglean.wording import counted

if TYPE_CHECKING:
    from esglean.consistency import Agreement, InitiativeAgreement, Kappa, Matches


def agreement(
    context: typer.Context,
    a: Annotated[
        Path,
        typer.Argument(metavar="A", readable=False, help="Labelled units: a file or a folder."),
    ],
    b: Annotated[
        Path, typer.Argument(metavar="B", readable=False, help="Other labels for the same units.")
    ],
    output: OutputOption = None,
    format: DocumentFormatOption = None,
) -> None:
    """Measure how far two sets of labels agree on initiatives, topics and kinds."""
    from esglean.cli.terminal import reporting
    from esglean.export.listing import DOCUMENT_FORMATS, write_document
    from esglean.export.outputs import chosen_format

    chosen_format(output, format, DOCUMENT_FORMATS, [a, b])
    with reporting(context.obj):
        result = esglean.agreement(a, b)
    write_document(output, format, asdict(result), _lines(result))


def _lines(result: "Agreement") -> list[str]:
    lines = [
        f"A and B share {counted(result.unit_count, 'unit')} "
        f"of {counted(result.report_count, 'report')}. "
        f"Left out: {result.only_in_a:,} only in A, {result.only_in_b:,} only in B."
    ]
    if result.initiatives:
        lines += ["", *_initiatives(result.initiatives)]
    if result.pooled_topics:
        rows = {"pooled": result.pooled_topics} | result.topics
        lines += ["", f"{'Topics':12}{'A':>7}{'B':>7}{'Both':>7}  Cohen's kappa"]
        lines += [
            f"{name:12}{row.a:>7}{row.b:>7}{row.both:>7}  {_kappa(row)}"
            for name, row in rows.items()
            if row.a or row.b or row is result.pooled_topics
        ]
    if kinds := result.kinds:
        lines += [
            "",
            f"Kinds: Cohen's kappa {_kappa(kinds)}. "
            f"The same for {kinds.both:,} of the {kinds.a:,} units that have one on both sides.",
        ]
    if result.not_compared:
        lines.append("")
    return lines + [
        f"{part.capitalize()} were not compared: {reason}."
        for part, reason in result.not_compared.items()
    ]


def _initiatives(result: "InitiativeAgreement") -> list[str]:
    from esglean.export.rows import printable

    def cells(row: "Matches") -> list[object]:
        return [row.a, row.b, row.matched, row.exact, f"{row.lower:.2%}", f"{row.upper:.2%}"]

    mean = result.mean
    rows: list[tuple[str, list[object]]] = [
        ("Initiatives", ["A", "B", "Matched", "Exact", "Lower", "Upper"]),
        *((printable(name), cells(row)) for name, row in result.reports.items()),
        ("mean of reports", ["", "", "", "", f"{mean.lower:.2%}", f"{mean.upper:.2%}"]),
        ("pooled", cells(result.pooled)),
    ]
    width = max(len(name) for name, _ in rows)
    return [
        *(name.ljust(width) + "".join(f"{cell:>9}" for cell in row) for name, row in rows),
        "Lower: matched / (A + B - matched). Upper: matched / the smaller of A and B.",
    ]


def _kappa(row: "Kappa") -> str:
    return "undefined" if row.kappa is None else f"{row.kappa:.3f}"
