"""Words into lines. A line stops at a gutter or a cell's edge, so it never spans two columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from esglean.reading.pdf.words import UNSPACED, Word

# Distances are in units of the font's size.
_WIDEST_SPACE = 0.9
_WIDEST_JUSTIFIED_SPACE = 2.5
_WIDEST_INDENT = 3.0

BULLETS = "•●○◦▪■□◆◇►▶▸‣➢➤➔→✓✔❖»›·∙⚫\ue000-\uf8ff"
LEADER = re.compile(r"(?:[.…·] ?){5,}")  # the dots that lead to a page number or a value
_MARKER = re.compile(rf"[{BULLETS}>*o–—−-]|\(?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[.)]")
_BULLETED = re.compile(rf"[{BULLETS}]|(?:[>*–—−-]|\(?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[.)]) \D")
_LIGATURES_AND_INDICES = ("f", "fi", "fl", "O2", "m2", "m3")
_UNSPACED = re.compile(f"[{UNSPACED}]")


@dataclass(slots=True, eq=False)
class Line:
    """`drawn` is its place in the file's drawing order. A table row has its values in `cells`."""

    words: list[Word]
    drawn: int
    cells: list["Line"] = field(default_factory=list)
    text: str = field(init=False)
    left: float = field(init=False)
    right: float = field(init=False)
    baseline: float = field(init=False)
    size: float = field(init=False)

    def __post_init__(self) -> None:
        words = self.words
        self.text = words[0].text + "".join(gap(a, b) + b.text for a, b in pairwise(words))
        self.left, self.right = words[0].left, max(word.right for word in words)
        longest = max(words, key=lambda word: word.right - word.left)
        self.baseline, self.size = longest.baseline, longest.size

    @property
    def turns(self) -> int:
        return self.words[0].turns

    @property
    def bulleted(self) -> bool:
        return _BULLETED.match(self.text) is not None

    @property
    def starts_small(self) -> bool:
        """Whether it starts as only the middle of a sentence does."""
        return self.text.lstrip("(“‘\"'")[:1].islower() and not self.bulleted


def is_unspaced(character: str) -> bool:
    return _UNSPACED.match(character) is not None


def gap(before: Word, after: Word) -> str:
    """What stands between two words of one line."""
    distance = (after.left - before.right) / before.size
    if is_unspaced(before.text[-1]) or is_unspaced(after.text[0]):
        return " " if distance > _WIDEST_SPACE else ""
    if abs(after.size - before.size) > 0.15 * before.size and after.text[0].isdigit():
        return "" if distance < 0.1 and after.baseline > before.baseline else " "
    # Spaces are also found after ligatures and subscripts, where the letters in fact touch.
    doubtful = before.text.endswith(_LIGATURES_AND_INDICES) or before.size < 0.85 * after.size
    if after.spaced:
        return "" if doubtful and -0.5 < distance < 0.05 else " "
    return "" if -0.5 < distance < 0.2 else " "


def build_lines(words: list[Word]) -> list[Line]:
    pieces = [piece for run in _runs(words) for piece in _split_at_gaps(run)]
    return _mend([Line(piece, drawn) for drawn, piece in enumerate(pieces)])


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    """Words drawn one after another along one baseline."""
    run: list[Word] = []
    for word in words:
        if run:
            last = run[-1]
            size = max(word.size, last.size)
            level = word.turns == last.turns and abs(word.baseline - last.baseline) < 0.55 * size
            if not level or word.left < last.right - 0.5 * size:
                yield run
                run = []
        run.append(word)
    if run:
        yield run


def _split_at_gaps(run: list[Word]) -> Iterator[list[Word]]:
    gaps = [(b.left - a.right) / min(a.size, b.size) for a, b in pairwise(run)]
    widest = _WIDEST_SPACE
    if len(gaps) >= 2 and max(gaps) > widest:
        usual = median(gaps)
        # Justified prose stretches all its spaces alike; so does a row, but that is numbers.
        if sum(word.text[0].isalpha() for word in run) > 0.6 * len(run):
            widest = min(max(widest, 1.3 * usual), _WIDEST_JUSTIFIED_SPACE)
    start = 0
    for index, distance in enumerate(gaps):
        after_marker = index == start and _MARKER.fullmatch(run[index].text)
        is_indent = after_marker and distance < _WIDEST_INDENT and run[index + 1].text[0] != "-"
        if distance > widest and not is_indent:
            yield run[start : index + 1]
            start = index + 1
    yield run[start:]


def _mend(lines: list[Line]) -> list[Line]:
    """Join the parts of a line that were drawn apart, and drop text drawn twice to look bold."""
    bands: dict[tuple[int, int], list[Line]] = {}
    for line in sorted(lines, key=lambda line: line.left):
        band = round(line.baseline / 4)
        near = (bands.get((line.turns, band + step), []) for step in (0, -1, 1))
        neighbours = [(level, other) for level in near for other in level[-2:]]
        for others, other in neighbours:
            if _repeats(other, line):
                break
            if _continues(other, line):
                others[others.index(other)] = Line(
                    other.words + line.words, min(other.drawn, line.drawn)
                )
                break
        else:
            bands.setdefault((line.turns, band), []).append(line)
    return sorted((line for band in bands.values() for line in band), key=lambda line: line.drawn)


def _repeats(first: Line, second: Line) -> bool:
    close = abs(first.right - second.right) < 1.5 and abs(first.baseline - second.baseline) < 1.5
    return close and first.text.endswith(second.text)


def _continues(first: Line, second: Line) -> bool:
    size = min(first.size, second.size)
    is_marker = _MARKER.fullmatch(first.text) is not None and second.text[0].isalpha()
    reach = _WIDEST_INDENT * second.size if is_marker else 0.6 * size
    level = abs(first.baseline - second.baseline) < 0.45 * max(first.size, second.size)
    return level and -0.3 * size < second.left - first.right < reach
