"""`evaluate`: a model's answers against labelled units."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress, zip_longest
from os import PathLike

import numpy as np

from esglean.evaluation.bootstrap import Scores
from esglean.evaluation.initiatives import InitiativeScores, score_initiatives
from esglean.evaluation.metrics import TopicScores, calibration_error, label_matrix, score_topics
from esglean.evaluation.spans import judged_spans
from esglean.evaluation.tradeoff import precision_at_recall
from esglean.labelled import LabelledPage, LabelledUnit, labelled_spans, read_labelled
from esglean.labelled.known import known_initiatives, known_topics
from esglean.models.card import Card
from esglean.models.catalogue import ModelChoice, resolve_model
from esglean.models.modes import BALANCED, checked_mode
from esglean.models.protocol import Model, PageScores
from esglean.progress import Progress, silent, tracked
from esglean.reading.page_languages import page_languages
from esglean.report import Initiative
from esglean.storage import user_path
from esglean.taxonomy import KINDS

log = logging.getLogger(__name__)

HIGH_RECALL = 0.98  # at which Deshayes and Murnaghan give each topic's precision


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """`macro` averages the topics that occur in the labels.

    `any_topic` asks only whether a unit has some topic. `precision_at_high_recall` is each topic's
    at the threshold of its own that reaches recall 0.98 on these labels, whatever the mode.

    What the model or the labels lack is None or empty, and `not_scored` gives the reason for each
    of "topics", "kinds", "initiatives" and "sdgs".
    """

    model: str
    mode: str
    languages: tuple[str, ...]
    report_count: int
    unit_count: int
    micro: Scores | None
    macro: Scores | None
    any_topic: Scores | None
    topics: dict[str, Scores]
    precision_at_high_recall: dict[str, float]
    calibration_error: float | None
    kind_accuracy: float | None
    kinds: dict[str, Scores]
    initiatives: InitiativeScores | None
    not_scored: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Predictions:
    """Labels and scores side by side: a row for each unit, a tuple of initiatives for each page.

    Only the `topics_known` pairs count. Initiatives that the labels cannot judge are left out.
    """

    pages: list[LabelledPage]
    topics: np.ndarray
    topics_known: np.ndarray
    topic_scores: np.ndarray
    kinds: np.ndarray
    kind_scores: np.ndarray
    initiatives: list[tuple[Initiative, ...]]
    doubtful: list[tuple[Initiative, ...]] = field(default_factory=list)

    def evaluate(self, card: Card, mode: str | float = BALANCED) -> Evaluation:
        point = card.point(mode)
        flagged = card.flagged(self.topic_scores, point.mode)
        pairs = zip_longest(self.initiatives, self.doubtful, fillvalue=())
        found = [point.initiatives(sure + doubtful) for sure, doubtful in pairs]
        units = [unit for page in self.pages for unit in page]
        not_scored = self._not_scored(card, units)
        topics, calibration = (
            (None, None) if "topics" in not_scored else self._topics(card, flagged, units)
        )
        kinds = None if "kinds" in not_scored else self._kinds(units)
        return Evaluation(
            model=card.name,
            mode=point.mode,
            languages=tuple(sorted({unit.language for unit in units} - {""})),
            report_count=len({unit.report for unit in units}),
            unit_count=len(units),
            micro=topics.micro if topics else None,
            macro=topics.macro if topics else None,
            any_topic=self._any_topic(flagged, units) if topics else None,
            topics=topics.topics if topics else {},
            precision_at_high_recall=self._precisions(card),
            calibration_error=calibration,
            # With one label and one answer a unit, micro recall is accuracy.
            kind_accuracy=kinds.micro.recall.value if kinds else None,
            kinds=kinds.topics if kinds else {},
            initiatives=None if "initiatives" in not_scored else self._initiatives(found),
            not_scored=not_scored,
        )

    def _not_scored(self, card: Card, units: list[LabelledUnit]) -> dict[str, str]:
        given_and_labelled = {
            "topics": (card.topics, self.topics_known.any()),
            "kinds": (card.kinds, self.kinds.any()),
            "initiatives": (card.finds_initiatives, any(unit.initiative for unit in units)),
            "sdgs": (
                card.goals,
                any(unit.initiative and unit.sdgs for unit in units),
            ),
        }
        return {
            part: "the labels have none" if given else "the model gives none"
            for part, (given, labelled) in given_and_labelled.items()
            if not (given and labelled)
        }

    def _topics(
        self, card: Card, flagged: np.ndarray, units: list[LabelledUnit]
    ) -> tuple[TopicScores, float]:
        rows = np.asarray(self.topics_known.any(axis=1))
        truth, scores, known = self.topics[rows], self.topic_scores[rows], self.topics_known[rows]
        reports = [unit.report for unit in compress(units, rows)]
        return (
            score_topics(truth, flagged[rows] & known, card.topics, reports),
            calibration_error(truth[known], scores[known]),
        )

    def _any_topic(self, flagged: np.ndarray, units: list[LabelledUnit]) -> Scores | None:
        """Only a unit whose every topic is labelled can be known to have none."""
        if not (rows := np.asarray(self.topics_known.all(axis=1))).any():
            return None
        truth, ours = (np.asarray(one[rows].any(axis=1))[:, None] for one in (self.topics, flagged))
        reports = [unit.report for unit in compress(units, rows)]
        return score_topics(truth, ours, ["any"], reports).micro

    def _precisions(self, card: Card) -> dict[str, float]:
        arrays = self.topics.T, self.topic_scores.T, self.topics_known.T
        return {
            topic: precision_at_recall(truth[known], scores[known], HIGH_RECALL)
            for topic, truth, scores, known in zip(card.topics, *arrays, strict=True)
            if truth[known].any()
        }

    def _kinds(self, units: list[LabelledUnit]) -> TopicScores:
        known = np.flatnonzero(self.kinds.any(axis=1))
        chosen = np.eye(len(KINDS), dtype=bool)[self.kind_scores[known].argmax(axis=1)]
        reports = [units[index].report for index in known]
        return score_topics(self.kinds[known], chosen, list(KINDS), reports)

    def _initiatives(self, by_page: list[tuple[Initiative, ...]]) -> InitiativeScores:
        pairs = zip(self.pages, by_page, strict=True)
        known = [(page, found) for page, found in pairs if any(known_initiatives(page))]
        return score_initiatives(
            [{span: page[span[0]].sdgs for span in labelled_spans(page)} for page, _ in known],
            [{(one.units[0], one.units[-1] + 1): one.sdgs for one in found} for _, found in known],
            [page[0].report for page, _ in known],
        )


def evaluate(
    path: str | PathLike[str],
    *,
    model: ModelChoice = None,
    mode: str | float = BALANCED,
    languages: str | Iterable[str] | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Score a model on a file or folder of labelled units, at its card's thresholds for `mode`.

    `languages` defaults to those that the model covers; "all" takes every unit.

    >>> esglean.evaluate("labelled.jsonl").topics["safety"].recall.value
    1.0
    """
    mode, scorer = checked_mode(mode), resolve_model(model)
    scorer.card.point(mode)  # a mode that the card lacks is refused before the long part
    return predict_file(path, scorer, languages, progress).evaluate(scorer.card, mode)


def predict_file(
    path: str | PathLike[str],
    scorer: Model,
    languages: str | Iterable[str] | None,
    progress: Progress,
) -> Predictions:
    wanted = [languages] if isinstance(languages, str) else list(languages or scorer.card.languages)
    pages = read_labelled(user_path(path), () if "all" in wanted else wanted)
    predictions = predict(scorer, pages, progress)
    if any(unit.not_topics is not None for page in pages for unit in page):
        known = predictions.topics_known
        log.warning(
            "%s: only %s of %s (unit, topic) pairs are labelled, and only those are scored. "
            "If a model chose which to label, recall is too high.",
            *(path, f"{known.sum():,}", f"{known.size:,}"),
        )
    return predictions


def predict(model: Model, pages: list[LabelledPage], progress: Progress = silent) -> Predictions:
    scoring = model.score([[unit.text for unit in page] for page in pages], languages_of(pages))
    return compared(model.card, pages, list(tracked(scoring, len(pages), "Scoring", progress)))


def languages_of(pages: list[LabelledPage]) -> list[str]:
    """As analysis would find them. What the labels state stands for the report's language."""
    return [
        language
        for page in pages
        for language in page_languages([[unit.text for unit in page]], page[0].language)
    ]


def compared(card: Card, pages: list[LabelledPage], scored: list[PageScores]) -> Predictions:
    units = [unit for page in pages for unit in page]
    return Predictions(
        pages=pages,
        topics=label_matrix([unit.topics for unit in units], card.topics),
        topics_known=known_topics(units, card.topics),
        topic_scores=np.concatenate([page.topics for page in scored]),
        kinds=label_matrix([[unit.kind] for unit in units], list(KINDS)),
        kind_scores=np.concatenate([page.kinds for page in scored]),
        initiatives=[
            _judged(page, one.initiatives) for page, one in zip(pages, scored, strict=True)
        ],
        doubtful=[_judged(page, one.doubtful) for page, one in zip(pages, scored, strict=True)],
    )


def _judged(page: LabelledPage, found: tuple[Initiative, ...]) -> tuple[Initiative, ...]:
    by_span = {(one.units[0], one.units[-1] + 1): one for one in found}
    spans = judged_spans(by_span, labelled_spans(page), known_initiatives(page))
    return tuple(by_span[span] for span in spans)
