"""The `esglean` command. Commands import their libraries when they run, to keep --help quick."""

from collections.abc import Callable
from typing import Annotated

import typer

import esglean
from esglean.cli import (
    add,
    agreement,
    analyse,
    audit,
    batch,
    classify,
    compare,
    correlate,
    drift,
    evaluate,
    export,
    figures,
    import_,
    library,
    models,
    news,
    profile,
    recall,
    retrain,
    search,
    serve,
    topics,
    tradeoff,
    train,
)
from esglean.cli.parsing import App

app = App(
    "Find what company reports say on each ESG topic, with the page and the words.",
    epilog="Start with `esglean analyse report.pdf`. Every command has its own --help, and takes "
    "--debug to show an error's traceback.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

_COMMANDS: dict[str, list[tuple[Callable[..., None], str]]] = {
    "Read files": [
        (analyse.analyse, "Find a report's topics, initiatives, figures and targets."),
        (classify.classify, "Label news with ESG issues, or any texts with SDGs."),
        (batch.batch, "Analyse thousands of reports, here or on a cluster."),
    ],
    "Keep a workspace (-w DIR)": [
        (add.add, "Add reports or news. The first time makes the workspace."),
        (library.list_, "List the reports."),
        (library.edit, "Correct a report's company, year or sector."),
        (library.remove, "Take reports out."),
        (add.update, "Finish what was interrupted."),
        (import_.import_, "Add decisions made elsewhere, or a batch's reports."),
        (export.export, "Write a workbook, or findings, figures or decisions alone."),
    ],
    "Study it": [
        (serve.serve, "Open the app: read, review, compare and retrain."),
        (search.search, "Find passages by their words."),
        (compare.compare, "Set companies beside their peers."),
        (profile.profile, "Describe one company or sector."),
        (correlate.correlate, "Set the results against your financial table."),
    ],
    "Teach it": [
        (retrain.retrain, "Learn from the decisions, or go back to an earlier model."),
        (recall.recall, "Show or set how much is flagged."),
        (audit.audit, "Find the decisions or labels most likely wrong."),
        (drift.drift, "Tell whether the model still fits."),
    ],
    "Measure and train models": [
        (evaluate.evaluate, "Score a model on a labelled file."),
        (tradeoff.tradeoff, "Show precision against recall in each mode."),
        (agreement.agreement, "Compare two sets of labels."),
        (train.train, "Train a model from a recipe."),
    ],
}
_GROUPS = [
    ("figures", figures.app, "Study it", "List and review key figures, and add metrics."),
    ("news", news.app, "Study it", "List the news, and set it beside the reports."),
    ("topics", topics.app, "Teach it", "List the topics, or add your own."),
    ("models", models.app, "Measure and train models", "List models, or fetch one ahead of time."),
]

for _heading, _commands in _COMMANDS.items():
    for _command, _summary in _commands:
        _name = _command.__name__.rstrip("_")
        app.command(_name, short_help=_summary, rich_help_panel=_heading)(_command)
for _name, _group, _heading, _summary in _GROUPS:
    app.add_typer(_group, name=_name, short_help=_summary, rich_help_panel=_heading)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"esglean {esglean.__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass
