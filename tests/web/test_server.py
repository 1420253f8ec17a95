import os
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from esglean.errors import UsageError
from esglean.web import listening
from esglean.web.server import running


def status_of(address, host=None):
    url = urlsplit(address)
    connection = HTTPConnection(url.hostname, url.port, timeout=60)
    connection.request("GET", f"/?{url.query}", headers={"Host": host or url.netloc})
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.skipif(sys.platform == "win32", reason="no signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_makes_a_workspace_serves_it_and_ends_cleanly(tmp_path, stop):
    command = [sys.executable, "-m", "esglean", "serve", "-w", tmp_path / "new"]
    process = subprocess.Popen(
        [*command, "--port", "0", "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"ESGLEAN_TOKEN": ""},
        # A test run in the background would hand down an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        address = process.stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:")
        assert status_of(address) == 303
        assert status_of(address.partition("?")[0]) == 401
        process.send_signal(stop)
        _, messages = process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode == 0
    assert "Traceback" not in messages
    assert (tmp_path / "new" / "workspace.db").is_file()


def test_a_taken_port_is_an_error_only_if_it_was_named(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        taken = ours.getsockname()[1]
        monkeypatch.setattr(listening, "DEFAULT_PORT", taken)
        with listening.listen_on("127.0.0.1", None) as other:
            assert other.getsockname()[1] != taken
        with (
            pytest.raises(UsageError, match=f"Port {taken} is in use"),
            running(tmp_path / "new", port=taken),
        ):
            pass
    assert not (tmp_path / "new").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have one loopback address")
def test_another_address_and_a_name_can_be_given(workspace):
    with running(workspace, port=0, listen="127.0.0.2", allow_hosts=["desk.invalid"]) as site:
        assert site.url.startswith("http://127.0.0.2:")
        assert status_of(site.address, "desk.invalid") == 303
        assert status_of(site.address, "other.invalid") == 403


def test_only_an_address_beyond_loopback_gets_the_warning():
    assert listening.exposure_warning("::1") is None
    assert "not encrypted" in listening.exposure_warning("0.0.0.0")
    assert listening.url_of("0.0.0.0", 80) == "http://127.0.0.1:80"
    with pytest.raises(UsageError, match="not an IP address"):
        listening.checked_address("desk.invalid")


def test_answers_are_sent_without_waiting_for_an_acknowledgement():
    with (
        listening.listen_on("127.0.0.1", 0) as server,
        socket.create_connection(server.getsockname()),
    ):
        connection, _ = server.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
