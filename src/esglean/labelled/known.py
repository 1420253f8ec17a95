"""What a partly labelled file knows. The rest is unknown, and must never count as a "no"."""

from collections.abc import Sequence

import numpy as np

from esglean.labelled.units import LabelledPage, LabelledUnit
from esglean.taxonomy import TOPICS


def known_topics(units: Sequence[LabelledUnit], topics: Sequence[str]) -> np.ndarray:
    """For each unit and topic, whether the labels say yes or no."""
    known = np.zeros((len(units), len(topics)), dtype=bool)
    for row, unit in zip(known, units, strict=True):
        if unit.not_topics is None:
            row[:] = unit.has_topics
        elif decided := unit.topics + unit.not_topics:
            row[:] = [topic in decided for topic in topics]
    return known


def known_initiatives(page: LabelledPage) -> list[bool]:
    return [unit.has_initiatives for unit in page]


def learnable_topics(units: Sequence[LabelledUnit]) -> list[str]:
    """From yeses alone a model would flag everything, and from no labels, nothing."""
    if any(unit.has_topics and unit.not_topics is None for unit in units):
        return list(TOPICS)
    accepted = {topic for unit in units for topic in unit.topics}
    rejected = {topic for unit in units for topic in unit.not_topics or ()}
    return [topic for topic in TOPICS if topic in accepted and topic in rejected]


def can_learn_initiatives(units: Sequence[LabelledUnit]) -> bool:
    """Likewise. Where every unit is labelled, touching initiatives are a lesson of their own."""
    outside = any(unit.has_initiatives and not unit.initiative for unit in units)
    is_complete = all(unit.has_initiatives for unit in units)
    return any(unit.initiative for unit in units) and (outside or is_complete)
