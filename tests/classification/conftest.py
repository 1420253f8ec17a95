from dataclasses import replace

import numpy as np
import pytest

from esglean.models.card import Calibration, Card
from esglean.models.protocol import ArticleScores
from esglean.taxonomy import ISSUES

WORDS = {"water": (6, 0.7), "solar": (7, 0.9), "climate": (13, 0.35), "fish": (14, 0.45)}
NEWS_WORDS = {"carbon": ("E01", 0.7), "碳": ("E01", 0.7), "strike": ("S01", 0.9)}


class Keywords:
    """Goal 13 has a lower threshold than the rest, so "climate" passes and "fish" does not."""

    def __init__(self):
        labels = [str(number) for number in range(1, 18)]
        self.seen = []
        self.card = Card(
            name="keywords",
            type="classifier",
            description="",
            languages=["en"],
            base=None,
            data={},
            recipe={},
            topics=[],
            kinds=[],
            calibration=Calibration(slopes=[], offsets=[], kind_temperature=1),
            thresholds=dict.fromkeys(labels, 0.5) | {"13": 0.3},
            labels=labels,
        )

    def probabilities(self, texts):
        for text in texts:
            self.seen.append(text)
            scores = np.full(17, 0.01, np.float32)
            for word, (goal, score) in WORDS.items():
                if word in text.lower():
                    scores[goal - 1] = score
            yield scores


class NewsKeywords:
    def __init__(self):
        self.seen = []
        self.card = replace(
            Keywords().card,
            type="news",
            languages=["en", "fr", "zh"],
            thresholds=dict.fromkeys(ISSUES, 0.5),
            labels=list(ISSUES),
        )

    def read(self, articles):
        for sentences in articles:
            self.seen.append(sentences)
            scores, support = np.full(len(ISSUES), 0.01), np.zeros(len(ISSUES), int)
            for place, sentence in enumerate(sentences):
                for word, (code, score) in NEWS_WORDS.items():
                    if word in sentence.lower():
                        column = self.card.labels.index(code)
                        scores[column], support[column] = score, place
            yield ArticleScores(scores, support, np.ones(1))


@pytest.fixture
def news_model():
    return NewsKeywords()


@pytest.fixture
def model():
    return Keywords()


@pytest.fixture
def save(tmp_path):
    def write(content, name="texts.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return write
