"""Making an encoder ready to run, once, in the cache."""

import hashlib
import json
import logging
from collections.abc import Iterator
from pathlib import Path

from safetensors.numpy import save

from esglean.errors import ModelError
from esglean.models.card import GRAPH_FILE, WEIGHTS_FILE, Base, Card
from esglean.models.hub import TOKENIZER_FILE, base_folder
from esglean.models.merging import merges
from esglean.storage import cache_folder, replacing, sha256_of

log = logging.getLogger(__name__)

ENCODER_FILE, INT8_FILE, PAGE_FILE = "encoder.onnx", "encoder-int8.onnx", "page.onnx"
PROBE_FILE = "probe.safetensors"  # written last, so it marks a folder as whole
TABLE_FILE, SHAPE_FILE = "words.bin", "words.json"
_LAYOUT = 3  # raise it with any change in what is written


def assembled_folder(folder: Path, card: Card, cache: Path | None = None) -> Path:
    """Named after its ingredients, so a retrained model never meets a stale encoder."""
    traced = (folder / GRAPH_FILE).exists() and sha256_of(folder / GRAPH_FILE)
    settings = bool(card.recipe.get("int8")), merges(card.recipe)
    parts = [_LAYOUT, sha256_of(folder / WEIGHTS_FILE), traced, _base(card).sha256, settings]
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return (cache or cache_folder()) / "encoders" / digest[:16]


def is_assembled(target: Path) -> bool:
    return all((target / name).is_file() for name in (ENCODER_FILE, TOKENIZER_FILE, PROBE_FILE))


def assemble(folder: Path, card: Card, cache: Path | None = None, base: Path | None = None) -> Path:
    """One process does it while the others wait, since it takes a download and much memory."""
    target = assembled_folder(folder, card, cache)
    if is_assembled(target) and base is None:
        return target
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if base is not None or not is_assembled(target):
                for name, content in _files(folder, card, _checked_base(card, base), target):
                    with replacing(target / name) as scratch:
                        scratch.write_bytes(content)
    except OSError as error:
        raise ModelError(
            f"{target}: the encoder cannot be cached ({error.strerror}). "
            "Set ESGLEAN_CACHE to a folder that you may write to."
        ) from error
    return target


def _base(card: Card) -> Base:
    if card.base is None:
        raise ModelError(f"The card of {card.name} names no base. Copy or train the model again.")
    return card.base


def _checked_base(card: Card, base: Path | None) -> Path:
    origin = _base(card)
    log.info("Preparing the %s model from %s. This happens once.", card.name, base or origin.name)
    source = base_folder(base or origin.name, origin.revision)
    for name, expected in origin.sha256.items():
        if sha256_of(source / name) != expected:
            raise ModelError(
                f"{source / name}: not the file that the {card.name} model was trained on. "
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
