"""What `-o` and `--format` mean, for every command and every `write`."""

import os
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from esglean.errors import UsageError
from esglean.storage import DATABASE_FILE, identity_of, user_path

Output = str | PathLike[str] | None

_BY_SUFFIX = {"txt": "table", "htm": "html", "ndjson": "jsonl"}
_FOR_A_FOLDER = {"pdf": "highlighted copies", "parquet": "every table"}
WORKSPACE_NAMES = {
    ".busy",
    "cache",
    "doubts.json",
    "files",
    "materiality.json",
    "metrics",
    "models",
}
WORKSPACE_NAMES |= {f"{DATABASE_FILE}{end}" for end in ("", "-wal", "-shm", "-journal")}


def chosen_format(
    output: Output,
    named: str | None,
    formats: Sequence[str],
    inputs: Iterable[Output] = (),
    advice: str = "",
) -> str:
    """The one that is named, else the suffix's, else the first. Call it before long work too.

    It refuses an output that would replace one of the `inputs`. `advice` ends the refusal of a
    format.
    """
    path, name = destination(output), named and named.strip().lower()
    more = f" {advice}" if advice else ""
    if name is not None and name not in formats:
        raise UsageError(f"Unknown format '{named}'. Use one of: {', '.join(formats)}.{more}")
    refuse_inputs([path], inputs)
    ends = [".txt" if one == "table" else f".{one}" for one in formats]
    if (folder := folder_of(output)) and name not in _FOR_A_FOLDER:
        whole = (
            f", or give --format {k} for {v}" for k, v in _FOR_A_FOLDER.items() if k in formats
        )
        example = folder / f"results{'.xlsx' if 'xlsx' in formats else ends[0]}"
        raise UsageError(f"{output}: a folder. Name a file, such as {example}{''.join(whole)}.")
    if name or path is None:
        return name or formats[0]
    suffix = path.suffix.lower().removeprefix(".")
    if (name := _BY_SUFFIX.get(suffix, suffix)) not in formats:
        raise UsageError(
            f"{path}: its suffix names no format. End it in {', '.join(ends)}, or give --format."
            + more
        )
    return name


def destination(output: Output) -> Path | None:
    """None is standard output. A workspace's own files are refused, whoever writes."""
    if output is None or os.fspath(output) in ("-", "/dev/stdout"):
        return None
    path = user_path(output)
    real = Path(os.path.realpath(path))
    for part in (real, *real.parents):
        if part.name.casefold() in WORKSPACE_NAMES and os.path.isfile(part.parent / DATABASE_FILE):
            raise UsageError(
                f"{output}: the workspace keeps its own files there, and they would be lost. "
                "Name another place."
            )
    return path


def folder_of(output: Output) -> Path | None:
    """One that exists, or a new name with a final slash."""
    if output is None or (path := destination(output)) is None:
        return None
    return path if os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(path) else None


def refuse_inputs(targets: Iterable[Path | None], inputs: Iterable[Output]) -> None:
    read = {identity_of(user_path(one)) for one in inputs if one}
    for target in targets:
        if target and identity_of(target) in read:
            raise UsageError(
                f"{target}: it is also an input, and would be lost. Name another output."
            )
