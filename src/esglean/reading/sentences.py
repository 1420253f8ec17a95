"""Where sentences end."""

import re

import sentencex

# Abbreviations that reports use and the splitter does not know.
_ABBREVIATION = re.compile(r"\b(?:approx|incl|excl|resp|ca|cf|pp|vs|fig|art|e\.g|i\.e)\.\s*$", re.I)
# The splitter keeps a quotation or a list item whole, however long. So it is shown the text
# without quotation marks, and behind a word that hides any list marker.
_WITHOUT_QUOTES = str.maketrans(dict.fromkeys('"“”«»「」', " "))
_PREFIX = "So "
_OPENING_QUOTE = re.compile(r'(?:[“«「]\s?|(?<=\s)")$')
_SPEAKER = re.compile(r'["”»] [a-z]')  # as in: “Why?” she asked


def sentence_starts(text: str, language: str = "en") -> list[int]:
    """The offsets at which the second and later sentences of a paragraph begin."""
    starts = [0]
    shown = _PREFIX + text.translate(_WITHOUT_QUOTES)
    for sentence in sentencex.get_sentence_boundaries(language, shown)[1:]:
        start = sentence["start_index"] - len(_PREFIX)
        if opening := _OPENING_QUOTE.search(text, max(start - 2, 0), start):
            start = opening.start()
        previous = text[starts[-1] : start]
        runs_on = _ABBREVIATION.search(previous[-20:]) or _SPEAKER.match(text, start - 2)
        if _has_words(previous) and _has_words(sentence["text"]) and not runs_on:
            starts.append(start)
    return starts[1:]


def _has_words(text: str) -> bool:
    """A list's number ("2.", "4.1.") is no sentence, and neither is a stray bracket."""
    return sum(map(str.isalpha, text[:200])) >= 2
