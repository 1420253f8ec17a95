"""Making an encoder ready to run, once, in the cache."""

import errno
import hashlib
import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from safetensors.numpy import save

from esglean.errors import ModelError
from esglean.models.card import GRAPH_FILE, WEIGHTS_FILE, Base, Card
from esglean.models.contents import CONTENTS_FILE, NO_ROOM, checksum, first_fault, holds
from esglean.models.hub import TOKENIZER_FILE, base_folder, has_hash, hashes_of, is_on_hub
from esglean.models.merging import merges
from esglean.storage import cache_folder, replacing, sha256_of

log = logging.getLogger(__name__)

ENCODER_FILE, INT8_FILE, PAGE_FILE = "encoder.onnx", "encoder-int8.onnx", "page.onnx"
PROBE_FILE = "probe.safetensors"
TABLE_FILE, SHAPE_FILE = "words.bin", "words.json"
_LAYOUT = 4  # raise it with any change in what is written


def assembled_folder(folder: Path, card: Card, cache: Path | None = None) -> Path:
    """Named after its ingredients, so a retrained model never meets a stale encoder."""
    traced = (folder / GRAPH_FILE).exists() and sha256_of(folder / GRAPH_FILE)
    settings = bool(card.recipe.get("int8")), merges(card.recipe)
    parts = [_LAYOUT, sha256_of(folder / WEIGHTS_FILE), traced, _base(card).sha256, settings]
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return (cache or cache_folder()) / "encoders" / digest[:16]


def is_assembled(target: Path) -> bool:
    return os.path.isfile(target / CONTENTS_FILE)


def assemble(folder: Path, card: Card, cache: Path | None = None, base: Path | None = None) -> Path:
    """Or mend. One process does it while the others wait: it takes a download and much memory."""
    target = assembled_folder(folder, card, cache)
    if os.fsencode(target) != str(target).encode(errors="replace"):
        raise ModelError(
            f"{target}: ONNX Runtime opens only UTF-8 paths. Set ESGLEAN_CACHE to another folder."
        )
    if not (fault := first_fault(target)) and base is None:
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _alone(target, card):
            if (fault := first_fault(target)) and is_assembled(target):
                log.warning("%s: missing or damaged, so it is made again.", fault)
            if fault or base is not None:
                _write(target, _files(folder, card, _checked_base(card, base), target))
    except OSError as error:
        raise _unwritable(target, fault, error) from error
    return target


@contextmanager
def _alone(target: Path, card: Card) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(target.with_suffix(".lock"))
    with ExitStack() as stack:
        try:
            stack.enter_context(lock.acquire(timeout=1))
        except Timeout:
            log.info("Waiting for another run, which is preparing the %s model.", card.name)
            stack.enter_context(lock.acquire())
        except (NotImplementedError, OSError) as error:
            # Some clusters' file systems have no locks. Each run then writes the same files.
            if isinstance(error, OSError) and error.errno not in (errno.ENOLCK, errno.ENOTSUP):
                raise
        if lock.is_locked:
            for left_by_a_kill in target.glob(".*.part*"):
                with suppress(OSError):
                    left_by_a_kill.unlink()
        yield


def _write(target: Path, files: Iterator[tuple[str, bytes | memoryview]]) -> None:
    listed = {}
    try:
        for name, content in files:
            listed[name] = checksum(content)
            if not holds(target / name, listed[name]):  # Windows cannot replace a file in use
                with replacing(target / name) as scratch:
                    scratch.write_bytes(content)
        with replacing(target / CONTENTS_FILE) as scratch:
            scratch.write_bytes(json.dumps(listed, indent=1).encode())
    except OSError as error:
        if error.errno in NO_ROOM and not is_assembled(target):
            shutil.rmtree(target, ignore_errors=True)
        raise


def _unwritable(target: Path, fault: Path | None, error: OSError) -> ModelError:
    cure = "Make room there, or set" if error.errno in NO_ROOM else "Set"
    problem = f"{target}: the encoder cannot be cached"
    if fault and is_assembled(target):
        problem = f"{fault}: missing, damaged or unreadable, and it cannot be made again"
        cure = cure if error.errno in NO_ROOM else "Close other runs of esglean, or set"
    return ModelError(
        f"{problem} ({error.strerror or error}). "
        f"{cure} ESGLEAN_CACHE to another folder that you may write to."
    )


def _base(card: Card) -> Base:
    if card.base is None:
        raise ModelError(f"The card of {card.name} names no base. Copy or train the model again.")
    return card.base


def _checked_base(card: Card, base: Path | None) -> Path:
    origin = _base(card)
    log.info("Preparing the %s model from %s. This happens once.", card.name, base or origin.name)
    name, hashes = base or origin.name, hashes_of(origin)
    source = base_folder(name, origin.revision, hashes)
    for file in () if is_on_hub(name) else hashes:
        if not has_hash(source / file, hashes[file]):
            raise ModelError(
                f"{source / file}: not the file that the {card.name} model was trained on. "
                f"Replace it with that of {origin.name} at revision {origin.revision}."
            )
    return source


def _files(
    folder: Path, card: Card, source: Path, target: Path
) -> Iterator[tuple[str, bytes | memoryview]]:
    """Each must be written before the next is asked for."""
    from esglean.models.graphs.filling import Filling
    from esglean.models.sessions import probe_of
    from esglean.models.tokenising import SMALL_FILE, smaller

    filling = Filling(folder, card, source)
    if filling.table is not None:
        yield TABLE_FILE, filling.table.data
        yield SHAPE_FILE, json.dumps(filling.table.shape).encode()
    yield TOKENIZER_FILE, (tokenizer := (source / TOKENIZER_FILE).read_bytes())
    if small := smaller(tokenizer):
        yield SMALL_FILE, small
    yield ENCODER_FILE, filling.encoder(TABLE_FILE, int8=False)
    if card.recipe.get("int8"):
        yield INT8_FILE, filling.encoder(TABLE_FILE, int8=True)
    if card.type == "encoder":
        yield PAGE_FILE, filling.page()
    del filling
    yield PROBE_FILE, save(probe_of(target, card))
