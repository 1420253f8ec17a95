"""Finding a base encoder's files: in a folder, in the hub's cache, or by download."""

import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from esglean.errors import ModelError
from esglean.models.card import Base
from esglean.storage import sha256_of

log = logging.getLogger(__name__)

CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"
BASE_WEIGHTS_FILE = "model.safetensors"
BASE_FILES = (CONFIG_FILE, TOKENIZER_FILE, BASE_WEIGHTS_FILE)
TABLE_TENSOR = "encoder.embeddings.word_embeddings.weight"
# By revision, for the shipped graphs that are built from a configuration, which cards leave out.
_CONFIG_SHA256 = {
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41": (
        "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"
    ),
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42": (
        "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"
    ),
}


def hashes_of(base: Base) -> dict[str, str]:
    config = _CONFIG_SHA256.get(base.revision)
    return ({CONFIG_FILE: config} if config else {}) | base.sha256


def is_on_hub(name: str | Path) -> bool:
    """A card may name a folder of another system. Windows's paths take in both kinds."""
    return isinstance(name, str) and not PureWindowsPath(name).anchor


def base_folder(name: str | Path, revision: str, sha256: Mapping[str, str] | None = None) -> Path:
    """A folder with `BASE_FILES`. Files that are already cached cost no request.

    A download that does not have its `sha256` is made again. A user's folder is left as it is.
    """
    if is_on_hub(name):
        paths = [_sound(str(name), revision, file, (sha256 or {}).get(file)) for file in BASE_FILES]
        return paths[0].parent
    folder = Path(name)
    if missing := [file for file in BASE_FILES if not os.path.isfile(folder / file)]:
        raise ModelError(
            f"{folder}: the encoder's {', '.join(missing)} is not there. "
            f"Name a folder that holds {', '.join(BASE_FILES)}."
        )
    return folder


def has_hash(file: Path, sha256: str | None) -> bool:
    try:
        return sha256_of(file) == sha256 if sha256 else file.stat().st_size > 0
    except OSError as error:
        raise ModelError(
            f"{file}: cannot be read ({error.strerror}). Check that you may read it."
        ) from error


def _sound(name: str, revision: str, file: str, sha256: str | None) -> Path:
    """The hub's client checks only the size of what it gets, and never what it has kept."""
    from esglean.models.download import download, failure

    path = _cached(name, revision, file) or download(name, revision, file)
    if has_hash(path, sha256):
        return path
    log.warning("%s: damaged, so it is downloaded again.", path)
    with suppress(OSError):  # where there are no links, older clients would leave it in place
        path.unlink()
    if not has_hash(path := download(name, revision, file, afresh=True), sha256):
        cause = "what arrived is not the file that the model was trained on"
        raise failure(name, file, cause, "Check HF_ENDPOINT, and any proxy that alters downloads")
    return path


def _cached(name: str, revision: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file, revision=revision)
    except (OSError, ValueError):  # the download meets the same fault, and names it
        return None
    return Path(cached) if isinstance(cached, str) else None
