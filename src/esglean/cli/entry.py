"""The process around a command: its signals, its last message and its exit code."""

import os
import signal
import sys

from esglean.cli.app import app
from esglean.collector import collect_rarely
from esglean.errors import EsgleanError, UsageError


def main() -> None:
    collect_rarely()
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    debug = len(arguments) < len(sys.argv) - 1
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # Idle BLAS threads would spin for 0.1 s each once numpy loads, on cores that workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")  # 2 to this power, in cycles
    # An exit, unlike the default, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(arguments, prog_name="esglean", obj=debug)
    except Exception as error:
        if debug:
            raise
        from esglean.cli.terminal import say

        unexpected = f"{error!r} was not expected. Run again with --debug, and report it as a bug."
        for line in (str(error) if isinstance(error, EsgleanError) else unexpected).split("\n"):
            say("Error", line)
        sys.exit(2 if isinstance(error, UsageError) else 1)
