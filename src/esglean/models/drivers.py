"""The words that drive a topic's score, found by leaving words out and scoring again."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from esglean.errors import UsageError
from esglean.models.correction import topic_logits
from esglean.models.protocol import Model

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, cut into pairs of characters
_LETTERS = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,2}}|{_LETTERS}(?:['\u2019]{_LETTERS})?")
# Leaving one of these out changes the score by breaking the grammar, which explains nothing.
_GRAMMAR = re.compile(
    "a|about|all|also|an|and|any|are|as|at|be|been|but|by|can|do|each|for|from|had|has|have|in|"
    "into|is|it|its|may|more|of|on|or|other|our|so|such|than|that|the|their|them|there|these|they|"
    "this|those|to|us|was|we|were|what|when|where|which|while|who|will|with|you|your",
    re.IGNORECASE,
)
_READ_CHARACTERS = 3000  # the cost is bounded: a long text is read this far,
_STRETCH_WORDS = 18  # and only its best stretch of so many words is taken apart
_MOST_WORDS = 5
_LEAST_GAIN, _LEAST_SHARE = 0.05, 0.2  # in logits, and of the strongest word's gain

_Word = re.Match[str]


def driving_words(
    model: Model, text: str, topic: str, language: str = ""
) -> tuple[tuple[int, int, float], ...]:
    """(start, end, weight) of the few words that raise the score most. The strongest weighs 1.

    A word is credited with the mean of what the text loses without it, and what it adds to the
    bare grammar. The first alone would overlook two words that say the same. The text is scored
    without its page, and a repeated word is left out, and marked, everywhere.
    """
    if topic not in model.card.topics:
        raise UsageError(f"The model '{model.card.name}' has no topic '{topic}'.")
    text = text[:_READ_CHARACTERS]
    words = [word for word in _WORD.finditer(text) if _has_meaning(word[0])]
    if not words:
        return ()
    stretches = _stretches(text, words)
    best = _logits(model, stretches, topic, language).argmax() if len(stretches) > 1 else 0
    stretch = stretches[best]
    tried = list(dict.fromkeys(filter(_has_meaning, map(str.lower, _WORD.findall(stretch)))))
    every = set(tried)
    left_out = [set(), every, *({one} for one in tried), *(every - {one} for one in tried)]
    whole, bare, *rest = _logits(
        model, [_without(some, stretch) for some in left_out], topic, language
    )
    lacking, alone = np.split(np.array(rest), 2)
    gains = (whole - lacking + alone - bare) / 2
    weights = {
        tried[place]: round(float(gains[place] / gains.max()), 2)
        for place in np.argsort(-gains, kind="stable")[:_MOST_WORDS]
        if gains[place] >= max(_LEAST_GAIN, _LEAST_SHARE * gains.max())
    }
    return tuple(
        (*word.span(), weights[key]) for word in words if (key := word[0].lower()) in weights
    )


def _has_meaning(word: str) -> bool:
    return not (word.isdigit() or _GRAMMAR.fullmatch(word))


def _stretches(text: str, words: Sequence[_Word]) -> list[str]:
    groups = np.array_split(np.arange(len(words)), -(-len(words) // _STRETCH_WORDS))
    cuts = [0, *(words[group[0]].start() for group in groups[1:]), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _without(unwanted: set[str], text: str) -> str:
    return _WORD.sub(lambda word: "" if word[0].lower() in unwanted else word[0], text)


def _logits(model: Model, texts: Sequence[str], topic: str, language: str) -> np.ndarray:
    column = model.card.topics.index(topic)
    pages = model.score([[text] for text in texts], [language] * len(texts))
    return topic_logits(np.array([page.topics[0, column] for page in pages]))
