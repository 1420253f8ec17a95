"""Where highlighted copies go. None may take the place of a report, or of another copy."""

import os
import sys
import unicodedata
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from esglean.errors import UsageError
from esglean.export.outputs import Output, destination, folder_of, refuse_inputs

_SUFFIX = ".highlighted.pdf"
_LONGEST_STEM = 220  # bytes; most file systems allow 255 for a name


class Places:
    """`path` is a folder, one file, or None for standard output."""

    def __init__(self, output: Output) -> None:
        """A new name with no suffix is a folder's, however many reports there are."""
        self.path = destination(output)
        self.is_folder = self.path is not None and (
            folder_of(output) is not None
            or (not os.path.exists(self.path) and not self.path.suffix)
        )
        self._taken: set[str] = set()
        if self.path is None and (sys.stdout.isatty() or not hasattr(sys.stdout, "buffer")):
            raise UsageError("A PDF cannot be shown here. Name a file, as with -o highlighted.pdf.")
        if self.path and self.is_folder and os.path.isfile(self.path):
            raise UsageError(f"{self.path}: a file, where a folder is needed. Name a folder.")

    def take(self, source: str | PathLike[str]) -> Path | None:
        if not (self.path and self.is_folder):
            if self._taken:
                raise UsageError(
                    f"{self.path or 'Standard output'} can take one PDF, and there are several "
                    "reports. Name a folder, as with -o highlighted/ --format pdf."
                )
            self._taken.add("")
            return self.path
        stem = os.fsencode(Path(source).stem)[:_LONGEST_STEM].decode(errors="ignore") or "report"
        name, number = stem, 1
        while _folded(name) in self._taken:
            number += 1
            name = f"{stem}-{number}"
        self._taken.add(_folded(name))
        return self.path / f"{name}{_SUFFIX}"


def check_output(output: Output, files: Sequence[Path]) -> None:
    """Refuse now what would be refused after the work."""
    places = Places(output)
    refuse_inputs([places.take(file) for file in files], files)


def _folded(name: str) -> str:
    """As the file systems of Windows and macOS compare names."""
    return unicodedata.normalize("NFC", name).casefold()
