"""The language that each page is scored in."""

import re
from collections import Counter
from collections.abc import Sequence

from esglean.reading.language import GARBLED, UNKNOWN, classify, guess, size_of

ENGLISH = "en"

# The multilingual encoder reads English too, so a page that mixes the two is not English.
_FOREIGN_SHARE = 0.15
_ENGLISH_SHARE = 0.4
_LEAST_FOREIGN = 150  # bytes. Less is a name or a quotation, unless it is most of the page
_UNUSUAL_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]*[^\W\d_\x00-\x7f][^\W\d_]*")
_UNUSUAL_SHARE = 0.15
_SAMPLE_LENGTH = 1000


def page_languages(pages: Sequence[Sequence[str]], usual: str) -> list[str]:
    """A page that leaves doubt, such as a table, is in the report's `usual` language."""
    usual = ENGLISH if usual in ("", UNKNOWN, GARBLED) else usual
    return [_language_of(page, usual) for page in pages]


def _language_of(page: Sequence[str], usual: str) -> str:
    sizes: Counter[str | None] = Counter()
    for text in page:
        sizes[guess(text)] += size_of(text)
    total, english = sizes.total(), sizes.pop(ENGLISH, 0)
    del sizes[None]
    if sizes and sizes.total() >= max(_FOREIGN_SHARE * total, min(_LEAST_FOREIGN, total / 2)):
        return str(sizes.most_common(1)[0][0])
    if english >= _ENGLISH_SHARE * total > 0:
        return ENGLISH
    if usual == ENGLISH and not (whole := " ".join(page)).isascii():
        unusual = sum(map(size_of, _UNUSUAL_WORD.findall(whole)))
        found = classify(whole[:_SAMPLE_LENGTH]) if unusual >= _UNUSUAL_SHARE * total else UNKNOWN
        return usual if found in (UNKNOWN, GARBLED) else found
    return usual
