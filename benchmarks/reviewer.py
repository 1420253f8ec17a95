"""A simulated reviewer, who reads units on one topic and answers from their labels."""

import re
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from esglean.taxonomy import Topic
from esglean.training.feedback.comparison import Incumbent, compare
from esglean.training.feedback.fitting import fit_head
from esglean.training.feedback.lessons import Background, Lessons
from esglean.training.feedback.remaining import estimate_remaining, histogram

FIRST_RETRAINING, GROWTH = 20, 1.5  # after 20 decisions, then whenever there are half as many again
LAST_RETRAINING = 0.25  # as a share of the units


@dataclass(frozen=True)
class Review:
    """`estimates` has a row for each pause: expected, low, high, and the true count remaining."""

    order: np.ndarray
    estimates: np.ndarray
    retrainings: int
    promotions: int


def best_first(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")


def keyword_scores(texts: list[str], topics: list[Topic]) -> np.ndarray:
    """TF-IDF cosine with each topic's name and description. Words are cut to six letters."""
    words = TfidfVectorizer(stop_words="english").build_analyzer()
    search = TfidfVectorizer(
        analyzer=lambda text: [re.sub("s$", "", word)[:6] for word in words(text)],
        sublinear_tf=True,
    )
    units = search.fit_transform(texts)
    queries = search.transform([f"{topic.name} {topic.description}" for topic in topics])
    return (units @ queries.T).toarray()


def review(answers: Lessons, background: Background, thresholds: np.ndarray) -> Review:
    """Surest first, retraining as the workspace does. `answers` has a row for every unit.

    An answer reaches the model only once its unit is read.
    """
    topic, incumbent = answers.question[0], None
    scores, read = answers.topics[:, topic], np.arange(0)
    estimates, retrainings, promotions = [], 0, 0
    while True:
        unread = best_first(scores)
        unread = unread[~np.isin(unread, read)]
        remaining = answers.answer[unread].sum()
        guess = estimate_remaining(histogram(scores[unread]), scores[read], answers.answer[read])
        estimates.append((*guess, remaining))
        due = max(FIRST_RETRAINING, round(GROWTH * len(read)))
        if not remaining or due > LAST_RETRAINING * len(answers):
            return Review(np.append(read, unread), np.array(estimates), retrainings, promotions)
        read = np.append(read, unread[: due - len(read)])
        lessons = answers[read]
        comparison = compare(lessons, background, thresholds, incumbent)
        retrainings += 1
        if comparison and not comparison.setbacks:
            incumbent = Incumbent(fit_head(lessons, background), lessons)
            scores = incumbent.head.topics(answers.topics, answers.vectors)[:, topic]
            promotions += 1
