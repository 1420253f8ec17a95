"""The network: an encoder over windows, a GRU over the page's units, and the heads."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from esglean.errors import ModelError
from esglean.models.cues import CUE_COUNT
from esglean.models.merging import merges
from esglean.models.pooling import PARTS, POOLINGS
from esglean.models.spans import TAG_COUNT
from esglean.taxonomy import KINDS, SDGS, TOPICS
from esglean.training.encoder.backbone import Backbone, is_plain_bert
from esglean.training.encoder.batches import Batch
from esglean.training.encoder.merging import Merging
from esglean.training.settings import Encoder

HEAD_SIZES = {
    "topics": len(TOPICS),
    "relevant": 1,
    "kinds": len(KINDS),
    "tags": TAG_COUNT,
    "goals": len(SDGS),
}
_DESCRIPTION_LOGIT = 8.0  # what a topic's own description adds to its logit at the start
_LINK_DROPOUT = 0.2  # without it, a few thousand initiatives are soon learnt by heart


class Links(nn.Module):
    """As in models/graphs/page.py."""

    def __init__(self, width: int, context_width: int, size: int) -> None:
        super().__init__()
        self.form = nn.Linear(3 * width + CUE_COUNT, size)
        self.subject = nn.Linear(width, size)
        self.hidden = nn.Linear(4 * size + context_width + CUE_COUNT, size)
        self.tags, self.kinds = nn.Linear(size, TAG_COUNT), nn.Linear(size, len(KINDS))
        for weight in (*self.tags.parameters(), *self.kinds.parameters()):
            nn.init.zeros_(weight)  # so that a network of an earlier stage starts unchanged
        self.dropout = nn.Dropout(_LINK_DROPOUT)

    def forward(self, vectors: Tensor, ends: Tensor, cues: Tensor) -> dict[str, Tensor]:
        means, context = vectors.tensor_split([self.subject.in_features], dim=-1)
        form = self.form(self.dropout(torch.cat([means, ends, cues], dim=-1)))
        subject = self.subject(means)
        last_form, last_subject = (pad(one, (0, 0, 1, 0))[:, :-1] for one in (form, subject))
        compared = subject * last_subject, (subject - last_subject).abs()
        joined = torch.cat([form, last_form, *compared, self.dropout(context), cues], dim=-1)
        hidden = self.dropout(self.hidden(joined).relu())
        return {"tags": self.tags(hidden), "kinds": self.kinds(hidden)}


class Network(Backbone):
    def __init__(self, base: Path, settings: Encoder) -> None:
        super().__init__(base, settings)
        width, self.token_dropout = self.width, settings.token_dropout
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
        self.links = None
        if settings.link_size:
            self.links = Links(self.width, 2 * settings.context_size, settings.link_size)
        self._summary = POOLINGS.get(settings.pooling)
        if self._summary:
            self.pooling = nn.Linear(PARTS * self.width, self.width, bias=False)
            nn.init.zeros_(self.pooling.weight)  # the mean alone, until the summary proves useful
        self.merging = None
        if merges(vars(settings)):
            if not is_plain_bert(self.encoder.config):
                raise ModelError(
                    f"{settings.base} is no BERT. Take out `merge_tokens` and `skim_below`."
                )
            self.merging = Merging(self.width, self.encoder.config.vocab_size)
        self.to(self.device)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """Logits for each head, and "vectors", as [pages, units, labels]."""
        tokens = self._tokens(batch).flatten(0, 1)
        vectors = self._unit_vectors(tokens, batch)
        if self._summary:
            vectors = vectors + self.pooling(self._summaries(tokens, batch))
        vectors = self.dropout(vectors)
        if self.context is not None:
            packed = pack_padded_sequence(
                vectors, torch.tensor(batch.lengths), batch_first=True, enforce_sorted=False
            )
            context, _ = pad_packed_sequence(self.context(packed)[0], batch_first=True)
            vectors = torch.cat([vectors, self.dropout(context)], dim=-1)
        logits = {name: head(vectors) for name, head in self.heads.items()}
        if self.links is not None:
            more = self.links(vectors, tokens[batch.ends].flatten(2), batch.cues)
            logits |= {name: logits[name] + more[name] for name in more}
        return logits | {"vectors": vectors}

    def _tokens(self, batch: Batch) -> Tensor:
        """With merging, as in models/graphs/bert.py, a token gets its row's vector."""
        if self.merging is None or batch.rows is None:
            return self.token_vectors(batch.ids, batch.attended, self.token_dropout)
        words = self.word_vectors(batch.ids, self.token_dropout)
        embedded = self.encoder.embeddings(inputs_embeds=words)
        states = self.through_layers(*self.merging(embedded, batch.ids, batch.rows))
        return states.take_along_dim(batch.rows.clamp(min=0)[..., None], dim=1)

    @torch.no_grad()
    def describe_topics(self, but: Collection[str] = ()) -> None:
        """Start each topic's head from its description, so that a rare one needs fewer labels."""
        self.eval()
        texts = [f"{topic.name}. {topic.description}" for topic in TOPICS.values()]
        means = []
        for tokens in self.packer.tokenise(texts):
            ids = torch.tensor([self.packer.pack([tokens], 128)[0].ids], device=self.device)
            means.append(
                self.token_vectors(ids, torch.ones_like(ids, dtype=torch.bool)).mean(dim=1)
            )
        vectors = torch.cat(means)
        own = vectors - vectors.mean(dim=0)
        weight = self.heads["topics"].get_parameter("weight")
        weight[:, : self.width] = _DESCRIPTION_LOGIT * own / own.square().sum(dim=1, keepdim=True)
        weight[[topic in but for topic in TOPICS]] = 0

    def keep_topics(self, topics: Collection[str]) -> None:
        """Once trained, drop the outputs that no labels taught."""
        head, rows = self.heads["topics"], [topic in topics for topic in TOPICS]
        for name in ("weight", "bias"):
            setattr(head, name, nn.Parameter(head.get_parameter(name).detach()[rows]))

    def _summaries(self, tokens: Tensor, batch: Batch) -> Tensor:
        """By the function that analysis runs, so no gradient passes through."""
        assert self._summary
        vectors, owners = tokens.detach().cpu().numpy(), batch.owners.flatten().cpu().numpy()
        summaries = np.zeros((batch.present.numel(), PARTS * self.width), dtype=np.float32)
        for owner in np.unique(owners[owners >= 0]):
            summaries[owner] = self._summary(vectors[owners == owner])
        return torch.from_numpy(summaries).to(self.device).view(*batch.present.shape, -1)

    def _unit_vectors(self, tokens: Tensor, batch: Batch) -> Tensor:
        if self.device.type == "cpu":
            owners, size = batch.owners.flatten() + 1, batch.present.numel() + 1
            sums = tokens.new_zeros(size, self.width).index_add(0, owners, tokens)
            counts = owners.bincount(minlength=size).clamp(min=1)
            return (sums / counts[:, None])[1:].view(*batch.present.shape, -1)
        # A matrix product, because scattered sums are not repeatable on a GPU.
        places = torch.arange(batch.present.numel(), device=self.device)
        owned = (batch.owners.flatten() == places[:, None]).float()
        means: Tensor = owned @ tokens / owned.sum(dim=1, keepdim=True).clamp(min=1)
        return means.view(*batch.present.shape, -1)
