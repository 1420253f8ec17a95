"""Warning of texts in a language that the model has not learnt."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge

from esglean.models.card import Card
from esglean.reading.language import GARBLED, UNKNOWN, detect_languages, language_name
from esglean.report import Unit
from esglean.tables.row import name_lines

_SAMPLE_LENGTH = 1000
_FEWEST_WORDS = 5  # in Latin letters, fewer say too little
_POOLED_TEXTS = 200


def language_warnings(texts: Iterable[tuple[int, str]], card: Card, place: str) -> Iterator[str]:
    """`texts` come with their lines, and `place` is the word for those."""
    if not card.languages:
        return
    lines: dict[str, array[int]] = defaultdict(lambda: array("i"))
    short, pool = array("i"), list[str]()
    for line, text in texts:
        if _is_telling(sample := text[:_SAMPLE_LENGTH]):
            lines[_language_of(sample)].append(line)
        elif text:
            short.append(line)
            pool += [sample] * (len(pool) < _POOLED_TEXTS)
    # Where all are short, they tell their language together.
    if not lines and _is_telling(pooled := " ".join(pool)):
        lines[_language_of(pooled)] = short
    foreign = {
        code: found
        for code, found in sorted(lines.items(), key=lambda item: -len(item[1]))
        if code not in (UNKNOWN, GARBLED) and not card.covers(code)
    }
    if foreign:
        found = array("i", merge(*foreign.values()))
        names = [language_name(code) for code in foreign]
        yield (
            f"The text on {name_lines(found, place)} seems to be in "
            f"{' or '.join(names if len(names) < 4 else [*names[:2], 'other languages'])}, and "
            f"the model covers only {' and '.join(map(language_name, card.languages))}. "
            "Labels there may be wrong or missing: translate the text first."
        )


def _is_telling(text: str) -> bool:
    other_script = sum(letter > "\u036f" and letter.isalpha() for letter in text[:100])
    return other_script >= 4 or sum(map(str.isalpha, text.split())) >= _FEWEST_WORDS


def _language_of(text: str) -> str:
    return detect_languages([Unit(id=0, text=text)])[0]
