"""`train`: from a recipe to a model's folder."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from esglean.errors import OutputError, UsageError
from esglean.extras import cure_for
from esglean.models.card import CARD_FILE, GRAPH_FILE, WEIGHTS_FILE, Card, write_card
from esglean.models.folders import MEMBERS_FOLDER, SHIPPED
from esglean.models.lexical import TERMS_FILE
from esglean.models.modes import BALANCED
from esglean.progress import Progress, silent
from esglean.storage import SCRATCH, move, refusal, scratch_folder, sync_tree, user_path
from esglean.training.cards import calibrated, uncalibrated_card
from esglean.training.checkpoints import checkpoint_folder
from esglean.training.corpus import Corpus, load_corpus
from esglean.training.goals.settings import Goals
from esglean.training.lexical import train_lexical
from esglean.training.news.settings import News
from esglean.training.recipe import Recipe, read_recipe
from esglean.training.search import Trial, best_trial, run_trials
from esglean.training.settings import Lexical, Tuning, Vote
from esglean.training.vote import train_vote

log = logging.getLogger(__name__)

_FILE_MANAGERS_NOTES = {".DS_Store", "Thumbs.db", "desktop.ini"}


def train(
    recipe: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    *,
    restart: bool = False,
    progress: Progress = silent,
) -> Path:
    """Train a recipe's model into `output` (default: trained/NAME), and return that folder.

    A run that was stopped resumes from its last checkpoint, unless `restart` is set. With a
    [search], the model is the trial that is best for its `beta`.

    >>> folder = esglean.train("small.toml", "my-model")
    >>> esglean.analyse("report.pdf", model=folder).model
    'small'
    """
    plan = read_recipe(user_path(recipe))
    folder = user_path(output or Path("trained", plan.name)).resolve()
    with _writing(folder):
        _check_replaceable(folder)
        if plan.search:
            plan, restart = _best_of(plan, plan.search.beta, restart, progress), False
        corpus = None if isinstance(plan.method, Goals | News) else load_corpus(plan)
        if restart:
            shutil.rmtree(checkpoint_folder(plan), ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder.parent) as scratch:
            draft = scratch / "model"
            draft.mkdir()
            write_card(_trained(plan, corpus, draft, progress), draft)
            _put_in_place(draft, folder, aside=scratch / "replaced")
    return folder


def search_trials(plan: Recipe, restart: bool, progress: Progress) -> list[Trial]:
    corpus = load_corpus(plan)
    with _writing(checkpoint_folder(plan).parent):
        return run_trials(
            plan, lambda one, draft, told: _trained(one, corpus, draft, told), restart, progress
        )


def _best_of(plan: Recipe, beta: int, restart: bool, progress: Progress) -> Recipe:
    mode = BALANCED if beta == 1 else f"f{beta}"
    best = best_trial(search_trials(plan, restart, progress), mode)
    log.info("The best for beta %d is trial %s. Use it with --mode %s.", beta, best.label, mode)
    return best.recipe


def _put_in_place(draft: Path, folder: Path, aside: Path) -> None:
    """No system replaces a folder in one step. If the second fails, the old model comes back."""
    sync_tree(draft)
    try:
        if folder.exists():
            move(folder, aside)
        move(draft, folder)
    finally:
        if aside.exists() and not folder.exists():
            move(aside, folder)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename2 or error.filename
        if not place or SCRATCH in str(place):
            place = folder
        raise OutputError(refusal(place, error)) from error


def _check_replaceable(folder: Path) -> None:
    own = {CARD_FILE, WEIGHTS_FILE, GRAPH_FILE, TERMS_FILE, MEMBERS_FOLDER} | _FILE_MANAGERS_NOTES
    if folder.exists() and (folder.is_file() or {item.name for item in folder.iterdir()} - own):
        raise OutputError(f"{folder}: it holds something other than a model. Name a new folder.")


def _trained(plan: Recipe, corpus: Corpus | None, draft: Path, progress: Progress) -> Card:
    if isinstance(plan.method, Vote) and corpus:
        ships = draft.is_relative_to(SHIPPED.resolve())
        return train_vote(plan, plan.method, corpus, draft, progress, ships=ships)
    try:
        if isinstance(plan.method, News):
            from esglean.training.news.fitting import train_news

            return train_news(plan, plan.method, draft, progress)
        if corpus is None:
            from esglean.training.goals.fitting import train_goals

            assert isinstance(plan.method, Goals)
            return train_goals(plan, plan.method, draft, progress)
        card = write_uncalibrated(plan, corpus, draft, progress)
    except ImportError as error:
        raise UsageError(f"Training an encoder needs {error.name}. {cure_for('train')}") from error
    return calibrated(card, draft, corpus.validation, progress)


def write_uncalibrated(plan: Recipe, corpus: Corpus, folder: Path, progress: Progress) -> Card:
    """Train, write the weights into `folder`, and return the card that they can run with."""
    if isinstance(plan.method, Lexical):
        train_lexical(plan.method, corpus.training, checkpoint_folder(plan), folder, progress)
        return uncalibrated_card(plan, corpus, None)
    from esglean.training.encoder.fitting import train_encoder

    assert isinstance(plan.method, Tuning)
    base = train_encoder(plan, plan.method, corpus, folder, progress)
    return uncalibrated_card(plan, corpus, base)
