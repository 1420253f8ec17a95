"""The roles that a file does not state: typed bullets, notes under a table, styled headings."""

import re
from collections import Counter

from esglean.reading.documents.blocks import Block, Grid, Look, Paragraph
from esglean.reading.documents.marks import (
    BULLET,
    NUMBERED,
    TABLE_NOTE,
    TABLE_TITLE,
    is_finished,
)
from esglean.reading.values import is_value

_LONGEST_HEADING, _LONGEST_WEAK_HEADING = 160, 80
_LARGER = 1.15
_BELOW_STATED = 10  # levels 1 to 9 are those that files state
# A filing's parts and items often look exactly like the headings below them.
_DIVISIONS = (
    (re.compile(r"part [IVX]{1,4}\b|第.{1,3}[章篇]", re.I), 1.3),
    (re.compile(r"item \d{1,2}[A-C]?\b|第.{1,3}[节節]", re.I), 1.6),
)
_OUTLINE_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.? ")


def assign_roles(blocks: list[Block]) -> None:
    body = _body_look([block for block in blocks if isinstance(block, Paragraph)])
    headings: list[Paragraph] = []
    under_table = False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Grid):
            under_table = True
            continue
        if block.role == "sentence":
            _assign(block, body, under_table, isinstance(following, Grid))
            headings += [block] * (block.role != "sentence" and block.level < 0)
        under_table = under_table and block.role in ("footnote", "caption")
    places = {rank: place for place, rank in enumerate(sorted(set(map(_rank, headings))))}
    for heading in headings:
        levels = (level for start, level in _DIVISIONS if start.match(heading.text))
        heading.level = next(levels, _BELOW_STATED + places[_rank(heading)])


def _assign(paragraph: Paragraph, body: Look, under_table: bool, above_table: bool) -> None:
    text = paragraph.text
    if paragraph.is_marked or (under_table and TABLE_NOTE.match(text)):
        paragraph.role = "footnote"
    elif bullet := BULLET.match(text):
        paragraph.text = text[bullet.end() :]
        paragraph.turns = [turn - bullet.end() for turn in paragraph.turns]
        paragraph.role, paragraph.level = "bullet", paragraph.indent
    elif (above_table or under_table) and TABLE_TITLE.match(text):
        paragraph.role = "caption"
    elif _is_heading(text, paragraph.look, body):
        paragraph.role, paragraph.level = "heading", -1  # ranked once all are known
    elif NUMBERED.match(text):
        paragraph.role, paragraph.level = "bullet", paragraph.indent


def _body_look(paragraphs: list[Paragraph]) -> Look:
    weights: Counter[Look] = Counter()
    for paragraph in paragraphs:
        if paragraph.role in ("sentence", "bullet") and is_finished(paragraph.text):
            weights[paragraph.look] += len(paragraph.text)
    return max(weights, key=weights.__getitem__, default=Look())


def _is_heading(text: str, look: Look, body: Look) -> bool:
    if len(text) > _LONGEST_HEADING or text[0].islower() or text[0] in "(（" or is_value(text):
        return False
    if sum(map(str.isalpha, text)) < 2:
        return False
    is_strong = look.size >= _LARGER * body.size or look.bold > body.bold
    if any(start.match(text) for start, _ in _DIVISIONS) and (is_strong or text.isupper()):
        return True
    if text[-1] in ",，" or (is_finished(text) and text[-1] not in "?？"):
        return False
    in_capitals = text.isupper() and text[-1].isalpha() and max(text) < "\u2e80"
    is_weak = look.underlined > body.underlined or look.italic > body.italic or in_capitals
    return is_strong or (is_weak and len(text) <= _LONGEST_WEAK_HEADING)


def _rank(heading: Paragraph) -> tuple[float, ...]:
    look, number = heading.look, _OUTLINE_NUMBER.match(heading.text)
    depth = number[1].count(".") if number else 0
    plainness = (not look.centred, not heading.text.isupper(), not look.bold, not look.underlined)
    return (-look.size, depth, *plainness, look.italic)
