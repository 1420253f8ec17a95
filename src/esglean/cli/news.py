"""`esglean news`."""

from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    CompanyOption,
    ListingFormatOption,
    OutputOption,
    ReviewerOption,
    WorkspaceOption,
)
from esglean.cli.parsing import App
from esglean.errors import UsageError
from esglean.wording import counted

app = App(
    "List a workspace's news, and say which companies it concerns. `add --news` adds it.",
    no_args_is_help=True,
)

_Company = Annotated[str, typer.Argument(metavar="COMPANY", help="Its name, or an alias.")]
_File = Annotated[
    str | None, typer.Option("--file", metavar="NAME", help="The articles that this file added.")
]
_Remove = Annotated[bool, typer.Option("--remove", help="Do the opposite.")]


@app.command("list")
def list_(
    workspace: WorkspaceOption,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]", help="All must occur.")
    ] = None,
    company: CompanyOption = None,
    issues: Annotated[
        list[str] | None, typer.Option("--issue", metavar="CODE", help="Such as E01. Repeatable.")
    ] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="DATE", help="A day, a month or a year.")
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar="DATE", help="The last one to include.")
    ] = None,
    file: _File = None,
    unmatched: Annotated[
        bool, typer.Option("--unmatched", help="Only articles without a company.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", metavar="N", min=1, help="Only the latest N.")
    ] = None,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """List or export articles with their issues, latest first."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        opened.news.find_companies()
        found = opened.news.articles(
            company,
            issues=issues,
            since=since,
            until=until,
            words=" ".join(words or ()),
            file=file,
            unmatched=unmatched,
            limit=limit,
        )
        opened.news.write(found, output, format=format)
    if len(found.articles) < found.total:
        say("Info", f"The latest {len(found.articles):,} of {counted(found.total, 'article')}.")
    if found.remark:
        say("Info", found.remark)


@app.command()
def coverage(
    company: _Company,
    workspace: WorkspaceOption,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """Set a company's news, issue by issue, beside what its reports say."""
    from esglean.cli.terminal import say
    from esglean.workspace.news.listing import write_coverage

    with esglean.Workspace(workspace) as opened:
        opened.news.find_companies()
        write_coverage(issues := opened.news.coverage(company), output, format)
        news = opened.news.articles(company, limit=0)
    if not issues:
        say("Info", f"It has {counted(news.total, 'article')}, and none on an ESG issue.")
    if news.total and news.remark:
        say("Info", news.remark)


@app.command()
def companies(
    workspace: WorkspaceOption, output: OutputOption = None, format: ListingFormatOption = None
) -> None:
    """List the companies, with their aliases and how many articles each has."""
    from esglean.cli.terminal import say
    from esglean.workspace.news.listing import write_companies

    with esglean.Workspace(workspace) as opened:
        opened.news.find_companies()
        write_companies(found := opened.news.companies(), output, format)
    if not found:
        say("Info", "There are none. Add reports, or one with `esglean news alias NAME --new`.")


@app.command()
def alias(
    context: typer.Context,
    company: _Company,
    workspace: WorkspaceOption,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[ALIAS]...", help="Other names that it goes by.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Add the company, if it is unknown.")] = False,
    remove: _Remove = False,
) -> None:
    """Give a company other names. They are sought in all the news, old and new."""
    from esglean.cli.terminal import reporting, say

    if remove and (new or not names):
        raise UsageError("Name the aliases to remove, and leave out --new.")
    with reporting(context.obj) as progress, esglean.Workspace(workspace, create=new) as opened:
        if remove:
            name = opened.news.company(company).name
            opened.news.remove_aliases(name, names or ())
        else:
            name = opened.news.add_aliases(company, names or (), create=new).name
        opened.news.find_companies(progress=progress)
        found = next((one for one in opened.news.companies() if one.name == name), None)
    if found:
        aliases = "; ".join(found.aliases) or "none"
        say("Info", f"{name} has {counted(found.article_count, 'article')}. Aliases: {aliases}.")
    else:
        say("Info", f"{name} has no reports or aliases left, so it is gone.")


@app.command()
def link(
    article: Annotated[int, typer.Argument(metavar="ARTICLE", help="An id from `news list`.")],
    company: _Company,
    workspace: WorkspaceOption,
    remove: _Remove = False,
    reviewer: ReviewerOption = None,
) -> None:
    """Say that an article concerns a company. --remove takes a wrong match away."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        opened.news.find_companies()
        found = opened.news.link(article, company, not remove, reviewer=reviewer)
    say("Info", f"Article {article} concerns {'; '.join(found.companies) or 'no company'}.")


@app.command()
def remove(
    workspace: WorkspaceOption,
    articles: Annotated[
        list[int] | None, typer.Argument(metavar="[ARTICLE]...", help="Ids from `news list`.")
    ] = None,
    file: _File = None,
) -> None:
    """Take articles out, with all their copies. Their decisions stay in the log."""
    from esglean.cli.terminal import say

    if bool(articles) == bool(file):
        raise UsageError("Name the articles by their ids, or give --file.")
    with esglean.Workspace(workspace) as opened:
        ids = set(articles or (one.id for one in opened.news.articles(file=file).articles))
        if not ids:
            raise UsageError(f"No article came from a file named '{file}'. Check the name.")
        opened.news.remove(ids)
    say("Info", f"Removed {counted(len(ids), 'article')}.")
