"""The news network: an encoder, the mean of its tokens, and a linear head."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from esglean.models.news import SINGLE, probabilities
from esglean.progress import Progress, silent
from esglean.training.encoder.backbone import Backbone
from esglean.training.encoder.news.frozen import Ids, only_layers, open_store
from esglean.training.news.items import OUTPUTS
from esglean.training.news.settings import News

_EVERY_LAYER = 10**6
_TEXTS_AT_ONCE = 16
_TEXTS_A_FILE = 512


class NewsNetwork(Backbone):
    def __init__(self, base: Path, settings: News, stores: Path) -> None:
        """`stores` is the base's own folder for the states of its frozen layers."""
        self.is_frozen = not (settings.epochs or settings.pretraining_epochs)
        frozen = replace(settings, adapter_rank=0, frozen_layers=_EVERY_LAYER)
        super().__init__(base, frozen if self.is_frozen else settings)
        self.settings = settings
        depth: int = self.encoder.config.num_hidden_layers
        self._lower = depth if self.is_frozen else min(settings.frozen_layers, depth)
        kept = "means" if self.is_frozen else f"layer-{self._lower}"
        self._store = open_store(stores / (f"{kept}-bfloat16" if self.in_bfloat16 else kept))
        self.centre = nn.Parameter(torch.zeros(self.width))
        self.head = nn.Linear(self.width, len(OUTPUTS))
        self.to(self.device)

    def windows(self, texts: Sequence[str], progress: Progress = silent) -> list[Ids]:
        """Each text's opening, ready for `means`."""
        windows = [self.opening(text) for text in texts]
        missing = {tuple(ids) for ids in windows if self._lower and ids not in self._store}
        ordered = sorted(missing, key=lambda ids: (len(ids), ids))
        for start in range(0, len(ordered), _TEXTS_A_FILE):
            some = ordered[start : start + _TEXTS_A_FILE]
            self._store.add(some, list(self._frozen_states(some)))
            progress("Encoding", start + len(some), len(ordered))
        return windows

    def opening(self, text: str) -> Ids:
        return self.packer.join(self.packer.tokenise([text]), self.settings.window_tokens)[0]

    def means(self, windows: Sequence[Ids]) -> Tensor:
        if self.is_frozen:
            return torch.stack([self._store[ids] for ids in windows]).to(self.device)
        ids, attended = self.padded(windows)
        if self._lower:
            states = pad_sequence([self._store[one] for one in windows], batch_first=True)
            with only_layers(self.encoder, slice(self._lower, None)):
                tokens = self.encoded(inputs_embeds=states.to(self.device), attention_mask=attended)
        else:
            tokens = self.token_vectors(ids, attended)
        return (tokens * attended[..., None]).sum(dim=1) / attended.sum(dim=1, keepdim=True)

    def forward(self, windows: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        """Vectors of length one, and logits."""
        return self._headed(self.means(windows))

    def settled_means(self, windows: Sequence[Ids]) -> np.ndarray:
        """Without dropout or gradients."""
        self.eval()
        means = np.zeros((len(windows), self.width), dtype=np.float32)
        order = np.argsort([len(ids) for ids in windows], kind="stable")
        with torch.no_grad():
            for start in range(0, len(order), _TEXTS_AT_ONCE):
                some = order[start : start + _TEXTS_AT_ONCE]
                means[some] = self.means([windows[place] for place in some]).cpu().numpy()
        return means

    def read(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Vectors of length one, and probabilities."""
        means = torch.from_numpy(self.settled_means(self.windows(texts))).to(self.device)
        with torch.no_grad():
            vectors, logits = (one.cpu().numpy() for one in self._headed(means))
        return vectors, probabilities(logits, self.settings.head == SINGLE)

    def _headed(self, means: Tensor) -> tuple[Tensor, Tensor]:
        vectors = normalize(means - self.centre, dim=1)
        return vectors, self.head(self.dropout(vectors) * self.width**0.5)

    def padded(self, windows: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        """Token ids, and which of them are real."""
        rows = [torch.tensor(ids) for ids in windows]
        ids = pad_sequence(rows, True, self.encoder.config.pad_token_id or 0)
        attended = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        return ids.to(self.device), attended.to(self.device)

    def _frozen_states(self, windows: Sequence[Ids]) -> Iterator[Tensor]:
        self.eval()
        for start in range(0, len(windows), _TEXTS_AT_ONCE):
            some = windows[start : start + _TEXTS_AT_ONCE]
            ids, attended = self.padded(some)
            with torch.no_grad(), only_layers(self.encoder, slice(self._lower)):
                states = self.encoded(input_ids=ids, attention_mask=attended)
            for one, window in zip(states, some, strict=True):
                yield one[: len(window)].mean(dim=0) if self.is_frozen else one[: len(window)]
