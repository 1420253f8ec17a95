"""Runs of styled text into a paragraph."""

import re
from itertools import groupby

from esglean.reading.characters import SUPERSCRIPTS, raised_meaning, repair
from esglean.reading.documents.blocks import Look, Paragraph

PAGE_TURN = "\f"
UNSPACED = "\u2e80-\u2fdf\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60"
_WRAP_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}])[ \t]*+\n[ \t\n]*+(?=[{UNSPACED}“”])")
_SOFT_HYPHEN_AT_WRAP = re.compile("\xad[ \t]*+\n\\s*")
_MARK = re.compile(r"[\s,;]*+(?:[(\[]?[\da-zA-Z*†‡§#][)\].]?[\s,;–-]*+)+")
_MARK_LENGTH = 24
_ORDINAL_ENDING = re.compile(r"(?:\d(?:e|er|re|o|a)|\b[Nn]o|[IVX]{2}e)$")


def clean(text: str) -> str:
    """Repaired, and on one line. A line break between Chinese characters is no space."""
    if "\n" in text:
        text = _WRAP_IN_UNSPACED.sub("", _SOFT_HYPHEN_AT_WRAP.sub("", text))
    return " ".join(repair(text).split())


def paragraph_of(runs: list[tuple[str, Look]], page: int) -> Paragraph | None:
    """`page` is the one on which the runs begin; each `PAGE_TURN` among them adds one."""
    pieces: list[str] = []
    looks: list[Look] = []
    is_marked = False
    end = 0
    for raised, group in groupby(runs, key=lambda run: run[1].raised and run[0] != PAGE_TURN):
        members = list(group)
        text, end = "".join(text for text, _ in members), end + len(members)
        if (
            raised
            and len(text) < _MARK_LENGTH
            and _MARK.fullmatch(text.replace("−", "-").lstrip("-"))
        ):
            is_marked = is_marked or not looks
            rest = "".join(text for text, _ in runs[end : end + 3])
            pieces.append(_kept(pieces[-1] if pieces else "", text, rest))
        else:
            pieces.append(text)
            looks += [look for text, look in members if any(map(str.isalnum, text))]
    whole = _without_marks(pieces)
    text = clean(whole)
    if not text:
        return None
    paragraph = Paragraph(text, page, look=_shared(looks or [runs[0][1]]))
    paragraph.is_marked = is_marked or whole.lstrip()[0] in SUPERSCRIPTS
    if PAGE_TURN in whole:
        _place_turns(paragraph, whole)
    return paragraph


def _kept(before: str, mark: str, rest: str) -> str:
    """A footnote mark is left as a NUL for now, since what follows it is not yet known."""
    bare = mark.strip().replace("−", "-")
    is_ordinal = bare.isalpha() and _ORDINAL_ENDING.search(before[-4:] + bare)
    kept = bare if is_ordinal else raised_meaning(before, bare, rest)
    return (kept or "\0") + " " * mark[-1].isspace()


def _without_marks(pieces: list[str]) -> str:
    whole = "".join(pieces)
    if "\0" not in whole:
        return whole
    whole = re.sub(r"(?<=[A-Za-z0-9])\0(?=[A-Za-z0-9])|(?<=\.)\0(?=[A-Z])", " ", whole)
    return re.sub(r" \0(?=[.,;:])|\0", "", whole)


def _place_turns(paragraph: Paragraph, whole: str) -> None:
    """A turn may fall inside a word or a Chinese sentence, so it adds no space."""
    parts = whole.split(PAGE_TURN)
    text = ""
    for part, before in zip(parts, ["", *parts], strict=False):
        words = clean(part)
        if text and words and (part[0].isspace() or before[-1:].isspace() or not before):
            text += " "
        paragraph.turns.append(len(text))
        text += words
    del paragraph.turns[0]
    paragraph.text, paragraph.page = text, paragraph.page + paragraph.turns.count(0)
    paragraph.turns = [turn for turn in paragraph.turns if 0 < turn < len(text)]


def _shared(looks: list[Look]) -> Look:
    """The smallest size, and whatever else is true of every run."""
    return Look._make(map(min, zip(*set(looks), strict=True)))
