"""An encoder's matrix products in 8-bit integers, for a model that would otherwise be too slow."""

import numpy as np
import onnx

# Weights and activations get a scale for each block, since a few huge activations would
# otherwise cost all others their precision.
_BLOCK = 128
_INT8_ARITHMETIC = 4  # MatMulNBits' accuracy_level
_DOMAIN = "com.microsoft"


def quantise(model: onnx.ModelProto, tensors: dict[str, np.ndarray]) -> None:
    """In place, for each product with a transposed weight. `tensors` holds the weights by name."""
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
            domain=_DOMAIN,
            K=inputs,
            N=outputs,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )
        node.CopyFrom(product)
        model.graph.node.remove(turn)
    model.opset_import.append(onnx.helper.make_opsetid(_DOMAIN, 1))


def in_blocks(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bytes in which 128 stands for zero, and each block's scale."""
    blocks = weight.reshape(len(weight), -1, _BLOCK)
    scales = (np.abs(blocks).max(axis=2) / 127).clip(1e-12).astype(np.float32)
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales
