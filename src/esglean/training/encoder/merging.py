"""The weights of models/merging.py, and its merging of rows for batches in PyTorch."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from esglean.models.merging import MINOR_LOGIT, Merger, token_values
from esglean.models.windows import Packer
from esglean.training.encoder.examples import Example

_MAJOR = re.compile(r"[^\W\d_]|^(19|20)\d\d$")  # a year tells a deed from a plan
_INVERSE_PENALTY = 3.0


class Merging(nn.Module):
    minor: Tensor
    relevance: Tensor
    relevance_bias: Tensor

    def __init__(self, width: int, vocabulary_size: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(width))  # what share a vector gets in its row
        for name, size in ("minor", vocabulary_size), ("relevance", vocabulary_size):
            self.register_buffer(name, torch.zeros(size))
        self.register_buffer("relevance_bias", torch.zeros(1))

    def merger(self) -> Merger:
        return Merger({name: one.cpu().numpy() for name, one in self.named_buffers("merging")})

    def forward(self, states: Tensor, ids: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The merged vectors, and which of them are not padding. `rows` is -1 on padding."""
        logits = states @ self.weight + MINOR_LOGIT * self.minor[ids]
        every = torch.arange(int(rows.max()) + 1, device=rows.device)
        members = rows[:, None, :] == every[:, None]
        shares = torch.where(members, logits[:, None, :], -1e4).softmax(dim=-1)
        return shares @ states, members.any(dim=-1)

    def find_minor(self, packer: Packer, words: Collection[str]) -> None:
        """Marks, numbers, and the given `words`."""
        minor = [
            token
            for text, token in packer.vocabulary().items()
            if text.lower() in words or not _MAJOR.search(text)
        ]
        self.minor[minor] = 1

    def fit_relevance(self, pages: Sequence[Example]) -> None:
        """A logistic regression from a unit's tokens to whether it has any topic."""
        units = [unit for page in pages for unit in page.tokens]
        known, relevant = (
            np.concatenate([page.targets[name][:, 0] for page in pages]) > 0.5
            for name in ("known", "relevant")
        )
        if len(set(relevant[known])) < 2:
            self.relevance_bias[:] = 100  # with nothing to learn from, nothing is skimmed
            return
        owners, tokens, values = token_values(units)
        features = csr_matrix((values, (owners, tokens)), shape=(len(units), len(self.relevance)))
        fitted = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", random_state=0)
        fitted.fit(features[known], relevant[known])
        self.relevance[:] = torch.from_numpy(fitted.coef_[0])
        self.relevance_bias[:] = fitted.intercept_[0]
