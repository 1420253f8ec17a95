"""Call-outs: a big number stays with the words that say what it counts."""

import re

from esglean.reading.pdf.blocks import Block
from esglean.reading.values import is_period

_ROUGHLY = (
    "over|about|around|nearly|almost|approx\\.?|up to|(?:more|less) than|close to|top|no\\."
    "|plus de|près de|environ|oltre|circa|über|rund|más de|[约約近超]过?過?|USD|EUR|GBP|CHF|RMB"
)
_FIGURE = re.compile(
    rf"(?:(?:{_ROUGHLY}) ?){{0,2}}"
    r"\W{0,3}[A-Z]{0,3}[$€£¥]?[^\W\d]{0,2}\d[\d\s.,'’/:–-]*"
    r"\W{0,3}(?:[^\W\d]\S{0,10} ?){0,2}|zero|zéro",
    re.I,
)
_NUMBERED = re.compile(r"\d\d?(?:\.\d\d?)*\.? +[A-ZÀ-Ý]|[\d. -]+[\u3400-\u9fff]{4}")
_LARGER = 1.35
_LONGEST_CAPTION = 8  # lines


def with_callouts(blocks: list[Block], body_size: float) -> list[Block]:
    figures = [block for block in blocks if _is_figure(block, body_size)]
    if not figures:
        return blocks
    captions = [b for b in blocks if b not in figures and len(b.lines) <= _LONGEST_CAPTION]
    # A bare number beside a title is that of a chapter.
    pairs = [
        (distance, place, figure, caption)
        for place, figure in enumerate(figures)
        for caption in captions
        if (distance := _distance(figure, caption)) is not None
        if not (figure.lines[0].text.isdecimal() and caption.lines[0].size > 1.8 * body_size)
    ]
    taken: set[Block] = set()
    joined = []
    for _, _, figure, caption in sorted(pairs, key=lambda pair: pair[:2]):
        if figure not in taken and caption not in taken:
            taken |= {figure, caption}
            joined.append(Block(caption.lines, figure=figure.lines))
    return [block for block in blocks if block not in taken] + joined


def _is_figure(block: Block, body_size: float) -> bool:
    line = block.lines[0]
    if line.size < 1.25 * body_size or len(block.lines) > 2 or len(line.text) > 28:
        return False
    text = " ".join(line.text for line in block.lines)
    is_heading = _NUMBERED.match(text) or any(map(is_period, text.split()))
    return not is_heading and len(text) < 36 and _FIGURE.fullmatch(text) is not None


def _distance(figure: Block, caption: Block) -> float | None:
    """In lines of the caption. One under or beside its number is likelier than one above."""
    size, first = figure.lines[0].size, caption.lines[0]
    if size < _LARGER * first.size or not any(map(str.isalpha, first.text)):
        return None
    left, top, right, bottom = figure.box
    x0, y0, x1, y1 = caption.box
    reach = first.size + 0.7 * size
    if x0 < right and left < x1:
        if -0.3 * size < y0 - bottom < reach:
            return (y0 - bottom) / first.size - first.starts_small
        if -0.3 * size < top - y1 < reach and len(caption.lines) <= 3:
            return (top - y1) / first.size + 1
    elif y0 < bottom and top < y1 and -1 < x0 - right < 1.5 * reach:
        return (x0 - right) / first.size - first.starts_small + 0.5
    return None
