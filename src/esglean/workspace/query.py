"""What a user types into a search, as FTS5 takes it. Nothing typed is ever FTS5's syntax."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from esglean.errors import UsageError
from esglean.workspace.words import encodable, fold, is_unspaced, origins, words_of

MAX_QUERY_LENGTH = 2000

_PIECE = re.compile(r'["“”„«「]([^"“”»」]*)["“”»」]|([^\s"“”，、。；：！？（）《》]+)')
# Only in lower case: "Plan A" and "IN" mean something.
_JOINING = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"}
_OPEN, _CLOSE = "\x01", "\x02"
_MARK = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}")


@dataclass(frozen=True)
class Term:
    """Words that must stand together: "net zero", net-zero, 4.5% or 温室气体."""

    typed: str
    words: tuple[str, ...]
    is_prefix: bool = False
    is_quoted: bool = False

    def __str__(self) -> str:
        return f'"{" ".join(self.words)}"{"*" * self.is_prefix}'


def parse(typed: str) -> list[Term]:
    if len(typed) > MAX_QUERY_LENGTH:
        raise UsageError(f"A search may have {MAX_QUERY_LENGTH:,} characters. Shorten it.")
    pieces = _PIECE.findall(encodable(typed))
    return [
        Term(quoted or bare, words, bare.endswith("*") and len(words[-1]) > 2, bool(quoted))
        for quoted, bare in pieces
        if (words := tuple(words_of(quoted or bare)))
    ]


def required(terms: Sequence[Term]) -> list[Term]:
    """So "health and safety" finds "Health & Safety". It is also several times quicker."""
    return [term for term in terms if term.is_quoted or term.typed not in _JOINING] or list(terms)


def all_of(terms: Sequence[Term], joint: str = " ") -> str:
    return joint.join(dict.fromkeys(map(str, terms)))


def as_phrase(terms: Sequence[Term]) -> str:
    """Without the joining words at its ends, which say little and are slow to find."""
    kept = required(terms)
    first, last = terms.index(kept[0]), len(terms) - terms[::-1].index(kept[-1])
    return " + ".join(map(str, terms[first:last]))


def in_pairs(terms: Sequence[Term]) -> list[Term]:
    """Chinese typed without spaces, cut into words of two characters, which most words have."""
    cut = []
    for term in terms:
        if term.is_quoted or len(term.words) < 4 or not all(map(is_unspaced, term.words)):
            cut.append(term)
        else:
            pairs = (term.words[start : start + 2] for start in range(0, len(term.words), 2))
            cut += [Term("".join(pair), pair) for pair in pairs]
    return cut


def marked(texts: Sequence[str], terms: Sequence[Term], joint: str = " ") -> list[str]:
    """Each text folded, with the terms marked by the same stemmer that found them."""
    folded = [fold(text).replace(_OPEN, " ").replace(_CLOSE, " ") for text in texts]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(
            "CREATE VIRTUAL TABLE found USING fts5 "
            "(words, columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 0')"
        )
        db.executemany("INSERT INTO found (rowid, words) VALUES (?, ?)", enumerate(folded))
        query = "SELECT rowid, highlight(found, 0, ?, ?) FROM found WHERE found MATCH ?"
        for place, text in db.execute(query, (_OPEN, _CLOSE, all_of(terms, joint))):
            folded[place] = text
    return folded


def count_marks(marked_text: str) -> int:
    return marked_text.count(_OPEN)


def spans_in(text: str, marked_text: str) -> tuple[tuple[int, int], ...]:
    """Where the marks stand in the text as it is printed."""
    places, spans = [*origins(text), len(text)], []
    for number, mark in enumerate(_MARK.finditer(marked_text)):
        start = mark.start() - 2 * number
        last = start + len(mark[1]) - 1
        # Up to the next character, so that an accent typed after its letter is inside.
        spans.append((places[start], max(places[last] + 1, places[last + 1])))
    return tuple(spans)
