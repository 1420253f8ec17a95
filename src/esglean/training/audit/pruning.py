"""Training pages without their doubted labels."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from esglean.labelled import LabelledPage, LabelledUnit
from esglean.training.audit.scoring import scored_by_language
from esglean.wording import counted

log = logging.getLogger(__name__)


def pruned(pages: Sequence[LabelledPage]) -> list[LabelledPage]:
    """Each doubted (unit, topic) pair becomes unknown. The unit stays, with its other labels."""
    changed: dict[int, LabelledUnit] = {}  # by identity, since two units may be equal
    given = missing = 0
    for part in scored_by_language(pages):
        kept = part.known & ~part.doubts
        for row in np.flatnonzero(part.doubts.any(axis=1)).tolist():
            changed[id(part.units[row])] = replace(
                part.units[row],
                topics=tuple(compress(part.topics, kept[row] & part.given[row])),
                not_topics=tuple(compress(part.topics, kept[row] & ~part.given[row])),
            )
        given += int((part.doubts & part.given).sum())
        missing += int((part.doubts & ~part.given).sum())
    log.info(
        "Pruned %s: %s given and %s missing.",
        *(counted(given + missing, "doubted label"), f"{given:,}", f"{missing:,}"),
    )
    return [[changed.get(id(unit), unit) for unit in page] for page in pages]
