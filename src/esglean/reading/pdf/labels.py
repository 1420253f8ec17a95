"""The numbers printed on pages, which readers cite, and which often differ from the file's."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import pypdfium2

from esglean.reading.characters import repair
from esglean.reading.pdf.geometry import Rectangle
from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.margins import PAGE_NUMBER, Margins

_AT_AN_END = re.compile(r"^\d{1,4}(?![\d.,%])|(?<![\d.,])\d{1,4}(?=(?: ?(?:of|/) ?\d+)?$)")


@dataclass(frozen=True, slots=True)
class Label:
    """A spread has two printed pages, with `right` starting at `middle`."""

    left: str | None
    right: str | None = None
    middle: float = float("inf")

    def at(self, box: Rectangle) -> str | None:
        return self.right if box[0] >= self.middle else self.left


class Folios:
    """A page's numbers that may be its own, each as its lead over the page's place in the file."""

    def __init__(self, margins: Margins) -> None:
        self.sheet = sheet = margins.page.sheet
        self.leads: dict[tuple[int, int], list[Line]] = {}  # by printed pages a sheet, and lead
        self.alone: list[tuple[Line, str]] = []
        for candidate in margins.candidates:
            line = candidate.line
            if candidate.edge == "menu" or len(line.text) > 150:
                continue
            if line.is_value and any(
                _is_in_column(line, other.line) for other in margins.candidates
            ):
                continue
            whole = PAGE_NUMBER.fullmatch(line.text)
            self.alone += [(line, whole[1])] if whole else []
            for number in [whole[1]] if whole else _AT_AN_END.findall(line.text):
                if number.isdecimal():
                    self.leads.setdefault((1, int(number) - sheet.number), []).append(line)
                    on_right = line.right > 0.55 * sheet.width
                    lead = int(number) - on_right - 2 * sheet.number
                    self.leads.setdefault((2, lead), []).append(line)


def _is_in_column(value: Line, other: Line) -> bool:
    is_under = other.left < value.right and value.left < other.right
    return other.is_value and is_under and 0 < abs(other.baseline - value.baseline) < 3 * value.size


def page_label(
    own: Folios, nearby: Sequence[Folios], furniture: set[Line], declared: str | None
) -> Label:
    """The printed number if its neighbours count along with it, else what the file declares."""
    number = own.sheet.number
    votes = Counter([lead for other in nearby for lead in other.leads])
    needed = 1 if len(nearby) <= 3 else 2
    printed = (lead for lead, lines in own.leads.items() if not furniture.isdisjoint(lines))
    leads = [lead for lead in printed if votes[lead] >= needed]
    if not leads:  # a chapter's first page prints no number, but has one
        before = {
            lead for one in nearby if -3 <= one.sheet.number - number < 0 for lead in one.leads
        }
        after = {lead for one in nearby if 0 < one.sheet.number - number <= 3 for lead in one.leads}
        leads = [lead for lead in before & after if votes[lead] > max(3, 0.7 * len(nearby))]
    if leads:
        step, lead = max(leads, key=lambda lead: (votes[lead], lead))
        first = step * number + lead
        if step == 2 and own.sheet.width > own.sheet.height:
            return Label(str(first), str(first + 1), own.sheet.width / 2)
        if step == 1:
            return Label(declared if declared and declared.endswith(f"-{first}") else str(first))
    alone = [text for line, text in own.alone if line in furniture]
    return Label(declared or (alone[0] if len(alone) == 1 else None))


def declared_label(document: pypdfium2.PdfDocument, number: int) -> str | None:
    try:
        return repair(document.get_page_label(number - 1)).strip() or None
    except UnicodeDecodeError:
        return None
