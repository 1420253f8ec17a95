"""What an encoder's frozen layers make of each text: worked out once, and kept on disk.

With all but the top layers frozen, an epoch then costs only those.
"""

import hashlib
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from esglean.storage import replacing
from esglean.training.checkpoints import loading

Ids = Sequence[int]


class StateStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._states: dict[str, Tensor] = {}
        for file in sorted(folder.glob("[!.]*.safetensors")):
            with loading(file):
                self._states |= load_file(file)

    def __contains__(self, ids: Ids) -> bool:
        return _key(ids) in self._states

    def __getitem__(self, ids: Ids) -> Tensor:
        return self._states[_key(ids)].float()

    def add(self, windows: Sequence[Ids], states: Sequence[Tensor]) -> None:
        fresh = {_key(ids): one.cpu().half() for ids, one in zip(windows, states, strict=True)}
        with replacing(self._folder / f"{uuid.uuid4().hex}.safetensors") as scratch:
            save_file(fresh, scratch)
        self._states |= fresh


open_store = lru_cache(maxsize=4)(StateStore)  # the members of an ensemble share theirs


@contextmanager
def only_layers(encoder: Any, kept: slice) -> Iterator[None]:
    """From a later layer on, the encoder takes `inputs_embeds` for the states of the one below."""
    name, layers = next(
        (name, module)
        for name, module in encoder.named_modules()
        if isinstance(module, nn.ModuleList) and len(module) == encoder.config.num_hidden_layers
    )
    embeddings = encoder.embeddings
    encoder.set_submodule(name, layers[kept])
    if kept.start:
        encoder.embeddings = _Unchanged()
    try:
        yield
    finally:
        encoder.set_submodule(name, layers)
        encoder.embeddings = embeddings


class _Unchanged(nn.Module):
    def forward(self, input_ids: None, inputs_embeds: Tensor, *_: Any, **__: Any) -> Tensor:
        return inputs_embeds


def _key(ids: Ids) -> str:
    return hashlib.sha256(repr(tuple(ids)).encode()).hexdigest()[:24]
