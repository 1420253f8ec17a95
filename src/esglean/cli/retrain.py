"""`esglean retrain`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import (
    DocumentFormatOption,
    OutputOption,
    ReviewerOption,
    WorkspaceOption,
    model_option,
)
from esglean.errors import UsageError
from esglean.wording import counted
from esglean.workers.priority import give_way

if TYPE_CHECKING:
    from esglean.workspace.records import ModelVersion, Subject

_SUBJECTS: tuple["Subject", ...] = ("reports", "news")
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
        int | None, typer.Option("--use", metavar="N", help="Use model N of --history.")
    ] = None,
    model: Annotated[
        str | None,
        model_option(
            "Change the base model. If the present one is retrained, fit it again on that."
        ),
    ] = None,
    drop_doubted: Annotated[
        bool,
        typer.Option("--drop-doubted", help="Audit first, and leave the doubted decisions out."),
    ] = False,
    news: Annotated[
        bool, typer.Option("--news", help="Only the model of news, also with the options above.")
    ] = False,
    reviewer: ReviewerOption = None,
    output: OutputOption = None,
    format: DocumentFormatOption = None,
) -> None:
    """Learn from a workspace's decisions, and use the new model if it is no worse."""
    from esglean.cli.terminal import reporting
    from esglean.export.listing import DOCUMENT_FORMATS, write_document
    from esglean.export.outputs import chosen_format

    chosen_format(output, format, DOCUMENT_FORMATS)
    if drop_doubted + history + rollback + (use is not None) + (model is not None) > 1:
        raise UsageError(
            "Give only one of --drop-doubted, --history, --rollback, --use and --model."
        )
    if drop_doubted and news:
        raise UsageError("Decisions on news are not audited. Leave out --drop-doubted or --news.")
    give_way()
    is_fit = not (history or rollback or use is not None or model is not None)
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        owner, results = opened.news if news else opened, []
        if is_fit and news:
            results.append(opened.news.retrain(reviewer=reviewer, progress=progress))
        elif is_fit:
            results += opened.retrain_all(
                drop_doubted=drop_doubted, reviewer=reviewer, progress=progress
            )
        elif model is not None:
            results.append(owner.use_model(model, reviewer=reviewer, progress=progress))
        elif not history:
            results.append(owner.rollback(use, reviewer=reviewer, progress=progress))
        versions = sorted(opened.models() + opened.news.models(), key=lambda one: one.version)
        own = opened.readiness().own_remark(opened.topics()) if is_fit and not news else ""
    active = {one.subject: one for one in versions if one.active}
    lines = (
        [] if results else _history([one for one in versions if one.subject == "news" or not news])
    )
    for result in results:
        is_fitted = is_fit or (model is not None and result.training)
        lines += [""] * bool(lines) + (_retraining(result) if is_fitted else [])
        lines += _in_use(active[result.subject])
    lines += ["", own] if own else []
    in_use = {one: active[one].version if one in active else None for one in _SUBJECTS}
    shown = list(map(asdict, results or versions))
    write_document(output, format, {"in_use": in_use, "models": shown}, lines)


def _retraining(model: "ModelVersion") -> list[str]:
    if not (training := model.training):
        return [model.outcome]
    if model.subject == "news":
        group, groups = "article", counted(training["articles"], "article")
    else:
        group, groups = "company", counted(training["companies"], "company", "companies")
    learnt = f"{counted(training['decisions'], 'decision')} on {groups}"
    lines = [f"Model {model.version} learnt from {learnt}.", ""]
    if old := training["old"]:
        names = (f"Model {version}" for version in (training["against"], model.version))
        lines.append(f"Held out by {group:16}{''.join(name.rjust(11) for name in names)}")
        lines += [
            f"{name:28}{old[key]:11.3f}{training['new'][key]:11.3f}"
            for key, name in _MEASURES.items()
            if old[key] is not None
        ]
        if unchecked := training["unchecked"]:
            lines.append(f"Decided for one {group} only, so not checked: {', '.join(unchecked)}.")
        lines.append("")
    lines.append(model.outcome)
    if model.folder and not model.active:
        lines.append(f"To choose it, add --use {model.version}. It is in {model.folder}")
    return lines


def _in_use(model: "ModelVersion") -> list[str]:
    if model.subject == "news":
        return [f"In use for news: model {model.version}, {model.name}."]
    return [
        f"In use: model {model.version}, {model.name}.",
        f"For `esglean analyse --model`: {model.folder}",
    ]


def _history(versions: list["ModelVersion"]) -> list[str]:
    from esglean.export.listing import aligned

    rows = [["Model", "Name", "Made (UTC)", "By", "State", "Outcome"]]
    for one in versions:
        state = "in use" if one.active else "kept" if one.folder else "not kept"
        made = one.created_at[:16].replace("T", " ")
        rows.append([str(one.version), one.name, made, one.reviewer or "-", state, one.outcome])
    return aligned(rows)
