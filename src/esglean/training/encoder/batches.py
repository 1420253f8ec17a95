"""Examples in a seeded order, and as tensors."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from esglean.models.cues import cues_of
from esglean.models.merging import Merger
from esglean.models.spans import OUTSIDE
from esglean.models.windows import Packer
from esglean.training.encoder.examples import Example, alone, excerpt, spliced
from esglean.training.settings import Encoder

_EXCERPTS_IN_A_PAGE = 10
_LONGEST_EXCERPT = 3
_ROWS_IN_A_TABLE = 10

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Batch:
    ids: Tensor  # [windows, tokens]
    attended: Tensor  # [windows, tokens]: false on padding
    owners: Tensor  # [windows, tokens]: each token's place in `present`, flattened, or -1
    present: Tensor  # [pages, units]: false on padding
    ends: Tensor  # [pages, units, 2]: the places in `ids`, flattened, of first and last tokens
    cues: Tensor  # [pages, units, cues]
    lengths: list[int]
    targets: dict[str, Tensor]  # [pages, units, ...]
    rows: Tensor | None = None  # [windows, tokens]: the row that each is merged into, or -1


def plan_epoch(
    pages: Sequence[Example], settings: Encoder, random: np.random.Generator
) -> list[list[Example]]:
    """Batches of real and spliced pages, shuffled together with batches of single units."""
    units = [(page, unit) for page in pages for unit in range(len(page.tokens))]
    if settings.plain_share < 1:
        mixed = _thinned(pages, _has_no_initiative, settings.plain_share, random)
    else:
        mixed = _thinned(pages, _has_no_topic, settings.empty_share, random)
    for _ in range(round(settings.splice_share * len(pages))):
        starts = random.integers(len(units), size=_EXCERPTS_IN_A_PAGE)
        lengths = random.integers(1, _LONGEST_EXCERPT + 1, size=_EXCERPTS_IN_A_PAGE)
        parts = zip(starts, lengths, strict=True)
        mixed.append(spliced([excerpt(*units[int(start)], int(length)) for start, length in parts]))
    mixed += _mixed_tables(units, round(settings.table_share * len(pages)), random)
    order = [mixed[index] for index in random.permutation(len(mixed))]
    drawn = random.permutation(len(units))[: round(settings.single_share * len(units))]
    singles = [alone(*units[index]) for index in drawn]
    # Singles are batched with others of their length: beside long windows they are mostly padding.
    singles.sort(key=lambda single: len(single.tokens[0]))
    units_in_batch = settings.batch_pages * len(units) // len(pages)
    batches = in_batches(order, settings.batch_pages) + in_batches(singles, units_in_batch)
    return [batches[index] for index in random.permutation(len(batches))]


def _mixed_tables(
    units: Sequence[tuple[Example, int]], count: int, random: np.random.Generator
) -> list[Example]:
    """Tables of key figures, in which each row has a subject of its own. Few real pages are so."""
    rows = [(page, unit) for page, unit in units if count and page.targets["row"][unit]]
    if not rows:
        return []
    # By the root of its frequency, or the rows of accounts would crowd out the rest.
    topics = [page.targets["topics"][unit] for page, unit in rows]
    subjects = np.array([one.argmax() + 1 if one.max() > 0.5 else 0 for one in topics])
    chances = np.bincount(subjects)[subjects] ** -0.5
    drawn = random.choice(len(rows), (count, _ROWS_IN_A_TABLE), p=chances / chances.sum())
    return [spliced([excerpt(*rows[int(row)], 1) for row in table]) for table in drawn.tolist()]


def _thinned(
    pages: Sequence[Example],
    is_dull: Callable[[Example], bool],
    share: float,
    random: np.random.Generator,
) -> list[Example]:
    """A share of the dull pages, and all the others."""
    if share == 1:
        return list(pages)
    dull = [index for index, page in enumerate(pages) if is_dull(page)]
    left_out = set(random.permutation(dull)[math.ceil(share * len(dull)) :].tolist())
    return [page for index, page in enumerate(pages) if index not in left_out]


def _has_no_initiative(page: Example) -> bool:
    return bool(page.targets["moves"][:, OUTSIDE, OUTSIDE].all())


def _has_no_topic(page: Example) -> bool:
    return bool(page.targets["topics"].max() < 0.5)


def in_batches(examples: Sequence[_Item], size: int) -> list[list[_Item]]:
    return [list(examples[start : start + size]) for start in range(0, len(examples), size)]


def in_parts(pages: Sequence[Example], tokens: int) -> list[list[Example]]:
    """Whole pages, in groups that close once they hold `tokens` tokens."""
    parts: list[list[Example]] = []
    held = tokens
    for page in pages:
        if held >= tokens:
            parts.append([])
            held = 0
        parts[-1].append(page)
        held += sum(map(len, page.tokens))
    return parts


def collate(
    pages: Sequence[Example],
    packer: Packer,
    size: int,
    device: torch.device,
    merger: Merger | None = None,
    skim_below: float = 0.0,
) -> Batch:
    lengths = [len(page.tokens) for page in pages]
    longest = max(lengths)
    windows = [
        (index, window)
        for index, page in enumerate(pages)
        for window in packer.pack(page.tokens, size)
    ]
    ids = np.zeros((len(windows), max(len(window.ids) for _, window in windows)), dtype=np.int64)
    attended = np.zeros(ids.shape, dtype=bool)
    owners = np.full(ids.shape, -1)
    ends = np.zeros((len(pages), longest, 2), dtype=np.int64)
    for row, (index, window) in enumerate(windows):
        ids[row, : len(window.ids)] = window.ids
        attended[row, : len(window.ids)] = True
        for unit, start, end in window.spans:
            owners[row, start:end] = index * longest + unit
            first = ends[index, unit, 0] if ends[index, unit, 1] else row * ids.shape[1] + start
            ends[index, unit] = first, row * ids.shape[1] + end - 1
    present = np.arange(longest) < np.array(lengths)[:, None]

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device)

    def padded(rows: list[np.ndarray]) -> Tensor:
        array = np.zeros((*present.shape, *rows[0].shape[1:]), dtype=np.float32)
        array[present] = np.concatenate(rows)
        return tensor(array)

    cues = padded([cues_of(page.tokens) for page in pages])
    targets = {name: padded([page.targets[name] for page in pages]) for name in pages[0].targets}
    rows = None
    if merger:
        skimmed = [merger.skimmed(page.tokens, skim_below) for page in pages]
        merged = [tensor(merger.rows(window, skimmed[index])) for index, window in windows]
        rows = pad_sequence(merged, batch_first=True, padding_value=-1)
    return Batch(
        tensor(ids),
        tensor(attended),
        tensor(owners),
        tensor(present),
        tensor(ends),
        cues,
        lengths,
        targets,
        rows,
    )
