"""Undoing hyphenation, with the report's own words as the dictionary."""

import re

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_PART = re.compile(r"[^\W\d_]*$")
_FIRST_PART = re.compile(r"[^\W\d_]*")
_SUSPENDING = frozenset("and or to et ou und oder".split())  # as in "short- and long-term"
_COMPOUND_HEADS = frozenset(
    """low high long short mid non self well third first second net zero full cross large small
    year anti""".split()
)
_COMPOUND_TAILS = frozenset(
    """based related term owned friendly efficient intensive specific driven led oriented neutral
    free scale party level focused linked making""".split()
)


class Spellings:
    def __init__(self) -> None:
        self._seen: set[str] = set()

    def learn(self, line: str) -> None:
        """A line's first and last words may be halves of words, so they are not trusted."""
        words = _WORD.findall(line.lower())
        start = 1 if line[:1].islower() else 0
        self._seen.update(words[start : -1 if line.endswith(("-", "\xad")) else None])

    def joint(self, before: str, after: str) -> str:
        """What replaces the hyphen that ends a line: nothing, "-" or "- "."""
        head = _match(_LAST_PART, before[-40:]).lower()
        tail = _match(_FIRST_PART, after)
        if not head or not tail or (tail[0].isupper() and not before.isupper()):
            return "-"
        tail = tail.lower()
        if after.lower() in _SUSPENDING and head + tail not in self._seen:
            return "- "
        if f"{head}-{tail}" in self._seen:
            return "-"
        if head + tail in self._seen:
            return ""
        both_words = all(len(part) > 3 and part in self._seen for part in (head, tail))
        in_chain = "-" in before or after[len(tail) :].startswith("-")
        known = (head in _COMPOUND_HEADS and len(tail) > 3) or tail in _COMPOUND_TAILS
        return "-" if both_words or known or (in_chain and tail in self._seen) else ""


def _match(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found.group() if found else ""
