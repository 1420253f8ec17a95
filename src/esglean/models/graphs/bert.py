"""A BERT encoder for one unpadded window, with fused attention, in 32-bit floats or 8-bit integers.

It reads `ids`, and with merging also the `rows` of models/merging.py. It gives
`tokens`: a vector for each id.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx

from esglean.models.graphs.builder import INTEGERS, RUNTIME_DOMAIN, Graph, Tensors
from esglean.models.graphs.quantising import in_seven_bits
from esglean.models.merging import MINOR, MINOR_LOGIT

_LEAST_PEAK = 1.0  # a smaller divisor would blow up the negative side of GELU


class Bert:
    def __init__(self, weights: Tensors, config: Mapping[str, Any], int8: bool) -> None:
        self._add, self._weights, self._int8 = Graph(), weights, int8
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon = float(config.get("layer_norm_eps", 1e-12))

    def model(self, table: onnx.TensorProto, merges: bool) -> onnx.ModelProto:
        """`table` has the word vectors."""
        add = self._add
        ids = add.input("ids", INTEGERS, 1, None)
        states = self._embedded(add("Gather", add.stored(table), ids), add("Shape", ids, start=1))
        if not merges:
            return add.model({"tokens": self._through_layers(states)})
        rows = add.input("rows", INTEGERS, None)
        states = self._through_layers(self._merged(states, ids, rows))
        return add.model({"tokens": add("Gather", states, rows, axis=1)})

    def _embedded(self, words: str, length: str) -> str:
        places, types = (
            self._weights[f"encoder.embeddings.{name}_embeddings.weight"]
            for name in ("position", "token_type")
        )
        placed = self._add("Slice", places + types[0], [0], length)
        return self._normed("encoder.embeddings.LayerNorm", words, placed)

    def _merged(self, states: str, ids: str, rows: str) -> str:
        """Each row is the mean of its members, weighted by the softmax of their logits."""
        add, zero, one = self._add, np.array(0, np.int64), np.array(1, np.int64)
        minor = add("Gather", MINOR_LOGIT * self._weights[MINOR], ids)
        logits = add("Add", add("MatMul", states, self._weights["merging.weight"]), minor)
        every = add("Range", zero, add("Add", add("ReduceMax", rows, keepdims=0), one), one)
        members = add("Equal", add("Unsqueeze", every, [1]), rows)
        shares = add("Softmax", add("Where", members, logits, np.array(-1e4, np.float32)))
        return add("MatMul", shares, states)

    def _through_layers(self, states: str) -> str:
        for layer in (f"encoder.encoder.layer.{number}" for number in range(self._layers)):
            change = self._attention(f"{layer}.attention", states)
            states = self._normed(f"{layer}.attention.output.LayerNorm", states, change)
            change = self._feed_forward(layer, states)
            states = self._normed(f"{layer}.output.LayerNorm", states, change)
        return states

    def _attention(self, name: str, states: str) -> str:
        parts = ("query", "key", "value")
        inputs = [self._linear(states, *self._pair(f"{name}.self.{part}")) for part in parts]
        mixed = self._add(
            "MultiHeadAttention", *inputs, num_heads=self._heads, domain=RUNTIME_DOMAIN
        )
        return self._linear(mixed, *self._pair(f"{name}.output.dense"))

    def _feed_forward(self, layer: str, states: str) -> str:
        add = self._add
        up, up_bias = self._pair(f"{layer}.intermediate.dense")
        down, down_bias = self._pair(f"{layer}.output.dense")
        if not self._int8:
            return self._linear(add("Gelu", self._linear(states, up, up_bias)), down, down_bias)
        # A window's integers share one scale, so a few huge values would cost all others their
        # precision. Those of the input lie in the columns that the norm stretches, and those of the
        # wide layer in a few rows. Both are divided out, and multiplied back after the product.
        gains = np.abs(self._pair(f"{layer}.attention.output.LayerNorm")[0]).clip(1e-6)
        stretch = (gains / np.median(gains)).clip(1)
        wide = add("Gelu", self._linear(add("Mul", states, 1 / stretch), up * stretch, up_bias))
        peaks = add("Max", add("ReduceMax", wide, [-1]), np.array(_LEAST_PEAK, np.float32))
        narrow = self._linear(add("Mul", wide, add("Reciprocal", peaks)), down, 0 * down_bias)
        return add("Add", add("Mul", narrow, peaks), down_bias)

    def _linear(self, states: str, weight: np.ndarray, bias: np.ndarray) -> str:
        add = self._add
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
