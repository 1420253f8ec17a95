"""Running the app: `serve` until Ctrl-C, or `running` for as long as a block lasts."""

import logging
import threading
import time
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

import uvicorn

from esglean.errors import EsgleanError
from esglean.web.access import Access, checked_hosts, chosen_token
from esglean.web.app import create_app
from esglean.web.background import Background
from esglean.web.listening import LOOPBACK, checked_address, exposure_warning, listen_on, url_of
from esglean.workspace.deciding import name_of
from esglean.workspace.facade import Workspace
from esglean.workspace.opening import AnyWorkspace, opening

log = logging.getLogger(__name__)

_GRACE_SECONDS = 3  # for requests under way when it stops


@dataclass(frozen=True)
class Site:
    """A running app. `address` is `url` with the token: the one to open."""

    url: str
    token: str = field(repr=False)
    workspace: Workspace

    @property
    def address(self) -> str:
        return f"{self.url}/?token={self.token}"


def serve(
    workspace: AnyWorkspace,
    *,
    port: int | None = None,
    browser: bool = True,
    reviewer: str | None = None,
    password: str | None = None,
    listen: str = LOOPBACK,
    allow_hosts: Iterable[str] = (),
    token: str | None = None,
) -> None:
    """Print the app's address, open it, and serve until Ctrl-C.

    A missing or empty folder becomes a workspace. `password` opens encrypted PDFs.
    """
    app = running(
        workspace,
        port=port,
        reviewer=reviewer,
        password=password,
        listen=listen,
        allow_hosts=allow_hosts,
        token=token,
    )
    with suppress(KeyboardInterrupt), app as site:
        print(site.address, flush=True)
        log.info("The app is running on %s. Press Ctrl-C to stop it.", site.workspace.folder)
        if browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(site.address,), daemon=True).start()
        while True:
            time.sleep(3600)


@contextmanager
def running(
    workspace: AnyWorkspace,
    *,
    port: int | None = None,
    reviewer: str | None = None,
    password: str | None = None,
    listen: str = LOOPBACK,
    allow_hosts: Iterable[str] = (),
    token: str | None = None,
) -> Iterator[Site]:
    """As `serve`, in a thread. Port 0 is any free one."""
    token, hosts, reviewer = chosen_token(token), checked_hosts(allow_hosts), name_of(reviewer)
    address = LOOPBACK if listen == "localhost" else listen
    with ExitStack() as stack:
        # First, so that a mistake in the options leaves no new workspace behind.
        listener = stack.enter_context(listen_on(address, port))
        workspace = stack.enter_context(opening(workspace, create=True))
        if warning := exposure_warning(address):
            log.warning("%s", warning)
        widely = not checked_address(address).is_loopback
        access = Access(token, listener.getsockname()[1], hosts, widely)
        background = Background(workspace, password)
        config = uvicorn.Config(
            create_app(workspace, access, background, reviewer),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,  # it would print the token
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        server = uvicorn.Server(config)
        # Outside the main thread uvicorn leaves signals alone, so the caller's handlers stay.
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                thread.join(0.01)
                if not thread.is_alive():
                    raise EsgleanError("The web server did not start. Install esglean again.")
            background.start()
            yield Site(url_of(address, access.port), token, workspace)
        finally:
            server.should_exit = True
            background.stop()
            thread.join(2 * _GRACE_SECONDS)
