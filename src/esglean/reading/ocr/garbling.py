"""Telling text that a broken font has garbled from text in any language, without a dictionary."""

import re

import numpy as np

from esglean.reading.ocr.oddness import code_points, pair_scores

# The oddness that condemns a line: less of it will do beside a control character.
_CONVINCING, _SUSPECT = 12, 6
_ENOUGH_TO_JUDGE = 40  # characters; shorter lines are judged together with the next
# OCR takes seconds and makes slips of its own, so a broken running header alone does not earn it.
_MUCH_TEXT, _MUCH_OF_THE_PAGE = 120, 0.3

# Real text that follows no language's spelling: addresses, and codes such as IF-EU-110a.1.
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*|(?<!\S)[\w.+-]+@[a-z\d-]+\.[a-z.]+", re.ASCII)
_CODE = re.compile(
    r"""(?<![^\s(\[/,.:;&+-])(?:
        [A-Z]{2,5}[a-z]?                        # an acronym
        | [IVXLC]+ | [ivxlc]+                   # a Roman numeral
        | (?=[A-Za-z]{0,40}\d[A-Za-z]{0,40}\d)\w+  # an identifier
    )(?![^\s)\]/,.:;&*+-])""",
    re.ASCII | re.VERBOSE,
)
# What PDFium gives for a glyph of which it knows nothing.
_PLACEHOLDERS = "\x00\ufffd\ufffe"
_CONTROL = re.compile(r"(?<=\S)[\x00\x01\x03-\x08\x0e-\x1b]\S")  # not a bullet, a break or a hyphen
_LETTER = re.compile(r"[^\W\d_]")


def is_garbled(text: str) -> bool:
    """Whether so much of a page's raw text is unreadable that OCR should read the page."""
    enough = min(_MUCH_TEXT, _MUCH_OF_THE_PAGE * len(text))
    unreadable = 0
    for start, end in _suspect_stretches(text):
        if is_gibberish(text[start:end]):
            unreadable += end - start
            if unreadable >= enough:
                return True
    return False


def has_gibberish(text: str) -> bool:
    """Whether any of its lines is unreadable."""
    return any(is_gibberish(text[start:end]) for start, end in _suspect_stretches(text))


def is_gibberish(line: str) -> bool:
    """Whether a line of raw text is unreadable. One or two words are often too little to tell."""
    placeholders = sum(map(line.count, _PLACEHOLDERS))
    if placeholders >= 8 and len(_LETTER.findall(line)) < 3:  # with words, it is a row of dots
        return True
    if _CONTROL.search(line):
        return _oddness(line) >= _SUSPECT
    return _oddness(_CODE.sub(" ", _ADDRESS.sub(" ", line))) >= _CONVINCING


def _oddness(text: str) -> int:
    """Each pair counts once, so that a repeated tick, unit or name proves nothing."""
    codes = code_points(text)
    pairs = zip(codes.tolist(), codes[1:].tolist(), pair_scores(codes).tolist(), strict=False)
    return sum(int(score) for _, _, score in set(pairs))


def _suspect_stretches(text: str) -> list[tuple[int, int]]:
    """Lines that are odd on the whole, found for the entire page at once. Most pages have none."""
    codes = code_points(text + "\n\n")
    ends = np.flatnonzero(codes[:-1] == ord("\n")) + 1
    starts = np.concatenate([[0], ends[:-1]])
    scores = pair_scores(codes)
    if "\ufffe\ufffe" in text:  # alone, it is a hyphen at the end of a line
        scores[codes[:-1] == 0xFFFE] = 1
    line_scores = np.add.reduceat(scores, starts, dtype=np.int32)
    suspect = line_scores > 0
    stretches: list[list[int]] = []
    for start, end, score in np.column_stack([starts, ends, line_scores])[suspect].tolist():
        last = stretches[-1] if stretches else None
        if last and last[1] == start and start - last[0] < _ENOUGH_TO_JUDGE:
            last[1:] = end, last[2] + score
        else:
            stretches.append([start, end, score])
    return [(start, end) for start, end, score in stretches if score >= _SUSPECT]
