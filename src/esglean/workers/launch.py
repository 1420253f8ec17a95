"""Starting a worker: a fresh interpreter that knows the caller's imports, but not its script."""

import subprocess
import sys
from pathlib import Path

from esglean.workers.task import environment, import_path


def launch() -> subprocess.Popen[bytes]:
    flags = ["-P", "-X", f"utf8={sys.flags.utf8_mode}"]  # file names must decode alike
    flags += ["-E"] * sys.flags.ignore_environment + ["-s"] * sys.flags.no_user_site
    flags += ["-B"] * sys.dont_write_bytecode
    script = Path(__file__).absolute().with_name("start.py")
    # Ctrl-C must reach the caller alone, which then decides what becomes of its workers.
    if sys.platform == "win32":
        group, windows_flags = None, subprocess.CREATE_NO_WINDOW
    else:
        group, windows_flags = 0, 0
    return subprocess.Popen(
        [_interpreter(), *flags, str(script), *import_path()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,  # a buffer has a lock, which a fork may inherit held
        env=environment(),
        process_group=group,
        creationflags=windows_flags,
    )


def _interpreter() -> str:
    """Where Python is embedded, as in uWSGI, `sys.executable` would start the host again."""
    prefix = Path(sys.exec_prefix)
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    is_python = Path(sys.executable or "").name.lower().startswith(("python", "platform-python"))
    if is_python and not getattr(sys, "frozen", False):
        return sys.executable
    for place in (f"bin/{version}", "Scripts/python.exe", "python.exe"):
        if (prefix / place).is_file():
            return str(prefix / place)
    raise FileNotFoundError(f"no Python interpreter in {prefix}")
