"""Matching labelled units to those that the reader cut from the same page, by their text."""

import unicodedata
from collections.abc import Sequence

_PIECE = 4  # characters
_LEAST_OVERLAP = 0.6


def squeezed(text: str) -> str:
    """Letters and digits only, since readers differ in spaces, hyphens and bullets."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def best_matches(wanted: Sequence[str], offered: Sequence[str]) -> list[int | None]:
    """For each wanted text, the most similar offered one, if 60% of the shorter is in the other.

    Among equals, one that is not yet taken wins, so repeated table rows pair up in order.
    """
    offers = [pieces_of(text) for text in offered]
    matches: list[int | None] = []
    for pieces in map(pieces_of, wanted):
        candidates = [
            (shared / (len(pieces) + len(offer)), index not in matches, -index)
            for index, offer in enumerate(offers)
            if (shared := len(pieces & offer)) >= _LEAST_OVERLAP * min(len(pieces), len(offer))
        ]
        matches.append(-max(candidates)[2] if candidates else None)
    return matches


def pieces_of(text: str) -> set[str]:
    letters = squeezed(text)
    return {letters[start : start + _PIECE] for start in range(max(len(letters) - _PIECE + 1, 1))}
