"""The words that drive a topic's score, found by leaving words out and scoring again."""

import re
from itertools import pairwise

import numpy as np

from esglean.errors import UsageError
from esglean.models.correction import topic_logits
from esglean.models.protocol import Model

_HAN = "\u3040-\u30ff\u3400-\u9fff"
# Chinese and Japanese have no spaces. Most of their words have two characters.
_WORD = re.compile(rf"[{_HAN}]{{1,2}}|[^\W{_HAN}]+(?:['’.,-][^\W{_HAN}]+)*")
_Span = tuple[int, int]


def driving_words(model: Model, text: str, topic: str) -> tuple[tuple[int, int, float], ...]:
    """(start, end, weight) of the few words that raise the score most. The strongest weighs 1."""
    if topic not in model.card.topics:
        raise UsageError(f"The model '{model.card.name}' has no topic '{topic}'.")
    words = [match.span() for match in _WORD.finditer(text[:600])]
    if not words:
        return ()
    cuts = np.linspace(0, len(words), min(len(words), 24) + 1).astype(int)
    spans = [(words[a][0], words[b - 1][1]) for a, b in pairwise(cuts)]
    texts = [text[:600], *(text[:start] + text[end:600] for start, end in spans)]
    column = model.card.topics.index(topic)
    scores = [page.topics[0, column] for page in model.score([[one] for one in texts])]
    logits = topic_logits(np.array(scores))
    drops = logits[0] - logits[1:]
    best = [i for i in np.argsort(-drops)[:5] if drops[i] > max(0.05, 0.2 * drops.max())]
    return tuple((*spans[i], round(float(drops[i] / drops.max()), 2)) for i in sorted(best))
