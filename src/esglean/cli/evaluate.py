"""`esglean evaluate`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import Display, DisplayOption, ModelOption

if TYPE_CHECKING:
    from esglean.assessment import Evaluation
    from esglean.evaluation.metrics import Estimate, Scores


def evaluate(
    context: typer.Context,
    path: Annotated[
        Path, typer.Argument(metavar="FILE", readable=False, help="Labelled units, as .jsonl.")
    ],
    model: ModelOption = None,
    languages: Annotated[
        list[str] | None,
        typer.Option(
            "--language",
            metavar="CODE",
            help="Score this language, or all. Repeatable. Default: those the model covers.",
        ),
    ] = None,
    display: DisplayOption = Display.table,
) -> None:
    """Score a model on labelled units: precision, recall and F1, with intervals."""
    from esglean.cli.terminal import reporting

    with reporting(context.obj) as progress:
        result = esglean.evaluate(path, model=model, languages=languages, progress=progress)
    if display is Display.json:
        typer.echo(json.dumps({"format": 1} | asdict(result), indent=1))
    else:
        typer.echo("\n".join(_lines(result)))


def _lines(result: "Evaluation") -> list[str]:
    languages = f" ({', '.join(result.languages)})" if result.languages else ""
    lines = [
        f"Model {result.model} on {result.unit_count:,} units{languages} "
        f"of {result.report_count} report{'s' * (result.report_count > 1)}.",
        "In brackets: 95% intervals from a bootstrap over reports, given two or more.",
        "",
        f"{'':12}{'Labels':>7}  {'Precision':21}{'Recall':21}F1",
        _row("micro", result.micro),
        _row("macro", result.macro),
        "",
        *(_row(topic, scores) for topic, scores in result.topics.items()),
        "",
        f"Calibration error: {result.calibration_error:.3f}",
    ]
    if result.kind_accuracy is not None:
        lines.append(f"Kind accuracy: {result.kind_accuracy:.3f}")
    return lines


def _row(name: str, scores: "Scores") -> str:
    estimates = (scores.precision, scores.recall, scores.f1)
    cells = [_cell(estimate) if scores.support else "-" for estimate in estimates]
    return f"{name:12}{scores.support:>7}  {''.join(cell.ljust(21) for cell in cells)}".rstrip()


def _cell(estimate: "Estimate") -> str:
    interval = "" if estimate.low is None else f" [{estimate.low:.2f}, {estimate.high:.2f}]"
    return f"{estimate.value:.3f}{interval}"
