"""Turning a peer's plain text or Markdown into units, as a careful user of it would."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from benchmarks.reading.scoring import Output
from esglean.reading.sentences import sentence_starts

_MARKUP = re.compile(r"<!--.*?-->|</?(?:br|sup|sub|u|mark)\s*/?>|\*\*|~~|`|(?<!\w)_|_(?!\w)")
_ITEM = re.compile(r"[•●▪■◼·›>\ue000-\uf8ff]|[-–*]+\s|#+\s|\(?(?:\d{1,2}|[a-z])[.)]\s")
_FULL_STOP = re.compile(r"[.!?:;。！？][\"”’)]*\d{0,2}$")
_CHINESE = re.compile(r"[\u4e00-\u9fff]")
_MARK_AFTER_STOP = re.compile(r"(?<=[a-z)]\.)(?=\d{1,2}(?:\s|$))")
_OPEN_END = re.compile(r"(?:[,，、]|\b(?:a|and|by|for|in|of|on|the|to|with|de|des|du|et|di))$")
_BOLD_HEADING = re.compile(r"^(\*\*[^*\n]*[^*:\n]\*\*) (?=[A-Z])", re.MULTILINE)
_SHORT_LINE = 0.75  # of the longer neighbour


def from_text(text: str, language: str) -> Output:
    """For text in which lines are those of the page, and a table row may be `|a|b|`."""
    lines = [line.strip() for line in text.splitlines()]
    return Output(_sentences(_paragraphs(lines), language), lines)


def from_markdown(markdown: str, language: str) -> Output:
    """For Markdown with one paragraph a line."""
    headings_apart = _BOLD_HEADING.sub(r"\1\n", markdown)
    plain = html.unescape(_MARKUP.sub(" ", headings_apart))
    lines = [line.strip() for line in plain.splitlines()]
    return Output(_sentences(lines, language), lines)


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    paragraph: list[str] = []
    for line in lines:
        if paragraph and _is_rest_of_line(line, paragraph[-1]):
            paragraph[-1] += " " + line
            continue
        if paragraph and _starts_paragraph(line, paragraph):
            yield " ".join(paragraph)
            paragraph = []
        if line:
            paragraph.append(line)
    yield " ".join(paragraph)


def _is_rest_of_line(line: str, last: str) -> bool:
    """A raised or lowered digit often breaks a line in three."""
    return not _FULL_STOP.search(last) and bool(re.match(r"\d{1,2}$|[,.]|[-—][a-z]", line))


def _starts_paragraph(line: str, paragraph: Sequence[str]) -> bool:
    last = paragraph[-1]
    if not line or _ITEM.match(line) or "|" in (line[0], last[0]) or last.endswith(" ;"):
        return True
    if line[0].islower() or _OPEN_END.search(last):
        return False
    # Headings, and items without a full stop, show by capitals or by ending early.
    is_short = len(last) < _SHORT_LINE * max(len(line), *map(len, paragraph[-2:]))
    in_capitals = last.isupper() and not line.isupper() and not _CHINESE.search(last)
    return is_short or in_capitals or last.endswith(":")


def _sentences(paragraphs: Iterable[str], language: str) -> list[str]:
    sentences = []
    for paragraph in _rejoined([paragraph for paragraph in paragraphs if paragraph]):
        # Prose that was taken for a table still gives its sentences, cell by cell.
        for text in paragraph.split("|") if paragraph.startswith("|") else [paragraph]:
            text = _MARK_AFTER_STOP.sub(" ", " ".join(text.split()))
            cuts = [0, *sentence_starts(text, language), len(text)]
            sentences += [text[start:end] for start, end in pairwise(cuts)]
    return sentences


def _rejoined(paragraphs: Sequence[str]) -> list[str]:
    """Mends sentences that a column's end, or wide line spacing, broke in two."""
    joined: list[str] = []
    for paragraph in paragraphs:
        if joined and _runs_on(joined[-1], paragraph):
            joined[-1] += " " + paragraph
        else:
            joined.append(paragraph)
    return joined


def _runs_on(before: str, after: str) -> bool:
    if before[0] in "#|" or after[0] == "|" or _ITEM.match(after) or _FULL_STOP.search(before):
        return False
    if _CHINESE.search(before):
        return len(before) >= 25  # no capitals to go by, but headings are shorter than a line
    return after.lstrip("(")[:1].islower() or bool(_OPEN_END.search(before))
