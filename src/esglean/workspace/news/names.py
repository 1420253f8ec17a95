"""Finding companies' names in a text, and not the everyday words that some of them are."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from esglean.workspace.news.tokens import Token, keys_of, tokens_of
from esglean.workspace.words import is_unspaced

_WORDS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
_LEGAL_FORMS, _SIGNS, _EVERYDAY = (
    frozenset(tuple(keys_of(entry)) for entry in _WORDS[name].split())
    for name in ("legal_forms", "signs", "everyday")
)
_LONGEST_ENTRY = 6
_ACRONYM_LETTERS = 4
_ELIDED = ("l", "d", "le", "la", "les")
_WITHIN_A_NAME = re.compile(r"\s*+(?:[-‐‑'’&·+/!]|and|et)?\s*|\.", re.I)
_BETWEEN_SENTENCES = re.compile(r"[.!?:;\n“«\"|–—]| - ")
_AFTER_A_COMPANY = re.compile(r"['’]s\b| ?[(（](?:[A-Z]+ ?: ?\w+|\d{4,6})[^)）]{0,4}[)）]")


@dataclass(frozen=True)
class Name:
    """Without its legal form."""

    company: int
    tokens: tuple[Token, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(token.key for token in self.tokens)


@lru_cache(maxsize=2**14)
def bare_tokens(name: str) -> tuple[Token, ...]:
    """Of "The Alder Group, Inc.", only "Alder"."""
    tokens = tokens_of(name)
    if tokens[1:] and tokens[0].key == "the":
        del tokens[0]
    while ends := [
        size
        for size in range(1, min(len(tokens), _LONGEST_ENTRY + 1))
        if tuple(token.key for token in tokens[-size:]) in _LEGAL_FORMS
        and len("".join(token.key for token in tokens[:-size])) > 1
    ]:
        del tokens[-max(ends) :]
    return tuple(tokens)


def bare_key(name: str) -> str:
    return "".join(token.key for token in bare_tokens(name))


class Finder:
    def __init__(self, names: Iterable[tuple[int, str]]) -> None:
        self._starting: dict[str, list[Name]] = {}
        for company, written in names:
            if len(bare_key(written)) > 1:
                name = Name(company, bare_tokens(written))
                self._starting.setdefault(name.keys[0], []).append(name)

    def find(self, text: str) -> dict[int, str]:
        """Each company that it names, with the words. Of names that overlap, the longest counts."""
        if self._starting.keys().isdisjoint(keys_of(text)):
            return {}
        found: dict[int, str] = {}
        reading, free_from = _Text(text), 0
        for at, token in enumerate(reading.tokens):
            names = self._starting.get(token.key, ()) if at >= free_from else ()
            if fitting := [name for name in names if reading.names(name, at)]:
                free_from = at + max(len(name.tokens) for name in fitting)
                written = text[token.start : reading.tokens[free_from - 1].end]
                for name in fitting:
                    if at + len(name.tokens) == free_from:
                        found.setdefault(name.company, " ".join(written.split()))
        return found


class _Text:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokens_of(text)
        self._in_lower_case = {one.key for one in self.tokens if one.written.islower()}

    def names(self, name: Name, at: int) -> bool:
        end = at + len(name.tokens)
        words = self.tokens[at:end]
        if tuple(word.key for word in words) != name.keys or not self._hang_together(words):
            return False
        if is_unspaced(name.keys[-1]):
            return name.keys not in _EVERYDAY or self._is_marked(end)
        is_everyday = all(
            (key,) in _EVERYDAY or (key in self._in_lower_case and not name.tokens[1:])
            for key in name.keys
        )
        pairs = list(zip(name.tokens, words, strict=True))
        # French capitalises only a name's first word, after any article.
        judged = pairs if is_everyday else pairs[name.keys[0] in _ELIDED and len(pairs) > 1 :][:1]
        if not all(_fits(*pair, len(pairs) == 1) for pair in judged):
            return False
        if is_everyday and words[0].written.islower():
            return self._is_marked(end)
        return not is_everyday or self._is_marked(end) or self._stands_out(at, end)

    def _hang_together(self, words: Sequence[Token]) -> bool:
        return all(
            _WITHIN_A_NAME.fullmatch(gap := self.text[one.end : other.start])
            or (len(one.key) < 3 and gap == ". ")  # an initial
            for one, other in pairwise(words)
        )

    def _is_marked(self, end: int) -> bool:
        """By a legal form, a ticker, or what is said of companies."""
        last = self.tokens[end - 1]
        if _AFTER_A_COMPANY.match(self.text, last.end):
            return True
        after = self.tokens[end : end + _LONGEST_ENTRY]
        if not after or self.text[last.end : after[0].start].strip(" ,&"):
            return False
        runs = [tuple(one.key for one in after[:size]) for size in range(1, len(after) + 1)]
        # "Shell company" and "Next group" are no companies, but "Next plc" is.
        is_plain = after[0].written in ("company", "group", "groupe", "holding", "holdings", "se")
        return not is_plain and any(run in _LEGAL_FORMS or run in _SIGNS for run in runs)

    def _stands_out(self, at: int, end: int) -> bool:
        """Its capitals are not those of a sentence's start, a headline or a longer name."""
        before, after = self._neighbours(at, -1), self._neighbours(end - 1, 1)
        nearest = [next(before, None), next(after, None)]
        if nearest[0] is None and end - at == 1:
            return False
        if nearest[1] and nearest[1].written[0].isupper():
            return False
        rest = [one for one in (*nearest, *before, *after) if one]
        is_a_sentence = any(len(one.key) > 3 and one.written.islower() for one in rest)
        return is_a_sentence or any(is_unspaced(one.key) for one in rest)

    def _neighbours(self, at: int, step: int, reach: int = 12) -> Iterator[Token]:
        """Outwards, within the sentence."""
        for place in range(at + step, at + step * reach, step):
            if not 0 <= place < len(self.tokens):
                return
            first, second = sorted((place, place - step))
            if _BETWEEN_SENTENCES.search(
                self.text, self.tokens[first].end, self.tokens[second].start
            ):
                return
            yield self.tokens[place]


def _fits(own: Token, word: Token, is_alone: bool) -> bool:
    if is_alone and own.written.isupper() and len(own.key) <= _ACRONYM_LETTERS:
        return not any(map(str.islower, word.written))
    return own.written.islower() or not word.written.islower()
