"""The `esglean` command. Commands import their libraries when they run, to keep --help quick."""

import os
import signal
import sys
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
from esglean.collector import collect_rarely
from esglean.errors import EsgleanError, UsageError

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


def main() -> None:
    collect_rarely()
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    debug = len(arguments) < len(sys.argv) - 1
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # Idle BLAS threads would spin for 0.1 s each once numpy loads, on cores that workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")  # 2 to this power, in cycles
    # An exit, unlike the default, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(arguments, prog_name="esglean", obj=debug)
    except Exception as error:
        if debug:
            raise
        from esglean.cli.terminal import say

        unexpected = f"{error!r} was not expected. Run again with --debug, and report it as a bug."
        for line in (str(error) if isinstance(error, EsgleanError) else unexpected).split("\n"):
            say("Error", line)
        sys.exit(2 if isinstance(error, UsageError) else 1)
