"""Finding the files that a manifest lists, though it may have been written on another computer."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, takewhile
from pathlib import Path

from esglean.storage import user_path

_DRIVE = re.compile(r"[A-Za-z]:[\\/]|\\\\")

_End = tuple[str, ...]  # the last parts of a path, backwards


def find_listed(
    listed: Iterable[str], folder: Path, named: Sequence[Path]
) -> dict[str, list[Path]]:
    """For each listed name: its file, no file, or several that fit it equally well."""
    real = {file: os.path.realpath(file) for file in named}
    disk, wanted = _Disk(), set(real.values())
    found: dict[str, list[Path]] = {}
    for name in listed:
        places = [file for base in (folder, Path()) if (file := disk.find(base, name))]
        found[name] = ([one for one in places if os.path.realpath(one) in wanted] or places)[:1]

    # By the ends of their paths, since thousands of folders may each hold a report.pdf.
    by_end: dict[_End, list[Path]] = defaultdict(list)
    for file in real:
        for end in _ends_of_file(file):
            by_end[end].append(file)
    # How well each file is matched so far. A path that leads to it cannot be bettered.
    best = {os.path.realpath(files[0]): float("inf") for files in found.values() if files}
    shared = {
        name: list(takewhile(by_end.__contains__, _ends(_parts(name))))
        for name, files in found.items()
        if not files
    }
    for end in {end for ends in shared.values() for end in ends}:
        for file in by_end[end]:
            best[real[file]] = max(best.get(real[file], 0), len(end))
    for name, ends in shared.items():
        if ends:
            fit, is_whole = len(ends), len(ends) == len(_parts(name))
            # A missing 2023/report.pdf must not take 2024/report.pdf from the row that lists it.
            found[name] = [one for one in by_end[ends[-1]] if is_whole or fit == best[real[one]]]
    return found


def expected_place(name: str, folder: Path) -> Path:
    """Where a file that was not found should have been."""
    return Path(name) if _DRIVE.match(name) else folder / user_path(name.replace("\\", "/"))


class _Disk:
    def __init__(self) -> None:
        self._entries = cache(_entries)

    def find(self, base: Path, name: str) -> Path | None:
        for path in (base / user_path(name), expected_place(name, base)):
            if os.path.exists(path):
                return path
        if not _DRIVE.match(name):
            return self._respelt(expected_place(name, base))
        # The folder of reports was copied from Windows, together with its manifest.
        parts = _parts(name)[-8:]
        tails = (self._respelt(base.joinpath(*parts[start:])) for start in range(len(parts)))
        return next(filter(None, tails), None)

    def _respelt(self, path: Path) -> Path | None:
        """Windows and macOS ignore case, and macOS stores accents apart from their letters."""
        place = Path(path.anchor)
        for part in path.parts[bool(path.anchor) :]:
            if not os.path.exists(place / part):
                alike = self._entries(place).get(_folded(part), [])
                if len(alike) != 1:
                    return None
                part = alike[0]
            place /= part
        return place


def _entries(folder: Path) -> dict[str, list[str]]:
    """By name, and a PDF also without its suffix, which file managers hide."""
    try:
        names = os.listdir(folder)
    except (OSError, ValueError):
        return {}
    entries = defaultdict(list)
    for name in names:
        for key in {_folded(name), _folded(name).removesuffix(".pdf")}:
            entries[key].append(name)
    return entries


def _ends(parts: Sequence[str]) -> Iterator[_End]:
    """The last part of a path, then the last two, and so on."""
    return accumulate((_folded(part),) for part in reversed(parts))


def _ends_of_file(file: Path) -> set[_End]:
    folders = file.absolute().parent.parts
    return {end for name in (file.name, file.stem) for end in _ends([*folders, name])}


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[\\/]", name) if part not in ("", ".")]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())
