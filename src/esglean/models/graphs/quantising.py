"""An encoder's matrix products in 8-bit integers."""

import numpy as np
import onnx

from esglean.models.graphs.builder import RUNTIME_DOMAIN

# Weights and activations get a scale for each block, since a few huge activations would
# otherwise cost all others their precision.
_BLOCK = 128
_INT8_ARITHMETIC = 4  # MatMulNBits' accuracy_level


def in_seven_bits(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Signed bytes, and each row's scale.

    Without VNNI, a processor adds two products in 16 bits, which eight-bit weights would overflow.
    """
    scales = (np.abs(weight).max(axis=1) / 63).clip(1e-12).astype(np.float32)
    return np.rint(weight / scales[:, None]).astype(np.int8), scales


def quantise(model: onnx.ModelProto, tensors: dict[str, np.ndarray]) -> None:
    """In place, a traced graph's products with a transposed weight, which is among `tensors`."""
    turned = {
        node.output[0]: node
        for node in model.graph.node
        if node.op_type == "Transpose" and node.input[0] in tensors
    }
    for node in list(model.graph.node):
        if node.op_type != "MatMul" or node.input[1] not in turned:
            continue
        turn = turned[node.input[1]]
        name = turn.input[0]
        outputs, inputs = tensors[name].shape
        if inputs % _BLOCK:
            continue
        tensors[name], tensors[f"{name}.scales"] = in_blocks(tensors[name])
        product = onnx.helper.make_node(
            "MatMulNBits",
            [node.input[0], name, f"{name}.scales"],
            node.output,
            domain=RUNTIME_DOMAIN,
            K=inputs,
            N=outputs,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )
        node.CopyFrom(product)
        model.graph.node.remove(turn)
    model.opset_import.append(onnx.helper.make_opsetid(RUNTIME_DOMAIN, 1))


def in_blocks(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bytes in which 128 stands for zero, and each block's scale."""
    blocks = weight.reshape(len(weight), -1, _BLOCK)
    scales = (np.abs(blocks).max(axis=2) / 127).clip(1e-12).astype(np.float32)
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales
