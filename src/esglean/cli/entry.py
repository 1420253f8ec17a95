"""The process around a command: its signals, its last message and its exit code.

It imports next to nothing until it can answer Ctrl-C.
"""

import os
import signal
import sys

_INTERRUPTED = 128 + signal.SIGINT
_TAKE_FILES = ("add", "agreement", "analyse", "batch", "classify", "topics")


def main() -> None:
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    debug = len(arguments) < len(sys.argv) - 1
    try:
        _run(arguments, debug)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except Exception as error:
        if debug:
            raise
        sys.exit(_told(error))


def _run(arguments: list[str], debug: bool) -> None:
    import atexit

    from esglean.cli.pipes import guard_streams
    from esglean.collector import collect_rarely

    collect_rarely()
    guard_streams()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # Idle BLAS threads would spin for 0.1 s each once numpy loads, on cores that workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")  # 2 to this power, in cycles
    # An exit, unlike the default, removes half-written files.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # no system has all three
        if (known := getattr(signal, name, None)) and signal.getsignal(known) != signal.SIG_IGN:
            signal.signal(known, lambda number, _: sys.exit(128 + number))
    from esglean.cli.app import app

    try:
        app(_expanded(arguments), prog_name="esglean", obj=debug)
    finally:
        # All is done by then, and Ctrl-C would only print a traceback.
        atexit.register(signal.signal, signal.SIGINT, signal.SIG_DFL)
        sys.stdout.flush()


def _expanded(arguments: list[str]) -> list[str]:
    """The shells of Windows leave *.pdf to the program."""
    if sys.platform != "win32" or not arguments or arguments[0] not in _TAKE_FILES:
        return arguments
    from glob import glob

    expanded = []
    for before, typed in zip(["", *arguments], arguments, strict=False):
        is_pattern = before != "--password" and ("*" in typed or "?" in typed)
        found = glob(os.path.expanduser(typed).replace("[", "[[]")) if is_pattern else []
        expanded += sorted(found) or [typed]
    return expanded


def _told(error: Exception) -> int:
    """Say what went wrong, and return the exit code."""
    cause: BaseException | None = error
    while cause := cause and cause.__context__:
        if isinstance(cause, KeyboardInterrupt) and isinstance(error, ImportError | RuntimeError):
            return _INTERRUPTED  # a library that was loading has passed it off as its own failure
    from esglean.cli.pipes import RESULTS
    from esglean.cli.terminal import say
    from esglean.errors import EsgleanError, UsageError
    from esglean.storage import is_refusal, refusal

    if isinstance(error, EsgleanError):
        message = str(error)
    elif isinstance(error, OSError) and error.filename == RESULTS:
        message = refusal(RESULTS, error)
    elif is_refusal(error):
        message = refusal(None, error)
    else:
        message = f"{error!r} was not expected. Run again with --debug, and report it as a bug."
    for line in message.split("\n"):
        say("Error", line)
    return 2 if isinstance(error, UsageError) else 1
