"""A folder served over HTTP, whose downloads a test can watch and hold up."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def serving(folder):
    """`site.on_get(name)` runs before each download. `site.status` answers in place of files."""
    site = SimpleNamespace(on_get=lambda name: None, status={})

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            with suppress(ConnectionError):  # its client was killed
                super().__init__(*arguments, directory=folder)

        def send_head(self):
            name = self.path.partition("?")[0].lstrip("/")
            if name in site.status:
                return self.send_error(site.status[name])
            if self.command == "GET":
                site.on_get(name)
            return super().send_head()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield site
        finally:
            server.shutdown()


def write_manifest(path, *rows):
    path.write_text("file,company,year,sector\n" + "".join(f"{row}\n" for row in rows))
    return path
