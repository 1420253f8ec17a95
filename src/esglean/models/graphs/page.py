"""What follows the encoder: a GRU over a page's units, the heads, and the link layer.

It reads each unit's `means`. The link layer also reads `cues`, and in `ends` the vectors of the
unit's first token and of its separator. It gives each head's logits, and `vectors`.
"""

from functools import partial

import numpy as np
import onnx

from esglean.models.graphs.builder import FLOATS, Graph, Tensors


def page_model(weights: Tensors) -> onnx.ModelProto:
    add = Graph()
    means = add.input("means", FLOATS, None, None)
    context = [_context(add, weights, means)] if "context.weight_ih_l0" in weights else []
    vectors = add("Concat", means, *context, axis=1)
    names = sorted({key.split(".")[1] for key in weights if key.startswith("heads.")})
    logits = {name: _linear(add, weights, f"heads.{name}", vectors) for name in names}
    if "links.hidden.weight" in weights:
        hidden = _links(add, weights, means, context)
        for name in ("tags", "kinds"):
            logits[name] = add("Add", logits[name], _linear(add, weights, f"links.{name}", hidden))
    return add.model(logits | {"vectors": vectors})


def _context(add: Graph, weights: Tensors, means: str) -> str:
    """What the GRU carries to each unit from both sides."""

    def both_ways(part: str) -> np.ndarray:
        stacked = np.stack([weights[f"context.{part}_{way}"] for way in ("l0", "l0_reverse")])
        reset, update, new = np.split(stacked, 3, axis=1)  # PyTorch's order of the gates
        return np.concatenate([update, reset, new], axis=1)

    states = add(
        "GRU",
        add("Unsqueeze", means, [1]),
        both_ways("weight_ih"),
        both_ways("weight_hh"),
        np.hstack([both_ways("bias_ih"), both_ways("bias_hh")]),
        direction="bidirectional",
        hidden_size=weights["context.weight_hh_l0"].shape[1],
        linear_before_reset=1,
    )
    return add("Flatten", states)


def _links(add: Graph, weights: Tensors, means: str, context: list[str]) -> str:
    """Each unit compared with the one before."""
    layer = partial(_linear, add, weights)
    ends, cues = (add.input(name, FLOATS, None, None) for name in ("ends", "cues"))
    form, subject = layer("links.form", means, ends, cues), layer("links.subject", means)
    last_form, last_subject = (
        add("Slice", add("Pad", one, [1, 0, 0, 0]), [0], [-1]) for one in (form, subject)
    )
    compared = add("Mul", subject, last_subject), add("Abs", add("Sub", subject, last_subject))
    return add("Relu", layer("links.hidden", form, last_form, *compared, *context, cues))


def _linear(add: Graph, weights: Tensors, name: str, *inputs: str) -> str:
    joined = add("Concat", *inputs, axis=1) if inputs[1:] else inputs[0]
    return add("Gemm", joined, weights[f"{name}.weight"], weights[f"{name}.bias"], transB=1)
