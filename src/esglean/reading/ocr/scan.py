"""What OCR finds on a page.

Places are in points from the top left of the displayed page, once that is turned so that its
text is upright.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ScannedWord:
    """On a skewed page the word lies `drop` points below its line's top and bottom."""

    text: str
    left: float
    right: float
    drop: float = 0.0


@dataclass(frozen=True, slots=True)
class ScannedLine:
    """Words with no gutter or cell border between them.

    The height is the size of the type, whatever the letters: four fifths of it lie above the
    baseline. Skew is taken out, so that the cells of a table's row are level.
    """

    words: list[ScannedWord]
    top: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Scan:
    """The text lies `turns` clockwise quarter turns from upright on the page as displayed."""

    lines: list[ScannedLine]
    turns: int
