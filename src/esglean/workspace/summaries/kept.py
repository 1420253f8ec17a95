"""Counts that were made before, in one file of the cache.

Each row and column is named by all that its counts follow from. So none can be stale, nothing
has to be told of a change, and whichever process writes last leaves a file that is right.
"""

import json
import logging
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from esglean.storage import replacing
from esglean.workspace.scores import View
from esglean.workspace.summaries.records import Counts

log = logging.getLogger(__name__)

FORMAT = 1


@dataclass(frozen=True)
class Kept:
    """`counts` is by `rows` (readings) and `columns` (topics). `lengths` are by digest.

    `rules` are those of recall targets, which take a whole column to work out.
    """

    model: str
    rows: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    lengths: dict[str, int] = field(default_factory=dict)
    rules: dict[str, list[int]] = field(default_factory=dict)
    counts: np.ndarray = field(
        default_factory=lambda: np.zeros((0, 0, len(Counts._fields)), np.int32), compare=False
    )


def read_kept(view: View) -> Kept:
    """Empty if the file is missing or damaged, or another model's."""
    try:
        arrays = load(_path(view).read_bytes())
        about = json.loads(arrays["about"].tobytes())
        if about.pop("format") == FORMAT and about["model"] == view.model.key:
            return Kept(**about, counts=arrays["counts"])
    except (OSError, SafetensorError, ValueError, KeyError):
        log.debug("The kept counts cannot be used", exc_info=True)
    return Kept(view.model.key)


def write_kept(view: View, kept: Kept) -> None:
    about = {"format": FORMAT} | {key: one for key, one in vars(kept).items() if key != "counts"}
    arrays = {"about": np.frombuffer(json.dumps(about).encode(), np.uint8), "counts": kept.counts}
    try:
        with replacing(_path(view)) as scratch:
            scratch.write_bytes(save(arrays))
    except OSError:  # counting again is only slower
        log.debug("The counts cannot be kept", exc_info=True)


def _path(view: View) -> Path:
    return view.store.folder / "cache" / "counts.safetensors"
