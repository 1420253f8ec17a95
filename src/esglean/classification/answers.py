"""Asking a model about texts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from esglean.classification.articles import chosen_issues, tag_articles
from esglean.classification.label_sets import Label, LabelSet
from esglean.errors import UsageError
from esglean.models.card import Card
from esglean.models.protocol import Classifier, NewsClassifier

_DECIMALS = 4


class Answer(NamedTuple):
    labels: list[Label]
    scores: dict[Label, float]
    evidence: dict[Label, str]


def empty_answer(known: LabelSet) -> Answer:
    return Answer([], dict.fromkeys(known.names, 0.0), {})


def answers(
    texts: Sequence[str], model: Classifier | NewsClassifier, known: LabelSet
) -> Iterator[Answer]:
    card = model.card
    is_news = card.type == "news"
    if is_news != known.is_news or sorted(card.labels) != sorted(map(str, known.names)):
        raise UsageError(
            f"The model '{card.name}' does not give {known.noun}s. "
            f"Use '{known.default_model}', or a model trained like it."
        )
    places = {label: card.labels.index(str(label)) for label in known.names}
    if is_news:
        return _with_evidence(texts, cast(NewsClassifier, model), places)
    results = cast(Classifier, model).probabilities(texts)
    return (_by_thresholds(result.tolist(), card, places) for result in results)


def _by_thresholds(scores: list[float], card: Card, places: dict[Label, int]) -> Answer:
    labels = [one for one, place in places.items() if scores[place] >= card.thresholds[str(one)]]
    labels.sort(key=lambda label: -scores[places[label]])
    return Answer(labels, _rounded(scores, places), {})


def _with_evidence(
    texts: Sequence[str], model: NewsClassifier, places: dict[Label, int]
) -> Iterator[Answer]:
    for text, tagged in zip(texts, tag_articles(model, texts), strict=True):
        labels: list[Label] = [*chosen_issues(tagged.scores, model.card)]
        evidence = {label: text[slice(*tagged.evidence[places[label]])] for label in labels}
        yield Answer(labels, _rounded(tagged.scores.tolist(), places), evidence)


def _rounded(scores: list[float], places: dict[Label, int]) -> dict[Label, float]:
    return {label: round(scores[place], _DECIMALS) for label, place in places.items()}
