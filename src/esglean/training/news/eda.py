"""Easy data augmentation (Wei and Zou, 2019): replace, insert, swap or delete a few words."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from esglean.models.arithmetic import unit_length
from esglean.reading.function_words import FUNCTION_WORDS

_CHINESE = re.compile("[\u3400-\u9fff]")
_STOP_WORDS = frozenset(word for code in ("en", "fr") for word in FUNCTION_WORDS[code])
_SYNONYMS = 3
_BLOCK = 2048  # words compared at once


def split_words(text: str) -> list[str]:
    if not _CHINESE.search(text):
        return text.split()
    import rjieba

    return [word for word in rjieba.cut(text) if word.strip()]


def join_words(words: Sequence[str]) -> str:
    """With a space only where neither neighbour is Chinese."""
    wide = "[\u3000-\u9fff\uff00-\uffef]"
    return re.sub(f" (?={wide})|(?<={wide}) ", "", " ".join(words))


def is_content(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word.lower() not in _STOP_WORDS


def nearest_words(words: Sequence[str], vectors: np.ndarray) -> dict[str, list[str]]:
    """Synonyms from word vectors, since no thesaurus covers all the languages."""
    centred = vectors - vectors.mean(axis=0)
    units = unit_length(centred)
    found = {}
    for start in range(0, len(words), _BLOCK):
        ranked = np.argsort(-(units[start : start + _BLOCK] @ units.T), axis=1)
        for word, places in zip(words[start:], ranked[:, : 3 * _SYNONYMS], strict=False):
            others = [words[place] for place in places if words[place].lower() != word.lower()]
            found[word] = others[:_SYNONYMS]
    return found


def eda(
    text: str, synonyms: Mapping[str, Sequence[str]], share: float, random: np.random.Generator
) -> str:
    """One of the four operations, on `share` of the words and at least one."""
    words = split_words(text)
    if len(words) < 2:
        return text
    count = max(round(share * len(words)), 1)
    known = [place for place, word in enumerate(words) if synonyms.get(word)]
    operation = random.choice(["swap", "delete", *(["replace", "insert"] if known else [])])
    if operation == "swap":
        for _ in range(count):
            one, other = random.choice(len(words), 2, replace=False)
            words[one], words[other] = words[other], words[one]
    elif operation == "delete":
        for _ in range(min(count, len(words) - 1)):
            del words[random.integers(len(words))]
    else:
        places = random.permutation(known)[:count]
        for place, new in [(one, str(random.choice(synonyms[words[one]]))) for one in places]:
            if operation == "replace":
                words[place] = new
            else:
                words.insert(random.integers(len(words) + 1), new)
    return join_words(words)
