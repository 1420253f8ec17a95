"""How alike the subjects of two targets are."""

import re
from dataclasses import dataclass
from functools import cache

from esglean.figures.targets.marks import EMPTY
from esglean.figures.targets.vocabulary import CHINESE, LETTER, Vocabulary, vocabulary_for
from esglean.report import Target

_WORDS = re.compile(rf"[{LETTER}][{LETTER}\d]+|[\u3400-\u9fff]+")
_JOINT = "(?:, and |, | and | et | ?[&+,、及与和] ?)?"
_SCOPES = re.compile(rf"(?:scopes?|范畴|范围) ?((?:[123一二三](?![\d%]| %){_JOINT}){{1,3}})")
_STEM = 6


@dataclass(frozen=True, slots=True)
class Gist:
    """The `terms` of a subject, and the `sides` that it takes: scopes, absolute or intensity."""

    terms: frozenset[str]
    sides: tuple[frozenset[str], ...]

    def contradicts(self, other: "Gist") -> bool:
        pairs = zip(self.sides, other.sides, strict=False)
        return any(a and b and a.isdisjoint(b) for a, b in pairs)

    def overlap(self, other: "Gist") -> float:
        """The share of the shorter subject that the longer one has too."""
        least = min(len(self.terms), len(other.terms))
        return 0 if self.contradicts(other) else len(self.terms & other.terms) / max(least, 1)

    def likeness(self, other: "Gist") -> float:
        """Dice's coefficient: high only if neither says much that the other does not."""
        if self.contradicts(other):
            return 0
        return 2 * len(self.terms & other.terms) / max(len(self.terms) + len(other.terms), 1)


def gist_of(target: Target, language: str) -> Gist:
    return gist_in(target.subject or "", vocabulary_for(target.text, language))


def gist_in(text: str, words: Vocabulary) -> Gist:
    subject = words.fold(text)
    scopes = "".join(_SCOPES.findall(subject)).translate(str.maketrans("一二三", "123"))
    named = set(_WORDS.findall(subject))
    sides = [
        frozenset(
            side
            for word, side in group.items()
            if word in named or (words.amount_last and word in subject)
        )
        for group in words.apart
    ]
    scope = frozenset(re.findall("[123]", scopes))
    return Gist(terms_of(subject, words), (scope, *sides))


def terms_of(text: str, words: Vocabulary) -> frozenset[str]:
    """Stems of the words that say something; in Chinese, pairs of characters."""
    empty = _empty(words)
    terms: set[str] = set()
    for word in _WORDS.findall(words.fold(text)):
        if not word.isascii() and CHINESE.match(word):
            terms.update(word[i : i + 2] for i in range(len(word) - 1))
        elif word not in empty:
            terms.add(words.same.get(word, word).removesuffix("s")[:_STEM])
    return frozenset(terms)


@cache
def _empty(words: Vocabulary) -> frozenset[str]:
    return frozenset(
        first
        for first, phrases in words.phrases.items()
        for tokens, meaning in phrases
        if len(tokens) <= 1 + (tokens[-1] == "'")
        and meaning.lists & EMPTY
        and first not in words.same
    )
