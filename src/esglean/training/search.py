"""A search over a method's settings. Each trial is an ordinary run, with its own checkpoints."""

import logging
import math
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from esglean.errors import InputError
from esglean.models.card import CARD_FILE, Card, read_card, write_card
from esglean.models.modes import Point
from esglean.progress import Progress, titled
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.recipe import Recipe

log = logging.getLogger(__name__)

Trainer = Callable[[Recipe, Path, Progress], Card]  # it writes the weights into the folder


@dataclass(frozen=True)
class Trial:
    number: int
    settings: dict[str, Any]
    recipe: Recipe
    points: dict[str, Point]  # on the validation companies

    @property
    def label(self) -> str:
        settings = ", ".join(f"{name} {value}" for name, value in self.settings.items())
        return f"{self.number}: {settings}" if settings else str(self.number)


def trial_settings(values: dict[str, list[Any]], trials: int, seed: int) -> list[dict[str, Any]]:
    """Different combinations, drawn at random. More trials begin with the same ones."""
    draw = random.Random(seed)
    drawn: dict[tuple[Any, ...], None] = {}
    while len(drawn) < min(trials, math.prod(len(set(one)) for one in values.values())):
        drawn[tuple(draw.choice(values[name]) for name in sorted(values))] = None
    return [dict(zip(sorted(values), one, strict=True)) for one in drawn]


def run_trials(plan: Recipe, train: Trainer, restart: bool, progress: Progress) -> list[Trial]:
    """A recipe without a [search] is one trial."""
    search = plan.search
    tried = trial_settings(plan.searched, search.trials, plan.seed) if search else [{}]
    trials = []
    for number, settings in enumerate(tried, start=1):
        recipe = replace(plan, method=replace(plan.method, **settings), search=None, searched={})
        if restart:
            shutil.rmtree(checkpoint_folder(recipe), ignore_errors=True)
        card = _card_of(recipe, train, titled(progress, f"trial {number} of {len(tried)}"))
        if not card.topics:
            raise InputError(plan.path, 'a trade-off needs "topics", and its data has none.')
        trials.append(Trial(number, settings, recipe, card.points))
        log.info("Trial %s is done.", trials[-1].label)
    return trials


def best_trial(trials: Sequence[Trial], mode: str) -> Trial:
    """By the mode's F-beta, each at its own best threshold. In recall mode, by precision."""
    return max(trials, key=lambda one: one.points[mode].f_beta or one.points[mode].precision or 0)


def _card_of(recipe: Recipe, train: Trainer, progress: Progress) -> Card:
    """It is kept beside the checkpoints, so that a resumed search scores no trial again."""
    kept = checkpoint_folder(recipe) / "trial"
    if not (kept / CARD_FILE).exists():
        with TemporaryDirectory() as weights:
            card = train(recipe, Path(weights), progress)
        kept.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept) as scratch:
            write_card(card, Path(scratch))
            Path(scratch, CARD_FILE).replace(kept / CARD_FILE)
    return read_card(kept)
