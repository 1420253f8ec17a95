"""Joining the parts of a paragraph that a line break or a page break has parted."""

import re

from esglean.reading.documents.blocks import Block, Paragraph
from esglean.reading.documents.marks import is_finished, starts_item
from esglean.reading.documents.runs import UNSPACED
from esglean.reading.function_words import FUNCTION_WORDS
from esglean.reading.hyphens import Spellings

_UNSPACED = re.compile(f"[{UNSPACED}]")
_CHINESE_PROSE = re.compile("[，。；]")
_NEVER_LAST = frozenset().union(*(FUNCTION_WORDS[code] for code in "en fr de es it pt nl".split()))
_FULL_LINE, _SHORT_LINE = 60, 20


def is_unspaced(character: str) -> bool:
    return _UNSPACED.match(character) is not None


def runs_on(before: str, after: str) -> bool:
    """Whether the words alone show that a sentence goes on from one line to the next."""
    if before.endswith(("-", "\xad")) and before[-2:-1].isalnum():
        return True
    if is_finished(before):
        return before.endswith(".") and after[0].islower() and len(before) >= _SHORT_LINE
    if before[-1] in ",，、" or before[-30:].rpartition(" ")[2] in _NEVER_LAST:
        return True
    if is_unspaced(before[-1]) or is_unspaced(after[0]):
        return _CHINESE_PROSE.search(before[-200:]) is not None
    return after[0].islower() and (len(before) >= _SHORT_LINE or after.endswith("."))


def joined(parts: list[Paragraph], spellings: Spellings) -> Paragraph:
    """The first part, grown by the others."""
    first, *others = parts
    texts, length, page = [first.text], len(first.text), first.page + len(first.turns)
    for part in others:
        length -= len(texts[-1])
        texts[-1] = _with_joint(texts[-1], part.text, spellings)
        length += len(texts[-1])
        first.turns += [length] * (part.page - page) + [length + turn for turn in part.turns]
        texts.append(part.text)
        length, page = length + len(part.text), max(page, part.page + len(part.turns))
    first.text = "".join(texts)
    return first


def _with_joint(before: str, after: str, spellings: Spellings) -> str:
    if before.endswith("\xad"):
        return before[:-1]
    if before.endswith("-") and before[-2:-1].isalnum():
        word = before[:-1].rpartition(" ")[2]
        return before[:-1] + spellings.joint(word, after.partition(" ")[0])
    # Beside a Latin word or a number, it depends on whether the text around has spaces.
    sides = is_unspaced(before[-1]) + is_unspaced(after[0])
    is_tight = sides == 2 or (sides == 1 and (before[-20:] + after[:20]).count(" ") < 3)
    return before if is_tight else before + " "


def join_run_ons(blocks: list[Block], spellings: Spellings) -> list[Block]:
    groups: list[list[Paragraph]] = []
    kept: list[Block] = []
    is_open = False
    for block in blocks:
        if isinstance(block, Paragraph) and is_open and _continues(groups[-1][-1], block):
            groups[-1].append(block)
            continue
        kept.append(block)
        if not isinstance(block, Paragraph):
            is_open = False
        elif block.role != "footnote":  # a sentence runs on past the foot of its page
            groups.append([block])
            is_open = block.role in ("sentence", "bullet")
    for group in groups:
        joined(group, spellings)
    return kept


def _continues(before: Paragraph, after: Paragraph) -> bool:
    turns_page = after.page > before.page + len(before.turns)
    if after.role != "sentence" or after.is_marked or not (turns_page or after.is_line):
        return False
    if starts_item(after.text) or before.look.size != after.look.size:
        return False
    if before.look.bold != after.look.bold and not after.text[0].islower():
        return False
    is_cut = len(before.text) >= _FULL_LINE and not is_finished(before.text)
    return runs_on(before.text, after.text) or (is_cut and not after.text.isupper())
