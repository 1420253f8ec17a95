"""What decides a file's results, apart from the file."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from esglean.batch.tables.schemas import BATCH_FORMAT
from esglean.models.card import read_card
from esglean.models.folders import MEMBERS_FOLDER, member_folders
from esglean.storage import sha256_of
from esglean.taxonomy.metrics import Metrics
from esglean.version import __version__
from esglean.workspace.figures.searching import rules_key


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`model` is a shipped model's name or a folder, and `model_key` a digest of its files."""

    model: str
    model_key: str
    mode: str
    metrics: Metrics = field(repr=False)
    vectors: bool
    has_ocr: bool
    device: str | None
    password: str | None = field(repr=False)

    @property
    def recipe(self) -> str:
        """Results under another recipe are stale. A device or a password does not make them so."""
        made_by = [__version__, BATCH_FORMAT, self.model_key, rules_key(self.metrics)]
        return _digest([*made_by, self.mode, self.has_ocr])


def model_files(folder: Path) -> dict[str, Path]:
    """By their names in a whole copy, which holds the model's members too."""
    inner = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    files = {
        name: path for name, path in inner.items() if path.is_file() and "/." not in f"/{name}"
    }
    for member, place in member_folders(folder, read_card(folder)).items():
        files |= {
            f"{MEMBERS_FOLDER}/{member}/{name}": path for name, path in model_files(place).items()
        }
    return files


def model_key(files: Mapping[str, Path]) -> str:
    return _digest(sorted((name, sha256_of(path)) for name, path in files.items()))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
