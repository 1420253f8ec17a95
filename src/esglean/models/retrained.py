"""A retrained model: a head on top of a base model, in a folder that holds both."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from esglean.errors import ModelError
from esglean.models.card import Card, read_card, write_card
from esglean.models.correction import Head, read_head, write_head
from esglean.models.folders import copy_model, encoder_key
from esglean.models.protocol import PageScores

__all__ = [
    "BASE_FOLDER",
    "RETRAINED",
    "Head",
    "RetrainedModel",
    "encoder_key",
    "learnt_decisions",
    "read_head",
    "write_retrained",
]

BASE_FOLDER = "base"
RETRAINED = "retrained"  # the card's type
_DECISIONS_FILE = "decisions.json"


class RetrainedModel:
    """Its scores are corrected. Its vectors and initiatives are the base's."""

    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        from esglean.models.catalogue import load_model  # which imports this module

        self.card = card
        self.head = read_head(folder)
        if encoder_key(folder / BASE_FOLDER) != card.recipe["encoder"]:
            raise ModelError(
                f"{folder}: {BASE_FOLDER} is not the model that this one was retrained on. "
                "Copy the whole folder again, or retrain."
            )
        self.base = load_model(folder / BASE_FOLDER, device=device)

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        for page in self.base.score(pages, languages):
            assert page.vectors is not None  # a model without them cannot have been retrained
            yield replace(
                page,
                topics=self.head.topics(page.topics, page.vectors),
                kinds=self.head.kinds(page.kinds, page.vectors),
                uncorrected=page,
            )


def learnt_decisions(folder: Path) -> list[str]:
    """The ids of the decisions that it was fitted to."""
    try:
        return list(json.loads((folder / _DECISIONS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(
            f"{folder / _DECISIONS_FILE}: it is missing or damaged. Restore it from a backup, "
            "or roll back to another model."
        ) from error


def write_retrained(
    folder: Path,
    base: Path,
    head: Head,
    *,
    decisions: Sequence[str],
    data: dict[str, Any],
    scores: dict[str, Any],
) -> None:
    """Fill a new folder. The card comes last, so half a folder is never taken for a model."""
    card = read_card(base)
    copy_model(base, folder / BASE_FOLDER)
    write_head(head, folder)
    (folder / _DECISIONS_FILE).write_text(json.dumps(sorted(set(decisions))), encoding="utf-8")
    write_card(
        replace(
            card,
            name=f"{card.name}-retrained",
            type=RETRAINED,
            description=f"The {card.name} model, corrected by a workspace's decisions.",
            data=data,
            members={},
            recipe={"base_model": card.name, "encoder": encoder_key(base)},
            scores=scores,
        ),
        folder,
    )
