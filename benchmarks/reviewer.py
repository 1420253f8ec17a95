"""A simulated reviewer, who reads units on one topic and answers from their labels."""

import re
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from esglean.taxonomy import Topic
from esglean.training.feedback import leads
from esglean.training.feedback.comparison import Incumbent, compare
from esglean.training.feedback.fitting import fit_head
from esglean.training.feedback.lessons import Background, Lessons
from esglean.training.feedback.remaining import estimate_remaining, histogram

FIRST_RETRAINING, GROWTH = 20, 1.5  # after 20 decisions, then whenever there are half as many again
LAST_RETRAINING = 0.25  # as a share of the units
FETCHED = 10  # the Review page asks for the queue again after about so many decisions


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


def near_leads(
    answers: Lessons, scores: np.ndarray, read: np.ndarray, scored_then: np.ndarray
) -> np.ndarray:
    """The scores by which the order `nearby` ranks."""
    lowest = np.ones(len(scores))
    found = read[(answers.answer[read] == 1) & (scored_then[read] < leads.DOUBTED_BELOW)]
    for lead in found[-leads.MOST_LEADS :]:
        near = np.arange(max(lead - leads.REACH, 0), min(lead + leads.REACH + 1, len(scores)))
        near = near[answers.page[near] == answers.page[lead]]
        lowest[near] = np.minimum(lowest[near], scored_then[lead])
    return leads.lifted(scores, lowest)


def review(
    answers: Lessons, background: Background, thresholds: np.ndarray, nearby: bool = False
) -> Review:
    """Surest first, retraining as the workspace does. `answers` has a row for every unit.

    An answer reaches the model only once its unit is read.
    """
    topic, incumbent = answers.question[0], None
    scores, read = answers.topics[:, topic], np.arange(0)
    estimates, retrainings, promotions = [], 0, 0
    scored_then = np.ones(len(answers))

    def queue() -> np.ndarray:
        order = best_first(near_leads(answers, scores, read, scored_then) if nearby else scores)
        return order[~np.isin(order, read)]

    while True:
        unread = queue()
        remaining = answers.answer[unread].sum()
        guess = estimate_remaining(histogram(scores[unread]), scores[read], answers.answer[read])
        estimates.append((*guess, remaining))
        due = max(FIRST_RETRAINING, round(GROWTH * len(read)))
        if not remaining or due > LAST_RETRAINING * len(answers):
            return Review(np.append(read, unread), np.array(estimates), retrainings, promotions)
        while len(read) < due:
            fetched = queue()[: min(FETCHED, due - len(read))]
            read, scored_then[fetched] = np.append(read, fetched), scores[fetched]
        lessons = answers[read]
        comparison = compare(lessons, background, thresholds, incumbent)
        retrainings += 1
        if comparison and not comparison.setbacks:
            incumbent = Incumbent(fit_head(lessons, background), lessons)
            scores = incumbent.head.topics(answers.topics, answers.vectors)[:, topic]
            promotions += 1
