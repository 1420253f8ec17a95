"""`tradeoff`: what each mode costs and finds, for a model, a labelled file or a recipe."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from esglean.assessment import predict_file
from esglean.errors import InputError, UsageError
from esglean.export.selection import gives_no_topics
from esglean.export.tradeoff import Tradeoff
from esglean.models.card import Card
from esglean.models.catalogue import ModelChoice, describe_model, resolve_model
from esglean.models.modes import BALANCED, NAMED_MODES, RECALL
from esglean.progress import Progress, silent
from esglean.storage import user_path
from esglean.training.points import beta_points, measured
from esglean.training.recipe import check_searchable, read_recipe
from esglean.training.run import search_trials
from esglean.training.search import best_trial
from esglean.wording import counted


def tradeoff(
    path: str | PathLike[str] | None = None,
    *,
    model: ModelChoice = None,
    languages: str | Iterable[str] | None = None,
    progress: Progress = silent,
) -> Tradeoff:
    """Precision, recall and the share of units to read, in each mode.

    With no `path`, it is the validation table on the model's card. For labelled units, each beta
    gets the threshold that is best on them. For a .toml recipe, its [search] is run or resumed.

    >>> points = {point.mode: point for point in esglean.tradeoff().points}
    >>> points["recall"].recall > points["balanced"].recall
    True
    """
    path = None if path is None else user_path(path)
    if path and path.suffix.lower() != ".toml":
        return replace(_of_labels(path, model, languages, progress), file=path.absolute())
    if languages:
        raise UsageError("--language picks among labelled units. Name their file, or leave it out.")
    if path is None:
        if model is None or isinstance(model, str | PathLike):
            return _of_card(describe_model(model).card)  # with no download
        return _of_card(model.card)
    if model is not None:
        raise UsageError("A recipe trains its own models. Leave out --model.")
    return replace(_of_recipe(path, progress), file=path.absolute())


def _of_card(card: Card) -> Tradeoff:
    if not card.topics:
        raise UsageError(f"The model '{card.name}' gives no topics, so it has no trade-off.")
    whose = "its base model's" if card.type == "retrained" else "its"
    return Tradeoff(
        basis=f"Model {card.name}, on {whose} validation companies.",
        advice="Give a row's mode to --mode.",
        points=tuple(map(card.point, NAMED_MODES)),
    )


def _of_labels(
    path: Path, model: ModelChoice, languages: str | Iterable[str] | None, progress: Progress
) -> Tradeoff:
    scorer = resolve_model(model)
    card = scorer.card
    if not card.topics:
        raise UsageError(gives_no_topics(card.name))
    labelled = predict_file(path, scorer, languages, progress)
    if not labelled.topics.any():
        raise InputError(path, 'no unit has one of the model\'s "topics". Label some.')
    shipped = [card.point(mode) for mode in (BALANCED, RECALL) if card.has_mode(mode)]
    own = [replace(one, mode=f"{one.threshold:g}") for one in beta_points(labelled)]
    return Tradeoff(
        basis=f"Model {card.name}, on {counted(len(labelled.topics), 'passage')} of {path.name}.",
        advice="Each beta has the threshold that is best on these passages. Give it to --mode.",
        points=tuple(measured(point, labelled) for point in (*shipped, *own)),
    )


def _of_recipe(path: Path, progress: Progress) -> Tradeoff:
    plan = read_recipe(path)
    check_searchable(path, plan.method)
    trials = search_trials(plan, False, progress)
    best = {mode: best_trial(trials, mode) for mode in NAMED_MODES}
    setting = "Set a row's `beta` in the recipe's [search], run" if plan.search else "Run"
    return Tradeoff(
        basis=f"Recipe {plan.name}: the best of {counted(len(trials), 'trial')} for each mode, "
        "on the validation companies.",
        advice=f"{setting} `esglean train`, and give the row's mode to --mode.",
        points=tuple(trial.points[mode] for mode, trial in best.items()),
        trials={mode: trial.label for mode, trial in best.items()} if plan.search else {},
    )
