"""Lines of plain text into paragraphs, whether they were wrapped or not."""

import re
from collections.abc import Iterator
from itertools import pairwise

from esglean.reading.characters import SUPERSCRIPTS
from esglean.reading.documents.blocks import Block, Document, Look, Paragraph
from esglean.reading.documents.furniture import without_furniture
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.joining import is_unspaced, joined, runs_on
from esglean.reading.documents.marks import BULLET, NUMBERED, is_finished
from esglean.reading.documents.runs import clean
from esglean.reading.documents.text.aligned import display_width, with_tables
from esglean.reading.hyphens import Spellings
from esglean.reading.values import is_value

_RULE = re.compile(r"[-=_~*+|:─━═│┼├┤┌┐└┘┬┴ \t]{3,}")
_UNDERLINED_SIZES = {"=": 20, "-": 16, "~": 14}
_LED_TO_A_NUMBER = re.compile(r"(?:\. ?){4} ?\d+$")
_BROKEN_WORD = re.compile(r"(?<!\w)\w++[-\xad]\n\w+")  # its halves are no words
_WIDTHS = range(24, 200)
_LONGEST_TITLE = 70


def parse_text(text: str, beat: Heartbeat, first_page: int = 1) -> Document:
    lines, labels = without_furniture(list(_lines(text, first_page, beat)))
    blocks = with_tables(lines, beat)
    prose = [block for block in blocks if isinstance(block, Paragraph)]
    spellings = Spellings()
    for line in prose:
        beat()
        line.is_marked = line.text.lstrip()[0] in SUPERSCRIPTS
        line.text = clean(line.text) + "\xad" * line.text.endswith("\xad")
    spellings.learn(_BROKEN_WORD.sub(" ", "\n".join(line.text for line in prose)))
    width = _wrap_width(prose)
    groups: list[list[Paragraph]] = []
    kept: list[Block] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        beat()
        if not isinstance(block, Paragraph):
            kept.append(block)
        elif isinstance(before, Paragraph) and _continues(groups[-1], block, width):
            groups[-1].append(block)
        else:
            groups.append([block])
            kept.append(block)
    for group in groups:
        paragraph = joined(group, spellings)
        paragraph.text, paragraph.is_line = paragraph.text.rstrip("\xad"), False
    _embolden_titles(kept)
    return Document(kept, text.rstrip().count("\f") + 1, labels)


def _lines(text: str, first_page: int, beat: Heartbeat) -> Iterator[Paragraph]:
    """A line that no blank one precedes has `is_line`."""
    for page, sheet in enumerate(text.split("\f"), first_page):
        above: Paragraph | None = None
        for line in sheet.split("\n"):
            beat()
            bare = clean(line)
            if not bare:
                above = None
            elif not _RULE.fullmatch(bare):
                indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
                above = Paragraph(line.rstrip(), page, indent=indent, is_line=above is not None)
                yield above
            elif above and not above.is_line and _underlines(bare, above.text.strip()):
                above.look = Look(size=_UNDERLINED_SIZES[bare[0]])
                above = None


def _underlines(rule: str, title: str) -> bool:
    is_plain = rule[0] in _UNDERLINED_SIZES and not rule.strip(rule[0])
    return is_plain and not re.search(r"  |\t|\|", title) and len(title) <= _LONGEST_TITLE


def _wrap_width(lines: list[Paragraph]) -> int | None:
    """The width at which lines were broken, or None if each line is a paragraph."""
    broken = [
        (display_width(above.text), runs_on(above.text, below.text) or is_unspaced(above.text[-1]))
        for above, below in pairwise(lines)
        if below.is_line and not is_finished(above.text) and not BULLET.match(below.text)
    ]
    widths = sorted(width for width, goes_on in broken if goes_on)
    if not widths or len(widths) < len(broken) / 5:
        return None
    width = widths[len(widths) * 3 // 4]
    longer = sum(display_width(line.text) > 1.3 * width + 10 for line in lines)
    return width if width in _WIDTHS and longer <= len(widths) / 2 else None


def _continues(group: list[Paragraph], line: Paragraph, width: int | None) -> bool:
    above = group[-1]
    if line.look != above.look or line.is_marked or _LED_TO_A_NUMBER.search(above.text[-20:]):
        return False
    first_word = line.text[0] if is_unspaced(line.text[0]) else line.text.partition(" ")[0]
    is_full = width is not None and display_width(f"{above.text} {first_word}") >= 0.9 * width
    if BULLET.match(line.text) or NUMBERED.match(line.text):
        # A wrap can leave "3." or a dash at the head of a line in the middle of a sentence.
        in_list = BULLET.match(group[0].text) or NUMBERED.match(group[0].text)
        return is_full and line.is_line and not in_list and not is_finished(above.text)
    if not line.is_line or line.page > above.page:  # double spacing, or a page break
        is_cut = not is_finished(above.text) and runs_on(above.text, line.text)
        return is_cut and (line.text[0].islower() or line.page > above.page)
    hangs = line.indent > group[0].indent and bool(
        BULLET.match(group[0].text) or NUMBERED.match(group[0].text)
    )
    ends_item = is_finished(above.text) and line.indent < above.indent and len(group) > 1
    return hangs or runs_on(above.text, line.text) or (is_full and not ends_item)


def _embolden_titles(blocks: list[Block]) -> None:
    """Text has no bold, but a short line with no stop, above something else, reads as if it had."""
    is_title = [isinstance(block, Paragraph) and _may_be_title(block.text) for block in blocks]
    for index, (block, following) in enumerate(pairwise(blocks)):
        if not (is_title[index] and isinstance(block, Paragraph)):
            continue
        neighbours = [one for one in (*blocks[index - 1 : index], following) if _is_numbered(one)]
        # A title may stand on another, but a stack of short lines is a list.
        is_stacked = sum(is_title[max(index - 3, 0) : index + 4]) > 3 and is_title[index + 1]
        if not is_stacked and not (_is_numbered(block) and neighbours):
            block.look = block.look._replace(bold=True)


def _is_numbered(block: Block) -> bool:
    return isinstance(block, Paragraph) and NUMBERED.match(block.text) is not None


def _may_be_title(text: str) -> bool:
    if display_width(text) > _LONGEST_TITLE or is_finished(text) or BULLET.match(text):
        return False
    last = text.rpartition(" ")[2]
    ends_in_figure = is_value(last) and not (last.isdigit() and len(last) in (1, 4))
    return not ends_in_figure and ": " not in text and text.count(" ") < 10
