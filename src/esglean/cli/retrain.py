"""`esglean retrain`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

import esglean
from esglean.cli.options import Display, DisplayOption, ReviewerOption, WorkspaceOption
from esglean.errors import UsageError
from esglean.wording import counted
from esglean.workers.priority import give_way

if TYPE_CHECKING:
    from esglean.workspace.records import ModelVersion

_MEASURES = {"log_loss": "Log loss (lower is better)", "f1": "F1", "kind_accuracy": "Kind accuracy"}


def retrain(
    context: typer.Context,
    workspace: WorkspaceOption,
    history: Annotated[
        bool, typer.Option("--history", help="List the workspace's models, and change nothing.")
    ] = False,
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back to the model before the present one.")
    ] = False,
    use: Annotated[
        int | None, typer.Option("--use", metavar="VERSION", help="Use this model of the history.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            metavar="NAME|DIR",
            help="Change the base model. If the present one is retrained, fit it again on that.",
        ),
    ] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Audit first, and leave the doubted decisions out.")
    ] = False,
    reviewer: ReviewerOption = None,
    display: DisplayOption = Display.table,
) -> None:
    """Learn from a workspace's decisions, and use the new model if it is no worse."""
    from esglean.cli.terminal import reporting
    from esglean.export.rows import printable

    if prune + history + rollback + (use is not None) + (model is not None) > 1:
        raise UsageError("Give only one of --prune, --history, --rollback, --use and --model.")
    give_way()
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        is_fit = not (history or rollback or use is not None or model is not None)
        result = None
        if is_fit:
            result = opened.retrain(prune=prune, reviewer=reviewer, progress=progress)
        elif model is not None:
            result = opened.use_model(model, reviewer=reviewer, progress=progress)
        elif not history:
            result = opened.roll_back(use, reviewer=reviewer, progress=progress)
        versions = opened.models()
    active = next(one for one in versions if one.active)
    if display is Display.json:
        shown: dict[str, Any] = (
            {"model": asdict(result)} if result else {"models": list(map(asdict, versions))}
        )
        document = {"format": 1, "in_use": active.version} | shown
        typer.echo(json.dumps(document, indent=1, default=str))
        return
    if result is None:
        lines = _history(versions)
    else:
        is_fitted = is_fit or (model is not None and result.training)
        lines = [*(_retraining(result) if is_fitted else ()), *_in_use(active)]
    typer.echo("\n".join(map(printable, lines)))


def _retraining(model: "ModelVersion") -> list[str]:
    if not (training := model.training):
        return [model.outcome]
    companies = f"{training['companies']:,} compan{'y' if training['companies'] == 1 else 'ies'}"
    learnt = f"{counted(training['decisions'], 'decision')} on {companies}"
    lines = [f"Model {model.version} learnt from {learnt}.", ""]
    if old := training["old"]:
        names = (f"Model {version}" for version in (training["against"], model.version))
        lines.append(f"{'Held out by company':28}{''.join(name.rjust(11) for name in names)}")
        lines += [
            f"{name:28}{old[key]:11.3f}{training['new'][key]:11.3f}"
            for key, name in _MEASURES.items()
            if old[key] is not None
        ]
        if unchecked := training["unchecked"]:
            lines.append(f"Decided for one company only, so not checked: {', '.join(unchecked)}.")
        lines.append("")
    lines.append(model.outcome)
    if model.folder and not model.active:
        lines.append(f"To choose it, add --use {model.version}. It is in {model.folder}")
    return lines


def _in_use(model: "ModelVersion") -> list[str]:
    return [
        f"In use: model {model.version}, {model.name}.",
        f"For `esglean analyse --model`: {model.folder}",
    ]


def _history(versions: list["ModelVersion"]) -> list[str]:
    rows = [["Model", "Name", "Made (UTC)", "By", "State", "Outcome"]]
    for one in versions:
        state = "in use" if one.active else "kept" if one.folder else "not kept"
        made = one.created_at[:16].replace("T", " ")
        rows.append([str(one.version), one.name, made, one.reviewer or "-", state, one.outcome])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
