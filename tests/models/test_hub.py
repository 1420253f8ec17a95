"""Downloading a base, from a stand-in for the hub on this machine."""

import errno
import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

import esglean
from esglean.models import download
from esglean.models.card import GRAPH_FILE
from esglean.models.hub import BASE_FILES, base_folder, hashes_of, is_on_hub

REVISION = "a" * 40
HASHES = {name: hashlib.sha256(name.encode()).hexdigest() for name in BASE_FILES}


class Hub(BaseHTTPRequestHandler):
    """Each file holds its own name."""

    def do_GET(self):
        token, name = self.headers.get("Authorization"), self.path.rpartition("/")[2]
        self.server.tokens.append(token)
        self.send_response(self.server.status(token))
        if self.server.is_hub:
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", f'"{HASHES.get(name)}"')
        self.send_header("Content-Length", str(len(name)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(self.server.alter(name).encode())

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.tokens, server.is_hub, server.alter, server.status = [], True, str, lambda _: 200
        endpoint = f"http://127.0.0.1:{server.server_port}"
        settings = {
            "ENDPOINT": endpoint,
            "HUGGINGFACE_CO_URL_TEMPLATE": endpoint + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": False,
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setenv("HF_TOKEN", "hf_fictional")
        monkeypatch.setattr(download, "_PAUSES", (0, 0))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetch():
    return base_folder("some/base", REVISION, HASHES)


@pytest.mark.parametrize("name", BASE_FILES)
@pytest.mark.parametrize("has_links", [True, False])
def test_a_damaged_download_is_made_again(hub, name, has_links):
    file = fetch() / name
    if not has_links:  # as on Windows
        file.resolve().replace(file)
    file.write_bytes(name.upper().encode())
    assert (fetch() / name).read_bytes() == name.encode()


def test_an_altered_download_is_refused_and_does_no_lasting_harm(hub):
    hub.alter = str.upper
    with pytest.raises(esglean.ModelError, match=r"config\.json .* what arrived is not the file"):
        fetch()
    hub.alter = str
    assert fetch().name == REVISION


@pytest.mark.parametrize(
    ("status", "words"),
    [(404, "404.*HF_ENDPOINT"), (429, "429.*few minutes"), (503, "503.*few"), (200, "login page")],
)
def test_a_failure_is_named(hub, status, words):
    hub.status, hub.is_hub = lambda _: status, False
    with pytest.raises(esglean.ModelError, match=f"config.json .*127.0.0.1.*{words}"):
        fetch()


def test_the_password_of_a_mirror_is_not_shown(monkeypatch):
    monkeypatch.setattr(constants, "ENDPOINT", "https://me:secret@mirror.example")
    assert "from https://mirror.example:" in str(download.failure("base", "file", "cause", "cure"))


def test_a_passing_failure_is_waited_out(hub):
    hub.status = lambda _: 503 if len(hub.tokens) < 3 else 200
    assert fetch().name == REVISION


def test_no_connection_is_named(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(esglean.ModelError, match=r"the connection failed .* HTTPS_PROXY"):
        fetch()


def test_a_full_disk_is_not_taken_for_the_network(hub, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(download, "hf_hub_download", full)
    with pytest.raises(esglean.ModelError, match=r"\(No space.*Make room there, or set HF_HOME"):
        fetch()


@pytest.mark.parametrize("is_private", [False, True])
def test_the_token_is_sent_only_for_a_private_model(hub, is_private):
    hub.status = lambda token: 200 if bool(token) == is_private else 401
    fetch()
    assert any(hub.tokens) == is_private


def test_every_file_that_a_shipped_encoder_is_built_from_has_a_hash():
    for model in esglean.list_models():
        if model.card.base and not (model.folder / GRAPH_FILE).exists():
            assert set(hashes_of(model.card.base)) == set(BASE_FILES)


@pytest.mark.parametrize("name", ["/models/base", r"C:\models\base", r"\\server\share\base"])
def test_a_folder_of_any_system_is_not_looked_for_on_the_hub(name):
    assert not is_on_hub(name)
