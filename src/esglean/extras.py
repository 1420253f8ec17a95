"""How to add an optional part to the installation that is running."""

import re

_REQUIREMENT = re.compile(r"""(?P<package>[^;]+);\s*extra == ['"](?P<extra>[\w-]+)['"]""")


def install_command(extra: str) -> str:
    """It names the extra's packages, so that it works from any folder and in any shell.

    ".[data]" needs the source, and "esglean[data]" could fetch a stranger's package of that name.
    """
    from importlib.metadata import PackageNotFoundError, requires

    try:
        declared = [_REQUIREMENT.fullmatch(line) for line in requires("esglean") or ()]
    except PackageNotFoundError:  # run from the source, without installing
        declared = []
    packages = [one["package"].strip() for one in declared if one and one["extra"] == extra]
    return "pip install " + " ".join(f'"{package}"' for package in packages or [f".[{extra}]"])


def cure_for(extra: str) -> str:
    """The end of a message, with nothing after it that would spoil a copy of the command."""
    return f"Add the extra [{extra}] with: {install_command(extra)}"
