"""Where sentences end."""

import re

import sentencex

# Abbreviations that reports use and the splitter does not know.
_ABBREVIATION = re.compile(r"\b(?:approx|incl|excl|resp|ca|cf|pp|vs|fig|art|e\.g|i\.e)\.\s*$", re.I)


def sentence_starts(text: str) -> list[int]:
    """The offsets at which the second and later sentences of a paragraph begin."""
    starts = []
    previous = ""
    for sentence in sentencex.get_sentence_boundaries("en", text):
        # A list's number ("2.", "4.1.") is no sentence, and neither is a stray bracket.
        has_words = [sum(map(str.isalpha, part)) >= 2 for part in (previous, sentence["text"])]
        if all(has_words) and not _ABBREVIATION.search(previous[-20:]):
            starts.append(sentence["start_index"])
            previous = ""
        previous += sentence["text"]
    return starts
