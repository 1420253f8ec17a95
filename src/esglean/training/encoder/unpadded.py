"""A BERT or MPNet encoder with adapters, run without padding and wholly in bfloat16.

It gives what the library's own forward pass gives, in less than half the time on a CPU.
"""

from itertools import groupby
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, layer_norm, pad

_HALF = torch.bfloat16
_LENGTH_STEP = 16  # the matrix library compiles a kernel for each shape, so shapes must recur
_ROW_STEP = 64


def is_plain(config: Any) -> bool:
    positions = getattr(config, "position_embedding_type", "absolute")
    known = config.model_type in ("bert", "mpnet") and positions == "absolute"
    return bool(known and config.hidden_act == "gelu")


class _Adapted(torch.autograd.Function):
    """`rows @ (weight + b @ a).T + bias`, with no gradient for the large, frozen `weight`."""

    @staticmethod
    def forward(
        ctx: Any, rows: Tensor, weight: Tensor, bias: Tensor, a: Tensor, b: Tensor
    ) -> Tensor:
        merged = torch.addmm(weight, b, a)
        ctx.save_for_backward(rows, merged, a, b)
        return torch.addmm(bias, rows, merged.T)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        rows, merged, a, b = ctx.saved_tensors
        of_a = (gradient @ b).T.contiguous() @ rows
        of_b = ((rows @ a.T).T.contiguous() @ gradient).T
        of_rows = gradient @ merged if ctx.needs_input_grad[0] else None
        return of_rows, None, gradient.sum(dim=0), of_a, of_b


class Unpadded:
    def __init__(self, encoder: Any) -> None:
        self._encoder = encoder
        self._heads: int = encoder.config.num_attention_heads
        self._halved: dict[nn.Module, Tensor] = {}

    def __call__(self, words: Tensor, attended: Tensor) -> Tensor:
        """Token vectors as [windows, tokens, width], from word vectors of that shape."""
        embedded = self._encoder.embeddings(inputs_embeds=words)
        return self.through_layers(embedded, attended)

    def through_layers(self, states: Tensor, attended: Tensor) -> Tensor:
        embedded = states.flatten(0, 1)
        places, real, masks = self._layout(attended)
        rows = pad(embedded[places].to(_HALF), (0, 0, 0, -len(places) % _ROW_STEP))
        for layer in self._encoder.encoder.layer:
            rows = self._layer(layer, rows, masks)
        vectors = rows[: len(places)][real].float()
        return torch.zeros_like(embedded).index_copy(0, places[real], vectors).view(states.shape)

    def _layout(self, attended: Tensor) -> tuple[Tensor, Tensor, list[Tensor]]:
        """Each row's place among the tokens, whether it is one, and a mask for each length."""
        lengths, longest = attended.sum(dim=1), attended.shape[1]
        rounded = (lengths + -lengths % _LENGTH_STEP).tolist()
        order = sorted(range(len(rounded)), key=rounded.__getitem__)
        places, real, masks = [], [], []
        for length, members in groupby(order, key=rounded.__getitem__):
            windows, columns = torch.tensor(list(members))[:, None], torch.arange(length)
            places.append((windows * longest + columns.clamp(max=longest - 1)).flatten())
            real.append((inside := columns < lengths[windows]).flatten())
            mask = torch.where(inside, 0.0, -1e4)[:, None, None, :]
            if self._encoder.config.model_type == "mpnet":
                mask = mask + self._encoder.encoder.compute_position_bias(columns[None])
            masks.append(mask.to(_HALF))
        return torch.cat(places), torch.cat(real), masks

    def _layer(self, layer: Any, rows: Tensor, masks: list[Tensor]) -> Tensor:
        if hasattr(layer.attention, "attn"):
            own, norm = layer.attention.attn, layer.attention.LayerNorm
            inputs, output = (own.q, own.k, own.v), own.o
        else:
            own, norm = layer.attention.self, layer.attention.output.LayerNorm
            inputs, output = (own.query, own.key, own.value), layer.attention.output.dense
        sizes = [len(mask) * mask.shape[-1] for mask in masks]
        sizes.append(spare := len(rows) - sum(sizes))
        queries, keys, values = (self._linear(one, rows).split(sizes) for one in inputs)
        groups = zip(queries, keys, values, masks, strict=False)
        mixed = [self._attend(*group, own.dropout) for group in groups]
        joined = torch.cat([*mixed, rows.new_zeros(spare, rows.shape[1])])
        rows = self._added(rows, self._linear(output, joined), norm, layer.output.dropout)
        wide = gelu(self._linear(layer.intermediate.dense, rows))
        narrow = self._linear(layer.output.dense, wide)
        return self._added(rows, narrow, layer.output.LayerNorm, layer.output.dropout)

    def _attend(
        self, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, drop: nn.Dropout
    ) -> Tensor:
        shape = len(mask), mask.shape[-1], self._heads, queries.shape[1] // self._heads
        queries, keys, values = (
            one.view(shape).transpose(1, 2).contiguous()
            for one in (queries * shape[-1] ** -0.5, keys, values)
        )
        shares = (queries @ keys.transpose(2, 3)).add_(mask).softmax(dim=-1)
        return (
            (dropout(shares, drop.p, drop.training) @ values)
            .transpose(1, 2)
            .flatten(2)
            .flatten(0, 1)
        )

    def _linear(self, module: Any, rows: Tensor) -> Tensor:
        if module not in self._halved:
            self._halved[module] = module.weight.detach().to(_HALF)
        weight, bias = self._halved[module], module.bias.to(_HALF)
        if not hasattr(module, "lora_A"):
            return torch.addmm(bias, rows, weight.T)
        a, b = (part.default.weight.to(_HALF) for part in (module.lora_A, module.lora_B))
        adapted: Tensor = _Adapted.apply(rows, weight, bias, a, b)  # type: ignore[no-untyped-call]
        return adapted

    @staticmethod
    def _added(rows: Tensor, change: Tensor, norm: nn.LayerNorm, drop: nn.Dropout) -> Tensor:
        total = rows + dropout(change, drop.p, drop.training)
        return layer_norm(total, norm.normalized_shape, norm.weight, norm.bias, norm.eps)
