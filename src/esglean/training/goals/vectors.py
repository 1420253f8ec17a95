"""The training texts' vectors. They take most of the time, so the cache keeps them."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from esglean.models.classifier import Passage, embed
from esglean.models.runtime import Runtime, in_order
from esglean.progress import Progress, tracked
from esglean.storage import replacing
from esglean.training.checkpoints import loading

_SAVE_EVERY = 2000


def opening_passages(
    runtime: Runtime, texts: Sequence[str], size: int, store: Path, progress: Progress
) -> list[Passage]:
    """Each text's first window. `store` must belong to this runtime's base alone."""
    windows = [runtime.packer.pack([ids], size)[0].ids for ids in runtime.packer.tokenise(texts)]
    keys = [hashlib.sha256(str(ids).encode()).hexdigest()[:16] for ids in windows]
    known: dict[str, np.ndarray] = {}
    if store.exists():
        with loading(store):
            known = load_file(store)
    missing = {key: ids for key, ids in zip(keys, windows, strict=True) if key not in known}
    results = in_order([partial(embed, runtime, ids)] for ids in missing.values())
    fresh = tracked(zip(missing, results, strict=True), len(missing), "Reading texts", progress)
    for done, (key, (passage,)) in enumerate(fresh, start=1):
        known[key] = passage.vector
        if done % _SAVE_EVERY == 0 or done == len(missing):
            with replacing(store) as scratch:
                scratch.write_bytes(save(known))
    return [Passage(ids, known[key]) for key, ids in zip(keys, windows, strict=True)]
