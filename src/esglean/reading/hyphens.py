"""Undoing hyphenation, with the report's own words as the dictionary."""

import re

_BREAK = re.compile("[-\xad\u2010\u2011]\n")
_WORD = re.compile(r"[^\W\d_\u2e80-\uffff]++(?:-[^\W\d_]++)*")
_LAST_PART = re.compile(r"[^\W\d_]*$")
_FIRST_PART = re.compile(r"[^\W\d_]*")
_SUSPENDING = frozenset("and or to et ou und oder".split())  # as in "short- and long-term"
_COMPOUND_HEADS = frozenset(
    """low high long short mid non self well third first second zero full cross large small
    year anti""".split()
)
_COMPOUND_TAILS = frozenset(
    """based related term owned friendly efficient intensive specific driven led oriented neutral
    free scale party zero effective stressed saving level focused linked making""".split()
)
_SOLID = re.compile(
    "anti(?:bio|bod|cip|mic)|high(?:li|way|lan)|short(?:age|fall|com|en|list)|long(?:ev|it)"
    "|second(?:ar|m)|midd|none|nonp|lower|largest"
)


class Spellings:
    def __init__(self) -> None:
        self._seen: set[str] = set()

    def __contains__(self, word: str) -> bool:
        return word in self._seen

    def learn(self, text: str) -> None:
        """Take in a page. The halves of a word that is broken over two lines are not trusted."""
        parts = _BREAK.split(text.lower())
        for place, part in enumerate(parts):
            tokens = set(part.split()[place > 0 : -1 if place + 1 < len(parts) else None])
            self._seen.update(_WORD.findall(" ".join(tokens - self._seen)))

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
        known = known and not _SOLID.match(head + tail)
        return "-" if both_words or known or (in_chain and tail in self._seen) else ""


def _match(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found.group() if found else ""
