"""What every network starts from: a published encoder, tuned whole or through adapters."""

import re
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from esglean.errors import ModelError
from esglean.models.hub import TOKENIZER_FILE
from esglean.models.windows import Packer
from esglean.training.encoder.unpadded import Unpadded, is_plain
from esglean.training.settings import Tuning

_DROPOUT_SETTINGS = (
    "hidden_dropout_prob",
    "attention_probs_dropout_prob",
    "dropout",
    "attention_dropout",
)


def load_base(folder: Path, dropout: float = 0.0, **options: Any) -> Any:
    config = AutoConfig.from_pretrained(folder)
    config.update({key: dropout for key in _DROPOUT_SETTINGS if hasattr(config, key)})
    encoder = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32, **options)
    if hasattr(encoder, "pooler"):
        encoder.pooler = None  # no head reads it
    return encoder


class Backbone(nn.Module):
    def __init__(self, base: Path, settings: Tuning) -> None:
        super().__init__()
        self.base, self.packer = base, Packer(base / TOKENIZER_FILE)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        halved_on_cpu = self.device.type == "cpu" and settings.bfloat16 and _cpu_has_bfloat16()
        self.in_bfloat16 = halved_on_cpu or self.device.type == "cuda"
        # In bfloat16 on a CPU, the fused attention takes twice as long as the plain one.
        options = {"attn_implementation": "eager"} if halved_on_cpu else {}
        self.encoder: Any = load_base(base, settings.dropout, **options)
        self.width: int = self.encoder.config.hidden_size
        # RoBERTa's positions start after its padding token's id.
        first = getattr(self.encoder.embeddings, "padding_idx", -1) + 1
        if settings.window_tokens > (most := self.encoder.config.max_position_embeddings - first):
            raise ModelError(
                f"{settings.base} reads at most {most} tokens. Set `window_tokens` to that or less."
            )
        if settings.adapter_rank:
            _add_adapters(self.encoder, settings)
        for name, weight in self.encoder.named_parameters():
            if settings.frozen_layers and _depth(name) < settings.frozen_layers:
                weight.requires_grad = False
        quick = halved_on_cpu and settings.adapter_rank and is_plain(self.encoder.config)
        self.unpadded = Unpadded(self.encoder) if quick else None
        self.dropout = nn.Dropout(settings.dropout)

    def token_vectors(self, ids: Tensor, attended: Tensor, token_dropout: float = 0.0) -> Tensor:
        words = self.word_vectors(ids, token_dropout)
        if self.unpadded:
            return self.unpadded(words, attended)
        return self.encoded(inputs_embeds=words, attention_mask=attended)

    def word_vectors(self, ids: Tensor, token_dropout: float) -> Tensor:
        words: Tensor = self.encoder.get_input_embeddings()(ids)
        if self.training and token_dropout:
            words = words * (torch.rand_like(words[..., :1]) >= token_dropout)
        return words

    def through_layers(self, states: Tensor, attended: Tensor) -> Tensor:
        """Of a BERT, for vectors that are embedded already."""
        if self.unpadded:
            return self.unpadded.through_layers(states, attended)
        mask = torch.where(attended, 0.0, -1e4)[:, None, None, :]
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.in_bfloat16):
            for layer in self.encoder.encoder.layer:
                states = layer(states, mask)
        return states.float()

    def encoded(self, **inputs: Tensor) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.in_bfloat16):
            states: Tensor = self.encoder(**inputs).last_hidden_state
        return states.float()

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def own_weights(self) -> dict[str, Tensor]:
        """Those, and the ones that are fitted before training."""
        buffers = self.named_buffers()
        fitted = {name: one for name, one in buffers if not name.startswith("encoder.")}
        return self.trained_weights() | fitted


def is_plain_bert(config: Any) -> bool:
    return bool(config.model_type == "bert" and is_plain(config))


def _cpu_has_bfloat16() -> bool:
    """Where it is emulated, it is slower than float32."""
    abilities = torch.cpu.get_capabilities()
    return any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


def _depth(name: str) -> int:
    """The layer that a part of the encoder is in. Embeddings count as the first."""
    found = re.search(r"\.(\d+)\.", name)
    return int(found[1]) if found else 0


def _add_adapters(encoder: nn.Module, settings: Tuning) -> None:
    rank = settings.adapter_rank
    layers = [
        name
        for name, module in encoder.named_modules()
        if isinstance(module, nn.Linear) and _depth(name) >= settings.frozen_layers
    ]
    if not layers:
        raise ModelError(f"`frozen_layers` leaves no layer of {settings.base} to train. Lower it.")
    # Alpha equals the rank, so an adapter adds exactly B @ A to its layer's weights.
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=layers), encoder)
    for name in layers:  # autocast would only cast it back
        encoder.get_submodule(name).cast_input_dtype_enabled = False  # type: ignore[assignment]
    for weight in encoder.parameters():
        if weight.dim() == 1:  # biases and norms cost almost nothing to ship
            weight.requires_grad = True
