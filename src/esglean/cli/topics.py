"""`esglean topics`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated

import typer

import esglean
from esglean.cli.options import Display, DisplayOption, ModelOption, WorkspaceOption

app = typer.Typer(
    help="Define topics of your own in a workspace, as fine as a single metric.",
    rich_markup_mode=None,
    no_args_is_help=True,
)

_Topics = Annotated[
    list[str] | None, typer.Argument(metavar="[TOPIC]...", help="Ids or names.", show_default=False)
]


@app.command()
def add(
    context: typer.Context,
    sources: Annotated[
        list[str],
        typer.Argument(metavar="FILE|READY...", help="TOML files, or the ids of ready topics."),
    ],
    workspace: WorkspaceOption,
    model: ModelOption = None,
) -> None:
    """Add topics and score the library for them. Adding one again changes it."""
    from esglean.cli.terminal import reporting, say
    from esglean.workspace.own.definitions import gathered

    definitions = gathered(sources)  # a faulty file must not leave a new workspace behind
    with (
        reporting(context.obj) as progress,
        esglean.Workspace(workspace, create=True, model=model) as opened,
    ):
        before = opened.own_topics()
        opened.add_topics(definitions, progress=progress)
        tallies = opened.tally([one.id for one in definitions])
        is_empty = not opened.facets().report_count
    for one in definitions:
        done = {None: "Added", one: "Kept"}.get(before.get(one.id), "Changed")
        flagged = (
            "" if is_empty else f". Its queue is ready, with {tallies[one.id].flagged:,} flagged"
        )
        say("Info", f"{done} {one.id}{flagged}.")
    if is_empty:
        say("Info", "The library is empty. `esglean add` fills it.")
    else:
        say("Info", "Scores are guesses until you have reviewed passages in `esglean serve`.")


@app.command("list")
def list_(workspace: WorkspaceOption, display: DisplayOption = Display.table) -> None:
    """List a workspace's own topics, and how far their review has come."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        own = opened.own_topics()
        tallies = opened.tally(list(own)) if own else {}
    if display is Display.json:
        _print_json(asdict(own[id]) | asdict(tally) for id, tally in tallies.items())
    elif own:
        rows = [
            (id, own[id].name, own[id].parent or "", one.flagged, one.accepted, one.rejected)
            for id, one in tallies.items()
        ]
        _print_table(("Id", "Name", "Parent"), ("Flagged to go", "Accepted", "Rejected"), rows)
    if not own:
        say("Info", "The workspace has no topics of its own. `esglean topics add` adds one.")


@app.command()
def show(
    workspace: WorkspaceOption,
    topics: _Topics = None,
    output: Annotated[
        str | None, typer.Option("-o", "--output", metavar="PATH", help="Write to this file.")
    ] = None,
) -> None:
    """Write the definitions as TOML, to edit or to share. Default: all."""
    with esglean.Workspace(workspace) as opened:
        opened.export_topics(output, topics=topics)


@app.command()
def remove(
    topics: Annotated[list[str], typer.Argument(metavar="TOPIC...", help="Ids or names.")],
    workspace: WorkspaceOption,
) -> None:
    """Stop scoring topics. Their decisions stay in the log."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        for one in opened.remove_topics(topics):
            say("Info", f"Removed {one.id}. Its decisions train it again if you add it again.")


@app.command()
def ready(topics: _Topics = None, display: DisplayOption = Display.table) -> None:
    """List the ready topics, or write those that you name as TOML."""
    from esglean.export.streams import stream_to
    from esglean.taxonomy.definitions import as_toml
    from esglean.workspace.own.definitions import ready_topic

    chosen = list(map(ready_topic, topics)) if topics else list(esglean.ready_topics().values())
    if display is Display.json:
        _print_json(map(asdict, chosen))
    elif topics:
        with stream_to(None, "toml") as stream:
            stream.write(as_toml(chosen))
    else:
        _print_table(("Id", "Name", "Parent"), (), [(t.id, t.name, t.parent) for t in chosen])


def _print_json(topics: Iterable[dict[str, object]]) -> None:
    typer.echo(json.dumps({"format": 1, "topics": list(topics)}, indent=1))


def _print_table(
    texts: Sequence[str], numbers: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    from rich.console import Console
    from rich.table import Column
    from rich.text import Text

    from esglean.export.rows import printable
    from esglean.export.streams import stream_to
    from esglean.export.table.parts import number_column, plain_table

    columns = (Column(header, overflow="fold") for header in texts)
    table = plain_table(*columns, *map(number_column, numbers))
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    with stream_to(None, "table") as stream:
        Console(file=stream, width=None if stream.isatty() else 130).print(table)
