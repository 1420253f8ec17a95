"""A paragraph into sentences, each with one box for every line that it touches."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise
from math import floor

from esglean.reading.characters import repair
from esglean.reading.drafts import Draft
from esglean.reading.hyphens import Spellings
from esglean.reading.language import RunningLanguage
from esglean.reading.pdf.labels import Label
from esglean.reading.pdf.ligatures import Ligatures
from esglean.reading.pdf.lines import Line, is_unspaced
from esglean.reading.pdf.marks import LEADER, LEADING_BULLET
from esglean.reading.pdf.paragraphs import Paragraph
from esglean.reading.sentences import sentence_starts
from esglean.report import Box, Cell

_HYPHENS = "-\u2010\u2011"
_SYMBOLS = re.compile("[\ue000-\uf8ff]")  # pictures in a font of their own
_NUMBER = re.compile(r"[0-9][0-9]*(?:[.,'’][0-9]+)*")  # a plain start is searched for faster
_LONGEST_VALUE = 40  # characters; in a shorter cell, the cell's box places the number


class Cutter:
    """It learns the report's words and language as pages are read, ahead of cutting them."""

    def __init__(self) -> None:
        self._spellings = Spellings()
        self._ligatures = Ligatures(self._spellings)
        self.language = RunningLanguage()
        self.labels: dict[int, Label] = {}

    def learn(self, text: str) -> None:
        self._spellings.learn(text)
        self._ligatures.learn(text)

    def cut(self, paragraph: Paragraph, is_item: bool = True) -> list[Draft]:
        """A cell is no item: a dash in it is its value, not a bullet."""
        lines = paragraph.lines
        if len(lines) == 1:
            text, offsets = lines[0].text, [0, len(lines[0].text)]
        else:
            parts = [*map(self._line_end, lines, lines[1:]), lines[-1].text]
            text, offsets = "".join(parts), [0, *accumulate(map(len, parts))]
        bullet = LEADING_BULLET.match(text)
        first = bullet.end() if bullet and (is_item or bullet.end() < len(text)) else 0
        cuts = [first, len(text)]
        is_prose = paragraph.role != "heading" and len(text) > 8
        if is_prose and (starts := sentence_starts(text, self.language.code)):
            cuts[1:1] = [start for start in starts if start > first]
        drafts = []
        for start, end in pairwise(cuts):
            words = text[start:end].rstrip()
            if cleaned := self._cleaned(words):
                boxes = _boxes(lines, offsets, start, start + len(words))
                page, place = boxes[0].page, boxes[0].box
                label = self.labels[page].at(place)
                draft = Draft(cleaned, paragraph.role, page, label, boxes, paragraph.level)
                if is_item or len(cleaned) > _LONGEST_VALUE:
                    draft.numbers = _numbers(lines, offsets, start, words, cleaned)
                drafts.append(draft)
        return drafts

    def _line_end(self, line: Line, following: Line) -> str:
        """The line's text as it reads before the next."""
        text, after = line.text, following.text
        if text[-1] in _HYPHENS and text[-2:-1] not in ("", " "):
            word = text[:-1].rpartition(" ")[2]
            return text[:-1] + self._spellings.joint(word, after.partition(" ")[0])
        if text[-1] == "\xad" or is_unspaced(text[-1]) or is_unspaced(after[0]):
            return text
        return text if text[-1] == "/" and text[-2:-1].isalpha() else text + " "

    def _cleaned(self, text: str) -> str:
        if not (text.isascii() and text.isprintable()):
            text = " ".join(_SYMBOLS.sub(" ", repair(self._ligatures.restore(text))).split())
        if ".." in text or ". ." in text or "…" in text or "··" in text:
            text = " ".join(LEADER.sub(" ", text).split())
        return self._ligatures.rejoin(text).strip()


def _numbers(
    lines: list[Line], offsets: list[int], start: int, words: str, cleaned: str
) -> tuple[Cell, ...]:
    numbers = []
    for printed, number in _paired_numbers(words, cleaned):
        boxes = _boxes(lines, offsets, start + printed.start(), start + printed.end())
        numbers.append(Cell(text=number[0], column=number.start(), boxes=boxes))
    return tuple(numbers)


def _paired_numbers(words: str, cleaned: str) -> list[tuple[re.Match[str], re.Match[str]]]:
    """Cleaning moves the numbers, and makes new ones, as of the 2 in CO₂."""
    printed = list(_NUMBER.finditer(words))
    if not printed or words == cleaned:
        return list(zip(printed, printed, strict=True))
    pairs = []
    for number in _NUMBER.finditer(cleaned):
        for place, one in enumerate(printed[:3]):
            if one[0] == number[0]:
                pairs.append((one, number))
                del printed[: place + 1]
                break
    return pairs


def _boxes(lines: list[Line], offsets: list[int], start: int, end: int) -> tuple[Box, ...]:
    boxes = []
    for place in range(bisect_right(offsets, start) - 1, bisect_right(offsets, end - 1)):
        line, offset = lines[place], offsets[place]
        first = start - offset if start > offset else 0
        x0, y0, x1, y1 = line.box(first, end - offset if end < offsets[place + 1] else None)
        sheet = line.sheet
        if x0 < 0 or y0 < 0 or x1 > sheet.width or y1 > sheet.height:
            x0, x1 = min(max(x0, 0), sheet.width), min(max(x1, 0), sheet.width)
            y0, y1 = min(max(y0, 0), sheet.height), min(max(y1, 0), sheet.height)
        # To a tenth of a point, and downwards, so that a box never leaves its page.
        box = floor(x0 * 10) / 10, floor(y0 * 10) / 10, floor(x1 * 10) / 10, floor(y1 * 10) / 10
        boxes.append(Box(sheet.number, box))
    return tuple(boxes)
