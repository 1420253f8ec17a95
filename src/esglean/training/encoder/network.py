"""The network: an encoder over windows, a GRU over the page's units, and linear heads."""

from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from transformers import AutoConfig, AutoModel

from esglean.models.spans import TAG_COUNT
from esglean.taxonomy import GOALS, KINDS, TOPICS
from esglean.training.encoder.batches import Batch
from esglean.training.recipe import Encoder

HEAD_SIZES = {
    "topics": len(TOPICS),
    "relevant": 1,
    "kinds": len(KINDS),
    "tags": TAG_COUNT,
    "goals": len(GOALS),
}
_DROPOUT_SETTINGS = (
    "hidden_dropout_prob",
    "attention_probs_dropout_prob",
    "dropout",
    "attention_dropout",
)


def load_base(folder: Path, dropout: float = 0.0, **options: Any) -> nn.Module:
    config = AutoConfig.from_pretrained(folder)
    config.update({key: dropout for key in _DROPOUT_SETTINGS if hasattr(config, key)})
    encoder = AutoModel.from_pretrained(folder, config=config, dtype=torch.float32, **options)
    if hasattr(encoder, "pooler"):
        encoder.pooler = None  # units are pooled from their own tokens
    return encoder  # type: ignore[no-any-return]


class Network(nn.Module):
    def __init__(self, folder: Path, settings: Encoder) -> None:
        super().__init__()
        self.encoder = load_base(folder, settings.dropout)
        width: int = self.encoder.config.hidden_size  # type: ignore[union-attr, assignment]
        if settings.adapter_rank:
            _add_adapters(self.encoder, settings.adapter_rank)
        self.token_dropout = settings.token_dropout
        self.dropout = nn.Dropout(settings.dropout)
        self.context = None
        if settings.context_size:
            self.context = nn.GRU(
                width, settings.context_size, batch_first=True, bidirectional=True
            )
        width += 2 * settings.context_size
        heads = {name: nn.Linear(width, size) for name, size in HEAD_SIZES.items()}
        for rare in ("topics", "goals"):
            nn.init.constant_(heads[rare].bias, -4.0)  # start near the labels' base rate
        self.heads = nn.ModuleDict(heads)
        self.transitions = nn.Parameter(torch.zeros(TAG_COUNT, TAG_COUNT))

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """Logits for each head, as [pages, units, labels]."""
        vectors = self.dropout(self._unit_vectors(batch))
        if self.context is not None:
            packed = pack_padded_sequence(
                vectors, torch.tensor(batch.lengths), batch_first=True, enforce_sorted=False
            )
            context, _ = pad_packed_sequence(self.context(packed)[0], batch_first=True)
            vectors = torch.cat([vectors, self.dropout(context)], dim=-1)
        return {name: head(vectors) for name, head in self.heads.items()}

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def _unit_vectors(self, batch: Batch) -> Tensor:
        words = self.encoder.get_input_embeddings()(batch.ids)  # type: ignore[operator]
        if self.training and self.token_dropout:
            words = words * (torch.rand_like(words[..., :1]) >= self.token_dropout)
        device = batch.ids.device
        # bfloat16 is slower than float32 on CPUs that have to emulate it.
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            output = self.encoder(inputs_embeds=words, attention_mask=batch.attended)
        tokens = output.last_hidden_state.float().flatten(0, 1)
        # A matrix product, because scattered sums are not repeatable on a GPU.
        places = torch.arange(batch.present.numel(), device=device)
        owned = (batch.owners.flatten() == places[:, None]).float()
        means: Tensor = owned @ tokens / owned.sum(dim=1, keepdim=True).clamp(min=1)
        return means.view(*batch.present.shape, -1)


def _add_adapters(encoder: nn.Module, rank: int) -> None:
    layers = [name for name, module in encoder.named_modules() if isinstance(module, nn.Linear)]
    # Alpha equals the rank, so an adapter adds exactly B @ A to its layer's weights.
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=layers), encoder)
    for weight in encoder.parameters():
        if weight.dim() == 1:  # biases and norms cost almost nothing to ship
            weight.requires_grad = True
