"""Downloading one file from the hub, or saying promptly why that failed."""

import re
import time
from pathlib import Path

from huggingface_hub import constants, get_hf_file_metadata, get_token, hf_hub_download, hf_hub_url
from huggingface_hub.errors import FileMetadataError, OfflineModeIsEnabled

from esglean.errors import ModelError
from esglean.models.contents import NO_ROOM

_PAUSES = (1, 2)  # seconds between tries
_PATIENCE = 15  # seconds, after which no try is begun. Older clients add tries of their own
_REFUSED = (401, 403, 404)
_BUSY = (408, 429, 500, 502, 503, 504)
_PROXY = "behind a proxy, set HTTPS_PROXY and SSL_CERT_FILE"


def download(name: str, revision: str, file: str, *, afresh: bool = False) -> Path:
    try:
        token = _token_needed(hf_hub_url(name, file, revision=revision))
        return Path(
            hf_hub_download(name, file, revision=revision, token=token, force_download=afresh)
        )
    # The hub's client raises its HTTP library's errors too, and that library varies by version.
    except Exception as error:
        raise failure(name, file, *_cause_and_cure(error)) from error


def failure(name: str, file: str, cause: str, cure: str) -> ModelError:
    endpoint = re.sub(r"//[^/]*@", "//", constants.ENDPOINT)  # without a mirror's password
    return ModelError(
        f"The encoder {name} is not on this machine, and its {file} could not be downloaded from "
        f"{endpoint}: {cause}. {cure}; or run `esglean models fetch --to FOLDER` on "
        "another machine, bring the folder and set ESGLEAN_CACHE to it; or use `--model lexical`, "
        "which needs no download."
    )


def _token_needed(url: str) -> bool:
    """The user's token is sent only if it must be: an expired one locks even public models."""
    try:
        _reach(url, token=False)
    except Exception as error:
        may_help = _status(error) in (*_REFUSED, 429)
        if not may_help or constants.HF_HUB_DISABLE_IMPLICIT_TOKEN or not get_token():
            raise
        _reach(url, token=True)
        return True
    return False


def _reach(url: str, token: bool) -> None:
    """A download would itself try for minutes in silence, and then hide the cause."""
    deadline = time.monotonic() + _PATIENCE
    for pause in (*_PAUSES, None):
        try:
            found = get_hf_file_metadata(url, token=token, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        except Exception as error:
            may_pass = _status(error) in _BUSY or _is_of_connection(error)
            if pause is None or not may_pass or time.monotonic() > deadline:
                raise
            time.sleep(pause)
        else:
            if found.commit_hash is None:
                raise FileMetadataError(url)
            return


def _cause_and_cure(error: Exception) -> tuple[str, str]:
    while error.__cause__ and isinstance(error.__cause__, Exception) and not _is_telling(error):
        error = error.__cause__
    said = str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__
    if isinstance(error, OfflineModeIsEnabled):
        return "offline mode is on", "Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE"
    if (status := _status(error)) in _BUSY:
        return f"the server is busy or failing (HTTP {status})", "Try again in a few minutes"
    if status:
        cure = "Check the name, HF_ENDPOINT and any proxy, and HF_TOKEN for a private model"
        return f"the server refused it or does not have it (HTTP {status})", cure
    if isinstance(error, FileMetadataError):
        cause = "something other than the hub answered, such as a proxy or a login page"
        return cause, f"Log in to the network and try again ({_PROXY})"
    if _is_of_connection(error):
        return f"the connection failed ({said})", f"Connect and try again ({_PROXY})"
    if isinstance(error, OSError) and error.errno:
        cure = "Make room" if error.errno in NO_ROOM else "Get the right to write"
        cause = f"{constants.HF_HUB_CACHE} cannot be written ({error.strerror})"
        return cause, f"{cure} there, or set HF_HOME to another folder"
    return said, f"Check the connection and the free space, and try again ({_PROXY})"


def _is_telling(error: Exception) -> bool:
    return bool(_status(error)) or _is_of_connection(error)


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _is_of_connection(error: Exception) -> bool:
    """By name, which httpx and httpx2 share."""
    return any(kind.__name__ == "TransportError" for kind in type(error).__mro__)
