"""`esglean add --news`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

import esglean
from esglean.cli.terminal import reporting, say
from esglean.errors import UsageError
from esglean.wording import counted
from esglean.workspace.history import subject_of
from esglean.workspace.news.dates import checked_order
from esglean.workspace.news.records import AddedNews, summary_of
from esglean.workspace.news.rows import Reading


def add_news(
    workspace: Path,
    paths: Sequence[Path],
    model: str | None,
    fields: Sequence[str],
    options: dict[str, Any],
    debug: bool,
) -> None:
    if not paths:
        raise UsageError("Name the files of news: `esglean add --news FILE... -w DIR`.")
    if bare := [one for one in fields if "=" not in one]:
        raise UsageError(f"--field {bare[0]}: give a field and its column, as in date=Published.")
    named = {name.strip().lower(): column for name, column in (one.split("=", 1) for one in fields)}
    Reading(fields=named, dates=checked_order(options["dates"]))  # before a workspace is made
    is_of_news = subject_of(esglean.describe_model(model).card) == "news"
    of_news, of_reports = (model, None) if is_of_news else (None, model)
    with (
        reporting(debug) as progress,
        esglean.Workspace(workspace, create=True, model=of_reports) as opened,
    ):
        results = opened.news.add(
            paths, fields=named, model=of_news, wait=False, progress=progress, **options
        )
        _summarise(results)  # the articles are in, even if the model cannot be had
        opened.news.update(progress=progress)
    raise typer.Exit(1 if any(isinstance(one, esglean.Failure) for one in results) else 0)


def _summarise(results: Sequence[AddedNews | esglean.Failure]) -> None:
    added = [one for one in results if isinstance(one, AddedNews)]
    for failure in (one for one in results if isinstance(one, esglean.Failure)):
        say("Error", failure.message)
    for one in (one for one in added if one.unmatched):
        say(
            "Warning",
            f"{one.source}: no company was found for {counted(one.unmatched, 'article')}. Such "
            "articles are kept. `esglean news list --unmatched` shows them, and a later report or "
            "`esglean news alias` can find them.",
        )
    failed = len(results) - len(added)
    unread = f" {counted(failed, 'file')} could not be read." if failed else ""
    say("Info", f"{summary_of(added)}{unread}")
