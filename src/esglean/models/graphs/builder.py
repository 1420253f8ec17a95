"""Writing an ONNX graph as a series of calls."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx

Tensors = Mapping[str, np.ndarray]
Value = str | np.ndarray | list[int]  # a name in the graph, or a constant

RUNTIME_DOMAIN = "com.microsoft"  # ONNX Runtime's own, fused operators
FLOATS, INTEGERS = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64

_OPSET, _IR_VERSION = 20, 9  # the oldest ONNX Runtime that we accept reads these


class Graph:
    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="esglean")

    def input(self, name: str, kind: int, *shape: int | None) -> str:
        self._graph.input.append(onnx.helper.make_tensor_value_info(name, kind, shape))
        return name

    def stored(self, tensor: onnx.TensorProto) -> str:
        self._graph.initializer.append(tensor)
        return str(tensor.name)

    def __call__(self, operator: str, *inputs: Value, **attributes: Any) -> str:
        """Add a node, and name its first output."""
        name = f"{operator}.{len(self._graph.node)}"
        named = list(map(self._named, inputs))
        self._graph.node.append(onnx.helper.make_node(operator, named, [name], **attributes))
        return name

    def model(self, outputs: Mapping[str, str]) -> onnx.ModelProto:
        for name, value in outputs.items():
            self._graph.node.append(onnx.helper.make_node("Identity", [value], [name]))
            self._graph.output.append(onnx.helper.make_tensor_value_info(name, FLOATS, None))
        opsets = [onnx.helper.make_opsetid("", _OPSET), onnx.helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return onnx.helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION)

    def _named(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        array = np.array(value, dtype=np.int64) if isinstance(value, list) else value
        name = f"constant.{len(self._graph.initializer)}"
        return self.stored(onnx.numpy_helper.from_array(array, name))


def in_file(name: str, values: np.ndarray, file: str) -> onnx.TensorProto:
    """A tensor that lies beside the graph. It is mapped, so only what is used takes memory."""
    tensor = onnx.TensorProto(name=name, data_type=FLOATS, dims=values.shape)
    tensor.data_location = onnx.TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value=file)
    return tensor
