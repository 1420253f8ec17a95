"""Joining a paragraph that runs on into the next column or page."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from esglean.reading.pdf.lines import is_unspaced, same_size
from esglean.reading.pdf.paragraphs import Paragraph

_LOOK_AHEAD = 10
_LOOK_BACK = 40  # footnotes, tables and a chart's labels may stand between a sentence's halves


def join_run_ons(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    waiting: list[Paragraph] = []
    source = iter(paragraphs)
    ahead = deque(islice(source, _LOOK_AHEAD))
    while ahead:
        paragraph = ahead.popleft()
        ahead.extend(islice(source, 1))
        earlier = _first_half(paragraph, waiting)
        if earlier and (paragraph.lines[0].starts_small or not _goes_on_later(paragraph, ahead)):
            earlier.lines += paragraph.lines
            earlier.is_open = paragraph.is_open
        else:
            waiting.append(paragraph)
        if len(waiting) > _LOOK_BACK:
            yield waiting.pop(0)
    yield from waiting


def _goes_on_later(paragraph: Paragraph, ahead: Iterable[Paragraph]) -> bool:
    """Whether a start in lower case follows that no other paragraph is left open for."""
    last = paragraph
    for other in ahead:
        first = other.lines[0]
        if last.is_open or first.sheet is not paragraph.lines[0].sheet:
            return False
        if other.role == "sentence" and same_size(first, paragraph.lines[0]):
            if first.starts_small and other.length > 25 and last.lines[-1].ended:
                return True
            last = other
    return False


def _first_half(later: Paragraph, waiting: list[Paragraph]) -> Paragraph | None:
    first = later.lines[0]
    if later.role != "sentence" or later.is_callout:
        return None
    # A start in lower case is such good evidence that a sidebar's paragraphs may lie between.
    chances = 6 if first.starts_small and later.length > 25 else 1
    for earlier in reversed(waiting):
        last = earlier.lines[-1]
        if first.sheet.number - last.sheet.number > 1:
            break
        if earlier.role == "heading" and not first.starts_small:
            break
        if earlier.table or earlier.is_callout or not same_size(last, first):
            continue
        if earlier.is_open and _runs_on(earlier, later):
            return earlier
        chances -= not _is_label(earlier)
        if not chances:
            break
    return None


def _is_label(paragraph: Paragraph) -> bool:
    """A few loose words, such as a note in the margin, that a sentence may run past."""
    return paragraph.length < 25 and not paragraph.lines[-1].ended


def _runs_on(earlier: Paragraph, later: Paragraph) -> bool:
    last, first = earlier.lines[-1], later.lines[0]
    if first.turns != last.turns or earlier.role == "heading":
        return False
    before, after = last.pieces[-1].last_style, first.pieces[0].style
    is_alike = before == after or last.style == first.style
    is_long = len(earlier.lines) > 1 or earlier.length > 45
    if first.starts_small:
        return last.hangs or is_long or is_alike
    is_prose = any(line.ended or ". " in line.text or "。" in line.text for line in later.lines)
    if not (is_alike and is_prose):
        return False
    if last.hangs:
        return True
    # With no lower case to go by, the line must have been full, and the text must start afresh.
    starts_afresh = first.sheet.number > last.sheet.number or first.baseline < last.baseline
    width = max(line.right for line in earlier.lines) - min(line.left for line in earlier.lines)
    later_width = max(line.right - line.left for line in later.lines)
    room = max(line.right for line in earlier.lines) - last.right
    is_full = room < first.first_word_width + first.size and later_width < 1.25 * width
    has_stops = any(". " in one.text or one.ended or "，" in one.text for one in earlier.lines)
    is_wrapped = has_stops or is_unspaced(last.text[-1]) or earlier.role == "sentence"
    return starts_afresh and is_full and is_long and is_wrapped and not first.bold
