"""An encoder's graphs, from its base and its own weights.

For the encoder's tensor `encoder.X`, the model's weights hold either all of it, or the adapter pair
`encoder.X.a` and `encoder.X.b`, whose product b @ a is added to the base's tensor. What the model
does not hold comes from the base unchanged. A BERT's graph is built here. Any other encoder brings
a traced graph without weights.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from safetensors import safe_open
from safetensors.numpy import load_file

from esglean.models.card import GRAPH_FILE, WEIGHTS_FILE, Card
from esglean.models.graphs.bert import Bert
from esglean.models.graphs.builder import in_file
from esglean.models.graphs.page import page_model
from esglean.models.graphs.quantising import quantise
from esglean.models.hub import BASE_WEIGHTS_FILE, CONFIG_FILE, TABLE_TENSOR
from esglean.models.merging import merges


class Filling:
    def __init__(self, folder: Path, card: Card, base: Path) -> None:
        self._folder, self._card, self._base = folder, card, base
        own = load_file(folder / WEIGHTS_FILE)
        self._weights = {name: values.astype(np.float32) for name, values in own.items()}
        self._add_base()
        self.table = self._weights.get(TABLE_TENSOR)

    def encoder(self, table_file: str, *, int8: bool) -> bytes:
        """Without the word vectors, which are to be in `table_file`."""
        table = None if self.table is None else in_file(TABLE_TENSOR, self.table, table_file)
        if table and not (self._folder / GRAPH_FILE).exists():
            config = json.loads((self._base / CONFIG_FILE).read_bytes())
            model = Bert(self._weights, config, int8).model(table, merges(self._card.recipe))
        else:
            model = self._filled(table, int8)
        return bytes(model.SerializeToString())

    def page(self) -> bytes:
        return bytes(page_model(self._weights).SerializeToString())

    def _filled(self, table: onnx.TensorProto | None, int8: bool) -> onnx.ModelProto:
        model = onnx.load_model_from_string((self._folder / GRAPH_FILE).read_bytes())
        empty = [item for item in model.graph.input if item.name.startswith("encoder.")]
        tensors = {item.name: self._weights[item.name] for item in empty}
        for item in empty:
            model.graph.input.remove(item)
        if int8:
            quantise(model, tensors)
        for name, values in tensors.items():
            tensor = (
                table
                if table and name == TABLE_TENSOR
                else onnx.numpy_helper.from_array(values, name)
            )
            model.graph.initializer.append(tensor)
        return model

    def _add_base(self) -> None:
        weights = self._weights
        with safe_open(self._base / BASE_WEIGHTS_FILE, framework="numpy") as base:
            for stored in base.keys():  # noqa: SIM118 - the file is not iterable
                if base.get_slice(stored).get_dtype() == "BF16":  # the model has those itself
                    continue
                values = base.get_tensor(stored).astype(np.float32, copy=False)
                for name in names_of(stored):
                    weights.setdefault(name, values)
        for name in [name.removesuffix(".a") for name in weights if name.endswith(".weight.a")]:
            weights[name] = weights[name] + weights.pop(f"{name}.b") @ weights.pop(f"{name}.a")


def names_of(stored: str) -> Iterator[str]:
    """What a tensor of the base's file may be called here. The file may add a prefix: `bert.`."""
    yield f"encoder.{stored}"
    yield re.sub(r"^\w+", "encoder", stored)
