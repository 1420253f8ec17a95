"""A BERT encoder for one unpadded window, with fused attention, in 32-bit floats or 8-bit integers.

It reads `ids`, and with merging also the `words` and `pairs` of models/merging.py. It gives
`tokens`: a vector for each id.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx

from esglean.models.graphs.builder import INTEGERS, RUNTIME_DOMAIN, Graph, Tensors
from esglean.models.graphs.quantising import in_seven_bits
from esglean.models.merging import MINOR, MINOR_LOGIT


class Bert:
    def __init__(self, weights: Tensors, config: Mapping[str, Any], int8: bool) -> None:
        self._add, self._weights, self._int8 = Graph(), weights, int8
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon = float(config.get("layer_norm_eps", 1e-12))

    def model(self, table: onnx.TensorProto, pair_after: int | None) -> onnx.ModelProto:
        """`table` has the word vectors. Without `pair_after`, no tokens are merged."""
        add, weights = self._add, self._weights
        ids = add.input("ids", INTEGERS, 1, None)
        states = self._embedded(add("Gather", add.stored(table), ids), add("Shape", ids, start=1))
        if pair_after is None:
            return add.model({"tokens": self._through(range(self._layers), states)})
        words, pairs = (add.input(name, INTEGERS, None) for name in ("words", "pairs"))
        minor = add("Gather", MINOR_LOGIT * weights[MINOR], ids)
        logits = add("Add", add("MatMul", states, weights["merging.words"]), minor)
        states = self._through(range(pair_after), self._merged(states, logits, words))
        logits = add("MatMul", states, weights["merging.pairs"])
        states = self._through(range(pair_after, self._layers), self._merged(states, logits, pairs))
        return add.model({"tokens": add("Gather", states, add("Gather", pairs, words), axis=1)})

    def _embedded(self, words: str, length: str) -> str:
        places, types = (
            self._weights[f"encoder.embeddings.{name}_embeddings.weight"]
            for name in ("position", "token_type")
        )
        placed = self._add("Slice", places + types[0], [0], length)
        return self._normed("encoder.embeddings.LayerNorm", words, placed)

    def _merged(self, states: str, logits: str, rows: str) -> str:
        """Each row is the mean of its members, weighted by the softmax of their logits."""
        add, zero, one = self._add, np.array(0, np.int64), np.array(1, np.int64)
        every = add("Range", zero, add("Add", add("ReduceMax", rows, keepdims=0), one), one)
        members = add("Equal", add("Unsqueeze", every, [1]), rows)
        shares = add("Softmax", add("Where", members, logits, np.array(-1e4, np.float32)))
        return add("MatMul", shares, states)

    def _through(self, layers: range, states: str) -> str:
        add = self._add
        for layer in (f"encoder.encoder.layer.{number}" for number in layers):
            names = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
            parts = [self._linear(name, states) for name in names]
            mixed = add("MultiHeadAttention", *parts, num_heads=self._heads, domain=RUNTIME_DOMAIN)
            change = self._linear(f"{layer}.attention.output.dense", mixed)
            states = self._normed(f"{layer}.attention.output.LayerNorm", states, change)
            wide = add("Gelu", self._linear(f"{layer}.intermediate.dense", states))
            change = self._linear(f"{layer}.output.dense", wide)
            states = self._normed(f"{layer}.output.LayerNorm", states, change)
        return states

    def _linear(self, name: str, states: str) -> str:
        add, (weight, bias) = self._add, self._pair(name)
        if not self._int8:
            return add("Add", add("MatMul", states, weight.T), bias)
        integers, scales = in_seven_bits(weight)
        return add(
            "DynamicQuantizeMatMul", states, integers.T, scales, "", bias, domain=RUNTIME_DOMAIN
        )

    def _normed(self, name: str, states: str, change: str) -> str:
        # The fused SkipLayerNormalization takes three times as long on a CPU.
        total = self._add("Add", states, change)
        return self._add("LayerNormalization", total, *self._pair(name), epsilon=self._epsilon)

    def _pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
