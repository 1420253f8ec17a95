"""A model of news that goes by keywords, and files of news."""

import csv
import zlib
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from esglean.models.card import WEIGHTS_FILE, Calibration, Card, read_card, write_card
from esglean.models.protocol import ArticleScores
from esglean.taxonomy import ISSUES

# "paywall" stands for a word that misleads the model.
WORDS = {
    "water": ("E05", 0.9),
    "carbon": ("E01", 0.8),
    "strike": ("S01", 0.7),
    "hackers": ("S07", 0.95),
    "paywall": ("G02", 0.6),
    "spill": ("E08", 0.45),
}
_WIDTH = 32


class Keywords:
    def __init__(self, folder):
        self.card = read_card(folder)

    def read(self, articles):
        for sentences in articles:
            scores, support = np.full(len(ISSUES), 0.01), np.zeros(len(ISSUES), int)
            vector = np.zeros(_WIDTH)
            for place, sentence in enumerate(sentences):
                for word in sentence.lower().strip(".!").split():
                    vector[zlib.crc32(word.encode()) % _WIDTH] += 1
                    if word in WORDS:
                        column = self.card.labels.index(WORDS[word][0])
                        scores[column], support[column] = WORDS[word][1], place
            yield ArticleScores(scores, support, vector / max(np.linalg.norm(vector), 1))


@contextmanager
def keyword_news(folder, weights=b"first"):
    """Yields its folder. Meanwhile, workspaces in this process load it for any model of news."""
    folder.mkdir(exist_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(weights)
    card = Card(
        name="keywords",
        type="news",
        description="",
        languages=[],
        base=None,
        data={},
        recipe={},
        topics=[],
        kinds=[],
        calibration=Calibration(slopes=[], offsets=[], kind_temperature=1),
        thresholds=dict.fromkeys(ISSUES, 0.5),
        labels=list(ISSUES),
    )
    write_card(card, folder)
    with patch("esglean.workspace.news.tagging.load_classifier", Keywords):
        yield folder


def write_news(path, rows, encoding="utf-8", delimiter=","):
    """A row is a dict, or only a title."""
    rows = [{"title": row} if isinstance(row, str) else row for row in rows]
    columns = list(dict.fromkeys(key for row in rows for key in row))
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path
