"""A trained model's card: first as the recipe has it, then calibrated on the validation pages."""

import logging
from dataclasses import asdict, replace
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.special import logit

from esglean.assessment import Predictions, compared, predict
from esglean.labelled import LabelledPage, labelled_spans
from esglean.labelled.known import can_learn_initiatives, known_initiatives, learnable_topics
from esglean.models.card import Base, Calibration, Card
from esglean.models.catalogue import open_model
from esglean.models.encoder import EncoderModel
from esglean.progress import Progress, tracked
from esglean.report import Initiative
from esglean.taxonomy import KINDS, SDGS, TOPICS
from esglean.training.calibration import best_cost, fit_overlap, fit_platt, fit_temperature
from esglean.training.corpus import Corpus
from esglean.training.points import with_operating_points
from esglean.training.recipe import Recipe, first_stage, teacher_of
from esglean.training.settings import Encoder, Lexical, Tagger

log = logging.getLogger(__name__)


def uncalibrated_card(plan: Recipe, corpus: Corpus, base: Base | None) -> Card:
    """The model gives only what its method can learn and its training data has."""
    method = plan.method
    units = [unit for page in corpus.training for unit in page]
    finds_initiatives = not isinstance(method, Lexical) and can_learn_initiatives(units)
    topics = (
        learnable_topics(units)
        if not isinstance(method, Tagger) and any(unit.topics for unit in units)
        else []
    )
    has_kinds = bool(topics) and any(unit.kind for unit in units)
    if topics and not has_kinds:
        log.warning('No training unit has a "kind", so this model gives none.')
    if any(unit.not_topics is not None for unit in units) and not isinstance(method, Tagger):
        _warn_of_lacking([topic for topic in TOPICS if topic not in topics])
    has_goals = isinstance(method, Encoder) and any(unit.sdgs for unit in units)
    if isinstance(method, Encoder) and not finds_initiatives:
        if any(unit.initiative for unit in units):
            has_goals = False
            log.warning(
                "No training unit is known to be in no initiative, so this model finds none."
            )
        else:
            log.warning('No training unit has an "initiative", so this model finds none.')
    return Card(
        name=plan.name,
        type=type(method).__name__.lower(),
        description=plan.description,
        languages=[code.strip().lower().replace("_", "-") for code in plan.data.languages],
        base=base,
        data={
            "credit": plan.data.credit,
            "sha256": plan.data_hashes(),
            "units": {part: sum(map(len, pages)) for part, pages in vars(corpus).items()},
            "validation_companies": sorted({page[0].company for page in corpus.validation}),
        }
        | ({"pruned": True} if plan.data.prune else {}),
        recipe=_settings(plan),
        topics=topics,
        kinds=list(KINDS) if has_kinds else [],
        finds_initiatives=finds_initiatives,
        goals=list(SDGS) if has_goals else [],
        calibration=Calibration(
            slopes=[1.0] * len(topics),
            offsets=[0.0] * len(topics),
            kind_temperature=1.0,
        ),
        thresholds=dict.fromkeys(topics, 0.5),
    )


def calibrated(card: Card, folder: Path, pages: list[LabelledPage], progress: Progress) -> Card:
    """On the model as it ships: half-precision weights, in ONNX Runtime."""
    model = open_model(folder, card)
    has_labels = [any(known_initiatives(page)) for page in pages]
    known = list(compress(pages, has_labels))
    labelled = [labelled_spans(page) for page in known]
    if isinstance(model, EncoderModel) and card.finds_initiatives and any(labelled):
        texts = [[unit.text for unit in page] for page in pages]
        logits = list(tracked(model.logits(texts), len(pages), "Scoring", progress))
        chances = map(model.chances, compress(logits, has_labels))
        cost = best_cost(list(chances), labelled, list(map(known_initiatives, known)))
        model.card = card = _with(card, initiative_cost=cost)
        raw = compared(card, pages, list(map(model.scores_of, texts, logits)))
    else:
        raw = predict(model, pages, progress)
    if card.topics:
        card, raw = _with_topics(card, raw)
    if card.kinds:
        kind_logits = np.log(raw.kind_scores.clip(1e-300))
        card = _with(card, kind_temperature=fit_temperature(kind_logits, raw.kinds))
    found = list(compress(raw.initiatives, has_labels))
    if any(labelled) and any(found):
        slope, offset = fit_overlap(found, labelled)
        card = _with(card, initiative_slope=slope, initiative_offset=offset)
    return with_thresholds(card, _with_doubtful_scores(card, raw))


def with_thresholds(card: Card, calibrated: Predictions) -> Card:
    """And with the scores that they give on the validation pages."""
    card = with_operating_points(card, calibrated)
    return replace(card, scores={"validation": _measured(card, calibrated)})


def _warn_of_lacking(topics: list[str]) -> None:
    if topics:
        log.warning(
            "This model lacks the topics %s. To be learnt, a topic must be in the "
            '"topics" of one training unit and the "not_topics" of another.',
            ", ".join(topics),
        )


def _settings(plan: Recipe) -> dict[str, object]:
    recipes = {"start_from": first_stage(plan), "teacher": teacher_of(plan)}
    earlier = {key: _settings(recipe) for key, recipe in recipes.items() if recipe}
    return {"seed": plan.seed} | asdict(plan.method) | earlier


def _with(card: Card, **calibration: object) -> Card:
    return replace(card, calibration=replace(card.calibration, **calibration))  # type: ignore[arg-type]


def _with_topics(card: Card, raw: Predictions) -> tuple[Card, Predictions]:
    logits = logit(raw.topic_scores.clip(1e-15, 1 - 1e-15))
    known = raw.topics_known
    slopes, offsets = fit_platt(logits, raw.topics, known).round(4).tolist()
    card = _with(card, slopes=slopes, offsets=offsets)
    return card, replace(raw, topic_scores=card.calibration.topics(logits))


def _with_doubtful_scores(card: Card, raw: Predictions) -> Predictions:
    def scaled(one: Initiative) -> Initiative:
        score = card.calibration.initiatives(np.array(one.score))
        return replace(one, score=round(float(score), 4))

    return replace(raw, doubtful=[tuple(map(scaled, page)) for page in raw.doubtful])


def _measured(card: Card, raw: Predictions) -> dict[str, float]:
    result = raw.evaluate(card)
    measured = {"kind_accuracy": result.kind_accuracy}
    if result.micro and result.macro:
        measured["topic_micro_f1"] = result.micro.f1.value
        measured["topic_macro_f1"] = result.macro.f1.value
    if result.initiatives:
        f1 = result.initiatives.min_match.f1.value, result.initiatives.exact_match.f1.value
        measured["min_match_f1"], measured["exact_match_f1"] = f1
        log.info("Validation: initiatives Min Match F1 %.3f, Exact Match F1 %.3f", *f1)
    return {name: round(value, 4) for name, value in measured.items() if value is not None}
