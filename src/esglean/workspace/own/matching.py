"""Which units have one of a topic's keywords, or match one of its regular expressions.

Keywords are found as a search finds a phrase. Expressions run in RE2, whose time is linear in the
text. So one that is accepted cannot run away, on this library or on a report that comes later.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
import re2

from esglean.errors import UsageError
from esglean.taxonomy.definitions import TopicDefinition
from esglean.workspace import query
from esglean.workspace.database import Db
from esglean.workspace.own.terms import texts_of
from esglean.workspace.readings import id_range, place_of
from esglean.workspace.words import encodable, words_of

_MOST_STEPS = 10_000  # of a compiled expression, each of which a character may have to take
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_SHORTEST_PREFIX = 3
_CURES = {
    "invalid perl operator": "Look-ahead and look-behind can run away. Do without them",
    "invalid escape": "Do without it. Back-references such as \\1 can run away",
    "invalid repetition": "Repeat a part 1,000 times at most, and the least before the most",
    "pattern too large": "Repeat less, or write + for a long count",
}


class Matcher:
    """Raises `UsageError` for a keyword or an expression that cannot be used."""

    def __init__(self, definition: TopicDefinition) -> None:
        self._terms = list(map(_term, definition.keywords))
        self._patterns = list(map(_compiled, definition.patterns))

    def in_reading(self, db: Db, reading: int, unit_count: int) -> np.ndarray:
        found = np.zeros(unit_count, bool)
        if self._terms:
            rows = db.execute(
                "SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?",
                (query.all_of(self._terms, " OR "), *id_range(reading)),
            )
            found[[place_of(id) for (id,) in rows]] = True
        if self._patterns:
            found |= [self._fits(unit.text) for unit in texts_of(db, reading)]
        return found

    def in_texts(self, texts: Sequence[str]) -> np.ndarray:
        found = np.array(list(map(self._fits, texts)), bool)
        if self._terms and texts:
            found |= [
                query.count_marks(one) > 0 for one in query.marked(texts, self._terms, " OR ")
            ]
        return found

    def _fits(self, text: str) -> bool:
        plain = _plain(encodable(text)).encode()
        return any(pattern.search(plain) for pattern in self._patterns)


def _term(keyword: str) -> query.Term:
    if not (words := tuple(words_of(keyword))):
        raise UsageError(f"The keyword '{keyword}' has no letter or digit. Make it a pattern.")
    return query.Term(keyword, words, keyword.endswith("*") and len(words[-1]) >= _SHORTEST_PREFIX)


def _plain(text: str) -> str:
    """Without accents, since RE2's \\w and \\b know only ASCII letters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))


def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.case_sensitive, options.log_errors, options.never_capture = False, False, True
    # A full-width bracket means itself, and must not turn into syntax.
    plain = "".join(one if one.isascii() else re2.escape(_plain(one)) for one in pattern)
    try:
        compiled = re2.compile(plain.encode(), options)
    except re2.error as error:
        problem = error.args[0].decode(errors="replace")
        cures = [cure for start, cure in _CURES.items() if problem.startswith(start)]
        cure = cures[0] if cures else "Put a backslash before a bracket or sign that means itself"
        raise UsageError(f"The pattern '{pattern}' cannot be used: {problem}. {cure}.") from None
    if compiled.programsize > _MOST_STEPS:
        cure = _CURES["pattern too large"]
        raise UsageError(f"The pattern '{pattern}' would take too long to run. {cure}.")
    if compiled.search(b""):
        raise UsageError(
            f"The pattern '{pattern}' matches an empty text, so it finds nothing in particular. "
            "Look for a stray |, * or ?."
        )
    return compiled
