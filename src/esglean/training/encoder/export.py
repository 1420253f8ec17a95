"""Writing a trained network for analysis: its weights, and a graph unless that can be built."""

import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from safetensors import safe_open
from safetensors.numpy import save
from torch import Tensor, nn

from esglean.models.card import GRAPH_FILE, WEIGHTS_FILE
from esglean.models.graphs.filling import names_of
from esglean.models.hub import BASE_WEIGHTS_FILE
from esglean.training.encoder.backbone import Backbone, load_base

_ADAPTER_NAMES = {
    ".lora_A.default.weight": ".weight.a",
    ".lora_B.default.weight": ".weight.b",
    ".base_layer.": ".",
}


class _TokenVectors(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, ids: Tensor) -> Tensor:
        return self.encoder(input_ids=ids).last_hidden_state  # type: ignore[no-any-return]


def export_network(
    network: Backbone, window_tokens: int, folder: Path, traced: bool = True
) -> None:
    weights = {
        _shipped_name(name): weight.detach().cpu().numpy().astype(np.float16)
        for name, weight in network.own_weights().items()
    }
    export_encoder(weights, network.base, window_tokens, folder, traced)


def export_encoder(
    weights: dict[str, np.ndarray],
    base: Path,
    window_tokens: int,
    folder: Path,
    traced: bool = True,
) -> None:
    """Where `weights` has nothing for a part of the encoder, the base's own is used."""
    weights = dict(weights)
    plain = _TokenVectors(load_base(base, attn_implementation="eager")).eval()
    parameters = dict(plain.named_parameters())
    in_base = _in_base({name: parameters[name] for name in parameters.keys() - weights}, base)
    # Whatever the base's file lacks has to travel with the model.
    for name in parameters.keys() - weights.keys() - in_base:
        weights[name] = parameters[name].detach().numpy()
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    if not traced:
        return
    model = _trace(plain, window_tokens)
    for tensor in [item for item in model.graph.initializer if item.name in parameters]:
        model.graph.initializer.remove(tensor)
        model.graph.input.append(
            onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, list(tensor.dims))
        )
    (folder / GRAPH_FILE).write_bytes(model.SerializeToString())


def _shipped_name(name: str) -> str:
    for inside, shipped in _ADAPTER_NAMES.items():
        name = name.replace(inside, shipped)
    return name


def _in_base(parameters: dict[str, nn.Parameter], base: Path) -> set[str]:
    """Those that the base's file holds, as they are."""
    found = set()
    with safe_open(base / BASE_WEIGHTS_FILE, framework="pt") as file:
        for stored in file.keys():  # noqa: SIM118 - the file is not iterable
            for name in names_of(stored):
                if name in parameters:
                    values = file.get_tensor(stored)
                    in_numpy = values.dtype != torch.bfloat16
                    if in_numpy and torch.equal(values.float(), parameters[name]):
                        found.add(name)
    return found


def _trace(module: nn.Module, window_tokens: int) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            (torch.arange(5, 13)[None],),
            input_names=["ids"],
            output_names=["tokens"],
            dynamic_shapes=({1: torch.export.Dim("length", min=2, max=window_tokens)},),
            opset_version=20,
            dynamo=True,
            optimize=False,  # it would fold weights into nameless constants
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    # The exporter's notes hold stack traces, with the paths of the machine that trained.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    return model
