"""Making a vote from trained models, on the validation pages that none of them learnt from."""

import logging
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from esglean.assessment import Predictions, compared
from esglean.errors import InputError
from esglean.labelled import LabelledPage
from esglean.models.card import WEIGHTS_FILE, Calibration, Card
from esglean.models.catalogue import InstalledModel, describe_model, load_model
from esglean.models.folders import MEMBERS_FOLDER, copy_model, encoder_key
from esglean.models.voting import along, soft_vote
from esglean.progress import Progress, tracked
from esglean.training.cards import with_thresholds
from esglean.training.corpus import Corpus
from esglean.training.isotonic import best_shares, fit_alignment, fit_isotonic
from esglean.training.recipe import Recipe
from esglean.training.settings import Vote

log = logging.getLogger(__name__)


def train_vote(
    plan: Recipe, settings: Vote, corpus: Corpus, folder: Path, progress: Progress, *, ships: bool
) -> Card:
    """A vote that `ships` finds its members beside it. Any other gets copies."""
    voters = [_member(plan, name) for name in settings.voters]
    fallback = [_member(plan, name) for name in settings.fallback]
    members = voters + fallback
    _check(plan, voters, members, corpus)
    pages = _covered(corpus.validation, voters)
    answers = [_answers(one, pages, progress) for one in voters]
    weights, voted = _panel("voters", voters, [one for one, _ in answers], settings.scale)
    if fallback:
        # A model is less sure in other languages, so it is calibrated on those if there are any.
        foreign = [page for page in corpus.validation if page not in pages]
        if not (served := _covered(foreign, fallback) or _covered(pages, fallback)):
            raise InputError(
                plan.path, "no validation page is in a language of every `fallback`. Label some."
            )
        theirs = [_answers(one, served, progress)[0] for one in fallback]
        weights |= _panel("fallback", fallback, theirs, settings.scale)[0]
        vectors = _answers(fallback[0], pages, progress)[1]
        alignment = fit_alignment(vectors, answers[0][1], settings.alignment_rank)
        weights |= {f"alignment.{name}": one.astype(np.float16) for name, one in alignment.items()}
    contiguous = {name: np.ascontiguousarray(one) for name, one in weights.items()}
    (folder / WEIGHTS_FILE).write_bytes(save(contiguous))
    for member in () if ships else members:
        copy_model(member.folder, folder / MEMBERS_FOLDER / member.card.name)
    card = _card(plan, settings, [one.card for one in members], corpus, weights)
    card = replace(card, members={one.card.name: encoder_key(one.folder) for one in members})
    return with_thresholds(card, voted)


def _covered(pages: list[LabelledPage], members: list[InstalledModel]) -> list[LabelledPage]:
    return [
        page
        for page in pages
        if not page[0].language or all(one.card.covers(page[0].language) for one in members)
    ]


def _panel(
    panel: str, members: list[InstalledModel], answers: list[Predictions], scale: str
) -> tuple[dict[str, np.ndarray], Predictions]:
    """The weights of models that vote together, and what they then answer."""
    known = answers[0].topics_known
    truth = answers[0].topics[known]
    curves = [fit_isotonic(one.topic_scores[known], truth) for one in answers]
    scores = [along(curve, one.topic_scores) for curve, one in zip(curves, answers, strict=True)]
    weights = {f"curves.{one.card.name}": curve for one, curve in zip(members, curves, strict=True)}
    if len(members) == 1:
        return weights, replace(answers[0], topic_scores=scores[0])
    shares = best_shares([one[known] for one in scores], truth, scale)
    log.info("Shares of the %s: %s", panel, ", ".join(map(str, shares)))
    mean = soft_vote(scores, shares, scale)
    curve = fit_isotonic(mean[known], truth)
    weights |= {f"{panel}.shares": np.array(shares), f"{panel}.curve": curve}
    return weights, replace(answers[0], topic_scores=along(curve, mean))


def _member(plan: Recipe, name: str) -> InstalledModel:
    """A folder beside the recipe, or a shipped model."""
    folder = plan.locate(name)
    return describe_model(folder if folder.is_dir() else name)


def _check(
    plan: Recipe, voters: list[InstalledModel], members: list[InstalledModel], corpus: Corpus
) -> None:
    names = [one.card.name for one in members]
    if not voters or len(set(names)) < max(len(names), 2):
        raise InputError(plan.path, "a vote needs two models or more, each with a name of its own.")
    first = voters[0].card
    for card in (one.card for one in members):
        if (
            card.type not in ("encoder", "lexical")
            or not card.topics
            or card.topics != first.topics
        ):
            raise InputError(
                plan.path,
                f"{card.name} cannot vote. Name encoders and lexical models with the same topics.",
            )
        companies = {page[0].company for page in corpus.validation if card.covers(page[0].language)}
        if seen := sorted(companies - set(card.data["validation_companies"])):
            log.warning(
                "%s did not hold out %s. If it learnt from them, the vote will trust it too much.",
                *(card.name, ", ".join(seen)),
            )


def _answers(
    member: InstalledModel, pages: list[LabelledPage], progress: Progress
) -> tuple[Predictions, np.ndarray]:
    """Its scores beside the labels, and its vectors."""
    scoring = load_model(member.folder).score([[unit.text for unit in page] for page in pages])
    scored = list(tracked(scoring, len(pages), f"Scoring with {member.card.name}", progress))
    vectors = np.concatenate([np.asarray(page.vectors) for page in scored])
    return compared(member.card, pages, scored), vectors


def _card(
    plan: Recipe,
    settings: Vote,
    members: list[Card],
    corpus: Corpus,
    weights: dict[str, np.ndarray],
) -> Card:
    first, names, count = members[0], [one.name for one in members], len(settings.voters)
    others = members[count].languages if settings.fallback else []
    named = {"voters": names[:count], "fallback": names[count:]}
    shares = [one for panel in named for one in weights.get(f"{panel}.shares", [])]
    return Card(
        name=plan.name,
        type="vote",
        description=plan.description,
        languages=list(dict.fromkeys([*first.languages, *others])),
        base=None,
        data={
            "credit": plan.data.credit,
            "sha256": plan.data_hashes(),
            "units": {"validation": sum(map(len, corpus.validation))},
            "validation_companies": sorted({page[0].company for page in corpus.validation}),
        },
        recipe=asdict(settings) | named | {"shares": list(map(float, shares))},
        topics=first.topics,
        kinds=first.kinds,
        finds_initiatives=first.finds_initiatives,
        goals=first.goals,
        calibration=Calibration(slopes=[], offsets=[], kind_temperature=1.0),
        thresholds={},
    )
