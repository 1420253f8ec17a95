"""News articles: their sentences, their issues, and the sentence that supports each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, tee

import numpy as np

from esglean.models.card import Card
from esglean.models.protocol import NewsClassifier
from esglean.reading.sentences import sentence_starts

Span = tuple[int, int]

# A line that goes on in lower case was only wrapped.
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?=[ \t]*[a-zà-ÿ]))*")


@dataclass(frozen=True)
class TaggedArticle:
    """`scores` and `evidence` follow the card's labels. Evidence is a span of the text."""

    scores: np.ndarray
    evidence: tuple[Span, ...]
    vector: np.ndarray


def tag_articles(model: NewsClassifier, texts: Iterable[str]) -> Iterator[TaggedArticle]:
    """Lazily, and in order. A text with no words scores 0 on every issue."""
    ahead, behind = tee((text, sentence_spans(text)) for text in texts)
    results = model.read([text[start:end] for start, end in spans] for text, spans in ahead)
    for result, (_, spans) in zip(results, behind, strict=True):
        evidence = tuple(spans[place] if spans else (0, 0) for place in result.support.tolist())
        yield TaggedArticle(result.issues, evidence, result.vector)


def chosen_issues(scores: np.ndarray, card: Card) -> list[str]:
    """Best first. None means that the article is on no ESG issue."""
    ranked = sorted(zip(card.labels, scores.tolist(), strict=True), key=lambda pair: -pair[1])
    chosen = [code for code, score in ranked if score >= card.thresholds[code]]
    if not chosen and ranked[0][1] >= card.recipe.get("top_threshold", 1):
        return [ranked[0][0]]  # torn between issues, which is not the same as on none
    return chosen[:1] if card.recipe.get("head") == "single" else chosen


def sentence_spans(text: str) -> list[Span]:
    """Those that have a letter."""
    spans = []
    for paragraph in _PARAGRAPH.finditer(text):
        words, offset = paragraph.group(), paragraph.start()
        for start, end in pairwise([0, *sentence_starts(words), len(words)]):
            if any(map(str.isalpha, sentence := words[start:end].rstrip())):
                spans.append((offset + start, offset + start + len(sentence)))
    return spans
