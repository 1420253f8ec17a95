"""What a worker is to do, and the caller's surroundings in which it does so."""

import logging
import os
import sys

# A worker shares the cores with its peers, and idle BLAS threads would spin on them.
_THREADS = {"OPENBLAS_NUM_THREADS": "1"}
_PRIVACY = {"ORT_DISABLE_TELEMETRY": "1"}  # ONNX Runtime, which OCR loads, reports to its maker


class Task:
    """`function` is named as "module:name", so that the caller need not import it. It gets a
    job's arguments and then a `Progress`, which it must call at least every `quiet_seconds`."""

    def __init__(self, function: str, quiet_seconds: float, most_bytes: int) -> None:
        self.function = function
        self.quiet_seconds = quiet_seconds
        self.most_bytes = most_bytes
        # As they are now, so that a caller who changes folder half-way gets the files it named.
        self.folder = _current_folder()
        self.environment = environment()
        self.import_path = import_path()
        self.log_level = logging.getLogger("esglean").getEffectiveLevel()


def environment() -> dict[str, str]:
    return _THREADS | _PRIVACY | dict(os.environ)


def _current_folder() -> str | None:
    try:
        return os.getcwd()
    except OSError:  # it has been deleted
        return None


def import_path() -> list[str]:
    """The caller's, with the user's own folders last, so that a random.py there hides nothing."""
    here = _current_folder()
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    entries = [
        os.path.abspath(entry)
        for entry in sys.path
        if isinstance(entry, str) and (here or os.path.isabs(entry))
    ]
    own = {os.path.realpath(here)} if here else set()
    if script and (here or os.path.isabs(script)):
        own.add(os.path.dirname(os.path.realpath(script)))
    standard = os.path.dirname(os.__file__)
    return sorted(entries, key=lambda entry: entry != standard and os.path.realpath(entry) in own)
