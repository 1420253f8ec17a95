"""Filling a model's weightless ONNX graph from its base and its own weights, once, into the cache.

For the graph's input `encoder.X`, the model's weights hold either that whole tensor, or the
adapter pair `encoder.X.a` and `encoder.X.b`, whose product b @ a is added to the base's tensor.
What the model does not hold comes from the base unchanged.
"""

import hashlib
import json
import logging
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from esglean.errors import ModelError
from esglean.models.card import WEIGHTS_FILE, Base, Card
from esglean.models.hub import BASE_WEIGHTS_FILE, TOKENIZER_FILE, base_folder
from esglean.storage import cache_folder, replacing, sha256_of

log = logging.getLogger(__name__)

GRAPH_FILE = "graph.onnx"
ENCODER_FILE = "encoder.onnx"
# A large vocabulary is kept apart. It is then mapped, so only the words in use take memory.
_TABLE_FILE = "words.bin"
_LARGE_TABLE_BYTES = 2**26


def assembled_folder(folder: Path, card: Card, cache: Path | None = None) -> Path:
    """Named after its ingredients, so a retrained model never meets a stale encoder."""
    parts = [sha256_of(folder / WEIGHTS_FILE), sha256_of(folder / GRAPH_FILE), _base(card).sha256]
    parts += ["int8"] if card.recipe.get("int8") else []
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return (cache or cache_folder()) / "encoders" / digest[:16]


def is_assembled(target: Path) -> bool:
    return (target / ENCODER_FILE).is_file() and (target / TOKENIZER_FILE).is_file()


def assemble(folder: Path, card: Card, cache: Path | None = None, base: Path | None = None) -> Path:
    """Two processes may do this at once: both write the same bytes, and each file atomically."""
    target = assembled_folder(folder, card, cache)
    if is_assembled(target) and base is None:
        return target
    origin = _base(card)
    log.info("Preparing the %s model from %s. This happens once.", card.name, base or origin.name)
    source = base_folder(base or origin.name, origin.revision)
    for name, expected in origin.sha256.items():
        if sha256_of(source / name) != expected:
            raise ModelError(
                f"{source / name}: not the file that the {card.name} model was trained on. "
                f"Replace it with that of {origin.name} at revision {origin.revision}."
            )
    filled, table = _filled_graph(folder, source, bool(card.recipe.get("int8")))
    try:
        if table is not None:
            with replacing(target / _TABLE_FILE) as scratch:
                table.tofile(scratch)
        with replacing(target / TOKENIZER_FILE) as scratch:
            shutil.copyfile(source / TOKENIZER_FILE, scratch)
        with replacing(target / ENCODER_FILE) as scratch:
            scratch.write_bytes(filled)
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


def _filled_graph(folder: Path, source: Path, int8: bool) -> tuple[bytes, np.ndarray | None]:
    """The graph, and the word vectors if it leaves them out."""
    import onnx

    from esglean.models.quantising import quantise

    model = onnx.load_model_from_string((folder / GRAPH_FILE).read_bytes())
    base_names = json.loads({item.key: item.value for item in model.metadata_props}["base_names"])
    own = {
        name: values.astype(np.float32) for name, values in load_file(folder / WEIGHTS_FILE).items()
    }
    tensors, table = {}, None
    with safe_open(source / BASE_WEIGHTS_FILE, framework="numpy") as base:
        for empty in [item for item in model.graph.input if item.name.startswith("encoder.")]:
            name = empty.name
            values = own[name] if name in own else base.get_tensor(base_names[name])
            if f"{name}.a" in own:
                values = values + own[f"{name}.b"] @ own[f"{name}.a"]
            tensors[name] = values.astype(np.float32, copy=False)
            model.graph.input.remove(empty)
    if int8:
        quantise(model, tensors)
    for name in list(tensors):
        values = tensors.pop(name)
        if "word_embeddings" in name and values.nbytes > _LARGE_TABLE_BYTES:
            table, kind = values, onnx.TensorProto.FLOAT
            tensor = onnx.TensorProto(name=name, data_type=kind, dims=values.shape)
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value=_TABLE_FILE)
        else:
            tensor = onnx.numpy_helper.from_array(values, name)
        model.graph.initializer.append(tensor)
    return bytes(model.SerializeToString()), table
