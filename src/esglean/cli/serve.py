"""esglean serve"""

import logging
import signal
from typing import Annotated

import typer

from esglean.cli.options import PasswordOption, ReviewerOption, WorkspaceOption


def serve(
    context: typer.Context,
    workspace: WorkspaceOption,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", help="Default: 8347, or a free one if that is taken."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    reviewer: ReviewerOption = None,
    password: PasswordOption = None,
    listen: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="Let other machines in, without encryption: 0.0.0.0, say."
        ),
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name by which browsers reach it. Repeatable."),
    ] = None,
) -> None:
    """Open a workspace in the browser: add reports, review findings, search and retrain."""
    from esglean.cli.terminal import reporting
    from esglean.web import server

    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
    # Being told to stop is how a server ends, and no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with reporting(debug=bool(context.obj)):
        server.serve(
            workspace,
            port=port,
            browser=not no_browser,
            reviewer=reviewer,
            password=password,
            listen=listen,
            allow_hosts=allow_host or (),
        )
