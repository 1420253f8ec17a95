"""Distillation: a trained teacher's logits as further targets, also on pages without labels."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from esglean.labelled import LabelledPage
from esglean.models.arithmetic import sigmoid
from esglean.progress import Progress, tracked
from esglean.storage import replacing
from esglean.training.checkpoints import loading
from esglean.training.encoder.batches import in_batches

Logits = dict[str, np.ndarray]

_HEADS = ("topics", "relevant", "kinds")
_PAGES_IN_A_CHECKPOINT = 100


def lessons_of(
    predict: Callable[[Sequence[LabelledPage]], Logits],
    pages: Sequence[LabelledPage],
    folder: Path,
    progress: Progress,
) -> list[Logits]:
    """The teacher's logits for each page. They are kept in `folder`, for any of its pupils."""
    known: dict[str, np.ndarray] = {}
    for file in sorted(folder.glob("taught-*.safetensors")):
        with loading(file):
            known |= load_file(file)
    lacking = {key: page for page in pages if f"{(key := _key(page))}.topics" not in known}
    groups = in_batches(list(lacking), _PAGES_IN_A_CHECKPOINT)
    for keys in tracked(groups, len(groups), "Asking the teacher", progress):
        logits = predict([lacking[key] for key in keys])
        ends = np.cumsum([len(lacking[key]) for key in keys])[:-1]
        fresh = {
            f"{key}.{head}": rows.astype(np.float16)
            for head in _HEADS
            for key, rows in zip(keys, np.split(logits[head], ends), strict=True)
        }
        with replacing(folder / f"taught-{keys[0]}.safetensors") as scratch:
            scratch.write_bytes(save(fresh))
        known |= fresh
    return [
        {head: known[f"{key}.{head}"].astype(np.float32) for head in _HEADS}
        for key in map(_key, pages)
    ]


def taught(targets: Logits, lesson: Logits | None, share: float) -> Logits:
    """The teacher gets `share` of a labelled pair's weight, and all of an unlabelled one's."""
    if lesson is None:
        nothing = np.zeros_like(targets["topics"])
        return targets | {"taught": nothing, "taught_weight": nothing}
    known = targets["topics_known"]
    more = {
        "taught": lesson["topics"],
        "taught_weight": 1 - known * (1 - share),
        "topics_known": known * (1 - share),
    }
    if not known.any():
        relevant, kinds = sigmoid(lesson["relevant"]), np.exp(lesson["kinds"])
        more["topics"] = sigmoid(lesson["topics"])  # only to tell dull pages: it has no weight
        more["kinds"] = relevant * kinds / kinds.sum(axis=1, keepdims=True)
    return targets | more


def _key(page: LabelledPage) -> str:
    return hashlib.sha256(json.dumps([unit.text for unit in page]).encode()).hexdigest()[:24]
