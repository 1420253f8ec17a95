"""Initiatives without their words: the goals that they serve, and what they mean as vectors."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from esglean.models.card import read_card
from esglean.models.folders import member_folders
from esglean.workspace.database import Store
from esglean.workspace.history import base_folder
from esglean.workspace.initiatives import reviewed_initiatives
from esglean.workspace.library import entries
from esglean.workspace.readings import id_range, place_of, reading_of
from esglean.workspace.records import ModelVersion
from esglean.workspace.scores import viewing
from esglean.workspace.vectors import load_encoded, vectors_path
from esglean.workspace.verdicts import verdicts_between


def goals_by_report(
    store: Store, reports: Collection[int], mode: str | float | None
) -> dict[int, Counter[int]]:
    """How many of each report's standing initiatives serve each goal. Repeats are among them."""
    with viewing(store, mode) as view:
        return {
            entry.id: Counter(
                goal
                for one in reviewed_initiatives(
                    view, entry, verdicts_between(view.db, *id_range(entry.reading))
                )
                if not one.verdict or one.verdict.accepted
                for goal in one.sdgs
            )
            for entry in entries(view)
            if entry.reading and entry.id in reports
        }


def meanings(store: Store, spans: Sequence[Sequence[int]]) -> np.ndarray:
    """For each run of passages, the mean of their vectors. Zeros where the cache lacks them."""
    found: dict[int, np.ndarray] = {}
    with viewing(store) as view:
        for reading, group in groupby(sorted({id for span in spans for id in span}), reading_of):
            ids = list(group)
            path = vectors_path(store, view.model.encoder, view.digests.get(reading, ""))
            if encoded := load_encoded(path):
                found.update(zip(ids, encoded.vectors[list(map(place_of, ids))], strict=True))
        width = len(next(iter(found.values()))) - _context_width(view.model) if found else 0
    means = np.zeros((len(spans), width), np.float32)
    for row, span in enumerate(spans):
        if span[0] in found:
            means[row] = np.mean([found[id][:width] for id in span], axis=0, dtype=np.float32)
    return means


def _context_width(model: ModelVersion) -> int:
    """The end of a unit's vector describes the rest of its page, and would blur a comparison."""
    card = read_card(folder := base_folder(model))
    if voters := card.recipe.get("voters"):
        card = read_card(member_folders(folder, card)[voters[0]])
    return 2 * int(card.recipe.get("context_size") or 0) if card.type == "encoder" else 0
