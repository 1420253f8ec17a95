"""Whether a text could name a metric, told without cutting it into tokens.

Few sentences name one, and cutting costs many times more than this look. It may say yes wrongly,
but never no: each word of a name, or what the tokeniser makes it from, must be in the text.
"""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from esglean.figures.lexicon import Lexicon, term_of
from esglean.figures.tokens import RESPELT
from esglean.taxonomy.metrics import Words

_MOST_REMEMBERED = 50_000  # words


class _Term(NamedTuple):
    """It is one of `words`, and its clue counts only with the `rest` of its phrase."""

    words: Words
    rest: tuple[str, ...]


class Clues:
    def __init__(self, lexicon: Lexicon) -> None:
        self._names = [name for one in lexicon.metrics for name in (*one.names, *one.stand_ins)]
        self._terms: dict[str, list[_Term]] = defaultdict(list)
        for words in set(chain.from_iterable(self._names)):
            for word in words:
                *others, longest = sorted(term_of(word).rstrip("*").split(" "), key=len)
                rest = tuple(one for one in others if _spellings(one) == {one})
                for clue in _spellings(longest):
                    self._terms[clue].append(_Term(words, rest))
        self._find_any = re.compile("|".join(map(re.escape, self._terms))).search
        self._remembered = lru_cache(_MOST_REMEMBERED)(self._terms_in)

    def could_name(self, folded: str) -> bool:
        terms = chain.from_iterable(map(self._remembered, folded.split()))
        lists = {words for words, rest in terms if not rest or all(map(folded.__contains__, rest))}
        return any(map(lists.issuperset, self._names))

    def _terms_in(self, word: str) -> tuple[_Term, ...]:
        clues = filter(word.__contains__, self._terms) if self._find_any(word) else ()
        return tuple(term for clue in clues for term in self._terms[clue])


@lru_cache(maxsize=8)
def clues_of(lexicon: Lexicon) -> Clues:
    return Clues(lexicon)


def _spellings(start: str) -> set[str]:
    """A text that has a token with this start has one of these."""
    return {start}.union(*(printed for word, printed in RESPELT.items() if word.startswith(start)))
