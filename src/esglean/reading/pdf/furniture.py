"""Running headers, footers, navigation and page numbers: what repeats at the edges of pages."""

from collections.abc import Sequence

from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.margins import DRIFT, PAGE_NUMBER, Candidate, Margins, is_note
from esglean.reading.pdf.pages import Page
from esglean.reading.pdf.reprieve import without_body
from esglean.reading.values import is_period

NEIGHBOURS = 8  # pages on each side that a page is compared with
_FEWEST_MENU_ITEMS = 4
_OUTER_MARGIN = 0.075  # of the page's height


def find_furniture(own: Margins, nearby: Sequence[Margins], body_size: float) -> set[Line]:
    """`nearby` holds the other pages around it."""
    counts = own.repeats(nearby)
    repeats = {candidate.line: count for candidate, count in counts if candidate.edge != "end"}
    filled = sum(bool(other.page.lines) for other in nearby)
    running = {line for line, count in repeats.items() if count >= (1 if filled <= 3 else 2)}
    furniture = _from_edge("top", own, running, body_size)
    furniture |= _from_edge("bottom", own, running, body_size)
    # A navigation bar is on nearly every page, and a side tab on every other.
    constant = [
        candidate
        for candidate, count in counts
        if count >= max((0.35 if candidate.edge in ("side", "end") else 0.6) * filled, 3)
    ]
    furniture.update(one.line for one in constant if one.edge not in ("side", "menu"))
    furniture |= _at_the_side(constant, own.page)

    inner = (c for c in own.candidates if c.depth > _OUTER_MARGIN * own.page.sheet.height)
    kept = {c.line for c in inner if c.line.size > 0.95 * body_size and _is_sentence(c.line)}
    large = (c for c in own.candidates if c.edge == "top" and c.line.size > 1.3 * body_size)
    kept.update(c.line for c in large if _opens_a_chapter(c, nearby, repeats[c.line]))
    return without_body(furniture - kept, own.page.lines)


def _is_sentence(line: Line) -> bool:
    return line.text[-1] in ".。" and len(line.text.encode()) > 25


def _at_the_side(constant: list[Candidate], page: Page) -> set[Line]:
    """Tabs and menus stand beside the body. Short lines at its own left edge are part of it."""
    repeated = {candidate.line for candidate in constant}
    lefts = sorted(line.left for line in page.lines if line not in repeated)
    start = lefts[len(lefts) // 5] if lefts else 0.0
    beside = [
        one
        for one in constant
        if one.edge in ("side", "menu")
        if one.line.turns != page.turns
        or not start - 20 < one.line.left < page.sheet.width / 2
        or one.line.right < start
    ]
    is_menu = sum(one.edge == "menu" for one in beside) >= _FEWEST_MENU_ITEMS
    return {one.line for one in beside if is_menu or one.edge == "side"}


def _from_edge(edge: str, own: Margins, running: set[Line], body_size: float) -> set[Line]:
    """From the edge inwards, and only until the body begins: its own lines may repeat too."""
    found: set[Line] = set()
    rest = sorted((c for c in own.candidates if c.edge == edge), key=lambda c: c.depth)
    while rest:
        level = [c.line for c in rest if c.depth - rest[0].depth < DRIFT]
        sure = [line for line in level if line in running and not is_note(line)]
        if rest[0].depth < 0.09 * own.page.sheet.height:
            numbers = (one for one in level if len(level) == 1 or not one.text.isalnum())
            small = (line for line in numbers if line.size < 1.4 * body_size)
            sure += [line for line in small if PAGE_NUMBER.fullmatch(line.text)]
        if (
            sum(one.is_value and one not in running and not is_period(one.text) for one in level)
            > 1
        ):
            break  # a table's row, of which one cell repeats
        if not sure:
            is_last = edge == "top" and _is_subtitle(level, found, own.page, body_size)
            return found.union(level) if is_last else found
        # A chapter's name changes, but stands beside what does not.
        found.update(sure, (line for line in level if _is_beside(line, sure)))
        rest = rest[len(level) :]
    return found


def _opens_a_chapter(title: Candidate, nearby: Sequence[Margins], repeats: int) -> bool:
    """A chapter's title may head each of its pages. On the first, it is a heading."""
    number = title.line.sheet.number
    before = [other for other in nearby if number - 3 <= other.page.sheet.number < number]
    is_new = not any(title.marks[0] in other.depths for other in before)
    is_worded = sum(map(str.isalpha, title.line.text)) > 1 and len(title.marks) == 1
    return is_new and is_worded and number > 1 and repeats < 0.7 * len(nearby)


def _is_beside(line: Line, running: list[Line]) -> bool:
    is_label = line.text.count(" ") < 12 and not line.starts_small and line.text[-1] not in ".。"
    return is_label and not line.marked and line.size <= 1.15 * max(other.size for other in running)


def _is_subtitle(level: list[Line], header: set[Line], page: Page, body_size: float) -> bool:
    """A section's name changes too often to repeat, but is near the header and not the body."""
    line = level[0]
    if level[1:] or line.size > body_size or not _is_beside(line, [line]) or line.hangs:
        return False
    hangs = any(0 < line.baseline - other.baseline < 2 * line.size for other in header)
    below = (one.baseline - line.baseline for one in page.lines if one.baseline > line.baseline)
    return hangs and min(below, default=0) > 3 * line.size
