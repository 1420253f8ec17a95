"""The `esglean` command. Commands import their libraries when they run, to keep --help quick."""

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

app = typer.Typer(
    help="Find what company reports say on each ESG topic, with the page and the words.",
    epilog="Add --debug to any command to see an error's traceback.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(analyse.analyse)
app.command()(batch.batch)
app.command()(classify.classify)
app.command()(add.add)
app.command()(search.search)
app.command()(serve.serve)
app.command()(compare.compare)
app.command()(profile.profile)
app.command()(correlate.correlate)
app.command("list")(library.list_)
app.command()(library.edit)
app.command()(library.remove)
app.command()(add.update)
app.command()(retrain.retrain)
app.command()(audit.audit)
app.command()(drift.drift)
app.command()(recall.recall)
app.command()(tradeoff.tradeoff)
app.command()(export.export)
app.command("import")(import_.import_)
app.command()(evaluate.evaluate)
app.command()(agreement.agreement)
app.command()(train.train)
app.add_typer(figures.app, name="figures")
app.add_typer(news.app, name="news")
app.add_typer(topics.app, name="topics")
app.add_typer(models.app, name="models")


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
