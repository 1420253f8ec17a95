import errno
import tempfile

import pytest


@pytest.mark.parametrize(
    ("method", "address"),
    [("POST", "/api/uploads/reports?name=a.txt"), ("GET", "/api/export/findings.csv")],
)
def test_a_full_temporary_folder_is_not_called_a_bug(client, monkeypatch, method, address):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "mkdtemp", refuse)
    answer = client.request(method, address, content=b"We saved water.")
    assert answer.status_code == 503
    assert "temporary" in answer.json()["error"]
