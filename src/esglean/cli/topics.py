"""`esglean topics`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import esglean
from esglean.cli.options import (
    ListingFormatOption,
    ModelOption,
    OutputOption,
    WorkspaceOption,
    workspace_option,
)
from esglean.cli.parsing import App

app = App(
    "List the topics, and define your own in a workspace, as fine as a single metric.",
)

_Topics = Annotated[
    list[str] | None, typer.Argument(metavar="[TOPIC]...", help="Ids or names.", show_default=False)
]


@app.callback(invoke_without_command=True)
def topics(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        named = os.environ.get("ESGLEAN_WORKSPACE")
        list_(Path(named) if named else None)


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
    workspace: Annotated[Path | None, workspace_option("Also this workspace's own topics.")] = None,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """List the 31 topics. With a workspace, its own too, and how far each review has come."""
    rows = [asdict(one) | {"own": False, "parent": None} for one in esglean.TOPICS.values()]
    if workspace is None:
        return _write(rows, {"group": "Group", "description": "Covers"}, {}, output, format)
    with esglean.Workspace(workspace) as opened:
        known, own, tallies = opened.topics(), opened.own_topics(), opened.tally()
    rows += [asdict(known[id]) | {"own": True} | asdict(one) for id, one in own.items()]
    rows = [row | asdict(tallies[row["id"]]) for row in rows if row["id"] in tallies]
    counts = {"flagged": "Not reviewed", "accepted": "Accepted", "rejected": "Rejected"}
    _write(rows, {"group": "Group", "parent": "Parent"}, counts, output, format)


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
        _write(list(map(asdict, chosen)), {"parent": "Parent"}, {}, output, format)


def _write(
    rows: list[dict[str, Any]],
    texts: dict[str, str],
    counts: dict[str, str],
    output: str | None,
    format: str | None,
) -> None:
    """`texts` and `counts` are the headings of what to show after the id and name, by key."""
    from rich.console import Console

    from esglean.export.listing import write_listing
    from esglean.export.table.parts import filled_table, number_column, text_columns

    keys = "id", "name", *texts, *counts

    def show(console: Console) -> None:
        if rows:
            heads = (
                *text_columns("Id", "Name", *texts.values()),
                *map(number_column, counts.values()),
            )
            console.print(filled_table(heads, ([row[key] for key in keys] for row in rows)))

    write_listing(output, format, "topics", list(dict.fromkeys([*keys, "description"])), rows, show)
