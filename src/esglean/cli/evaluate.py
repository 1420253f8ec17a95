"""`esglean evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import DocumentFormatOption, ModelOption, ModeOption, OutputOption
from esglean.wording import counted

if TYPE_CHECKING:
    from esglean.assessment import Evaluation
    from esglean.evaluation.bootstrap import Estimate, Scores


def evaluate(
    context: typer.Context,
    path: Annotated[
        Path,
        typer.Argument(
            metavar="FILE|DIR", readable=False, help="Labelled units: .jsonl, or .json reports."
        ),
    ],
    model: ModelOption = None,
    mode: ModeOption = "balanced",
    languages: Annotated[
        list[str] | None,
        typer.Option(
            "--language",
            metavar="CODE",
            help="Score this language, or all. Repeatable. Default: those the model covers.",
        ),
    ] = None,
    output: OutputOption = None,
    format: DocumentFormatOption = None,
) -> None:
    """Score a model on labelled topics, kinds and initiatives, with intervals."""
    from esglean.cli.terminal import reporting
    from esglean.export.listing import DOCUMENT_FORMATS, write_document
    from esglean.export.outputs import chosen_format

    chosen_format(output, format, DOCUMENT_FORMATS, [path])
    with reporting(context.obj) as progress:
        result = esglean.evaluate(
            path, model=model, mode=mode, languages=languages, progress=progress
        )
    write_document(output, format, asdict(result), _lines(result))


def _lines(result: "Evaluation") -> list[str]:
    languages = f" ({', '.join(result.languages)})" if result.languages else ""
    lines = [
        f"Model {result.model} on {counted(result.unit_count, 'unit')}{languages} "
        f"of {counted(result.report_count, 'report')}, mode {result.mode}.",
        "In brackets: 95% intervals from a bootstrap over reports, given two or more.",
    ]
    if result.micro and result.macro:
        wholes = {"micro": result.micro, "macro": result.macro}
        lines += _table(
            "Topics", wholes | ({"any topic": result.any_topic} if result.any_topic else {})
        )
        lines += ["", *_topic_rows(result)]
        lines += ["", f"Calibration error: {result.calibration_error:.3f}"]
    if result.kinds:
        lines += [*_table("Kinds", result.kinds), "", f"Kind accuracy: {result.kind_accuracy:.3f}"]
    if spans := result.initiatives:
        matches = {"Min Match": spans.min_match, "Exact Match": spans.exact_match}
        lines += [*_table("Initiatives", matches), "", f"Initiatives found: {spans.found:,}"]
        if spans.sdg_accuracy:
            lines.append(
                f"First goal among the labelled goals: {_cell(spans.sdg_accuracy)} "
                f"of {spans.sdg_support:,} matched"
            )
        elif "sdgs" not in result.not_scored:
            lines.append("Goals were not scored: no initiative found overlaps one that has goals.")
    if result.not_scored:
        lines.append("")
    return lines + [
        f"{part.capitalize()} were not scored: {reason}."
        for part, reason in result.not_scored.items()
    ]


def _topic_rows(result: "Evaluation") -> list[str]:
    precisions = result.precision_at_high_recall
    rows = [
        f"{_row(topic, scores):84}{precisions[topic]:.3f}"
        if topic in precisions
        else _row(topic, scores)
        for topic, scores in result.topics.items()
    ]
    if not precisions:
        return rows
    mean = sum(precisions.values()) / len(precisions)
    last = f"Last column: precision where the topic's own recall reaches 0.98. Mean: {mean:.3f}"
    return [*rows, "", last]


def _table(title: str, rows: dict[str, "Scores"]) -> list[str]:
    header = f"{title:12}{'Labels':>7}  {'Precision':21}{'Recall':21}F1"
    return ["", header, *(_row(name, scores) for name, scores in rows.items())]


def _row(name: str, scores: "Scores") -> str:
    estimates = (scores.precision, scores.recall, scores.f1)
    cells = [_cell(estimate) if scores.support else "-" for estimate in estimates]
    return f"{name:12}{scores.support:>7}  {''.join(cell.ljust(21) for cell in cells)}".rstrip()


def _cell(estimate: "Estimate") -> str:
    interval = "" if estimate.low is None else f" [{estimate.low:.2f}, {estimate.high:.2f}]"
    return f"{estimate.value:.3f}{interval}"
