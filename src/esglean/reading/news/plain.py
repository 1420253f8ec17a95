"""Plain text that is one article, and telling it from a list of texts."""

import re
from itertools import pairwise

from esglean.progress import silent
from esglean.reading.documents.blocks import Paragraph
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.text.paragraphs import parse_text
from esglean.reading.language import size_of
from esglean.reading.news.article import Article
from esglean.tables import Table

_MOST_LINES = 400
_LONGEST_TITLE = 250
_FULL_STOP = re.compile(r"[.。][\s\"'”’»」』)）]*$")
_PROSE_SHARE = 0.75


def is_one_article(lines: Table) -> bool:
    """A headline over paragraphs, or lines that break off in the middle of a sentence.

    In a list of headlines few lines have a full stop, and in one of sentences the first has too.
    """
    if not 1 < len(lines) <= _MOST_LINES or size_of(lines[0].text("text")) > _LONGEST_TITLE:
        return False
    first, *rest = texts = [row.text("text") for row in lines]
    finished = [text for text in rest if _FULL_STOP.search(text)]
    if not finished:
        return False
    is_prose = sum(map(size_of, finished)) >= _PROSE_SHARE * sum(map(size_of, rest))
    stands_apart = lines[1].line > lines[0].line + 1
    is_shorter = 2 * size_of(first) <= max(map(size_of, finished))
    if _is_title(first) and is_prose and (stands_apart or is_shorter):
        return True
    broken = [above for above, below in pairwise(texts) if _runs_on(above, below)]
    return len(broken) >= max(len(rest) / 4, 2) and not first[0].islower()


def parse_article(text: str) -> Article:
    first, _, rest = text.strip().partition("\n")
    has_title = _is_title(first.strip()) and rest and not _runs_on(first, rest)
    lines = []
    for block in parse_text(rest if has_title else text, Heartbeat(silent)).blocks:
        if isinstance(block, Paragraph):
            lines.append(block.text)
        else:
            lines += [" | ".join(slot.text for slot in row) for row in block.rows if row]
    return Article(first.lstrip("# ").strip() if has_title else "", "\n".join(lines))


def _is_title(line: str) -> bool:
    return size_of(line) <= _LONGEST_TITLE and not _FULL_STOP.search(line)


def _runs_on(above: str, below: str) -> bool:
    if _FULL_STOP.search(above):
        return False
    return below.split(maxsplit=1)[0].islower() or (
        "。" in above and size_of(above) < _LONGEST_TITLE
    )
