"""`esglean topics`."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

import esglean
from esglean.cli.groups import group
from esglean.cli.options import ListingFormatOption, ModelOption, OutputOption, WorkspaceOption

app = group(
    "Define topics of your own in a workspace, as fine as a single metric.",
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
def list_(
    workspace: WorkspaceOption, output: OutputOption = None, format: ListingFormatOption = None
) -> None:
    """List a workspace's own topics, and how far their review has come."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        own = opened.own_topics()
        tallies = opened.tally(list(own)) if own else {}
    rows = [asdict(own[id]) | asdict(tally) for id, tally in tallies.items()]
    _write(
        rows,
        {"flagged": "Flagged to go", "accepted": "Accepted", "rejected": "Rejected"},
        output,
        format,
    )
    if not own:
        say("Info", "The workspace has no topics of its own. `esglean topics add` adds one.")


@app.command()
def show(
    workspace: WorkspaceOption,
    topics: _Topics = None,
    output: OutputOption = None,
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
def ready(
    topics: _Topics = None, output: OutputOption = None, format: ListingFormatOption = None
) -> None:
    """List the ready topics, or write those that you name as TOML."""
    from esglean.export.outputs import destination
    from esglean.workspace.own.definitions import ready_topic, write_definitions

    chosen = list(map(ready_topic, topics)) if topics else list(esglean.ready_topics().values())
    path = destination(output)
    if format is None and (path.suffix.lower() == ".toml" if path else topics):
        write_definitions(chosen, output)
    else:
        _write(list(map(asdict, chosen)), {}, output, format)


def _write(
    rows: list[dict[str, Any]], counts: dict[str, str], output: str | None, format: str | None
) -> None:
    """`counts` are the headings of the numbers to show, by key."""
    from rich.console import Console

    from esglean.export.listing import write_listing
    from esglean.export.table.parts import filled_table, number_column, text_columns

    keys = "id", "name", "parent", *counts

    def show(console: Console) -> None:
        if rows:
            heads = *text_columns("Id", "Name", "Parent"), *map(number_column, counts.values())
            console.print(filled_table(heads, ([row[key] for key in keys] for row in rows)))

    write_listing(output, format, "topics", [*keys, "description"], rows, show)
