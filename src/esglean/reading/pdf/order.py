"""Blocks into reading order, by cutting the page along its white space."""

from collections.abc import Sequence
from itertools import pairwise

from esglean.reading.pdf.blocks import Block
from esglean.reading.pdf.geometry import enclosing
from esglean.reading.pdf.rules import Rule

_ACROSS, _DOWN = 0, 1
_Region = list[Block]


def reading_order(
    blocks: list[Block], body_size: float, fold: float | None = None, rules: Sequence[Rule] = ()
) -> list[Block]:
    """`fold` is the middle of a page that is wide enough to be two. `rules` run across it."""
    ordered, stack = [], [blocks]
    if fold and not any(block.box[0] < fold + 10 and fold - 10 < block.box[2] for block in blocks):
        stack = [[block for block in blocks if (block.box[0] < fold) == left] for left in (0, 1)]
    while stack:
        region = stack.pop()
        parts = _cut(region, body_size, rules) if len(region) > 1 else [region]
        if len(parts) > 1:
            stack.extend(reversed(parts))
        else:  # blocks that interlock: the order in which they were drawn is the best guess
            ordered.extend(sorted(region, key=lambda block: block.drawn))
    return ordered


def _cut(region: _Region, body_size: float, rules: Sequence[Rule]) -> list[_Region]:
    bands = _split(region, _DOWN)
    if len(bands) == 1:
        return _split(region, _ACROSS)
    # Paragraphs in neighbouring columns often end level. That white line is no cut.
    sections = [bands[0]]
    for previous, band in pairwise(bands):
        above = sections[-1]
        has_gutter = len(_split(above + band, _ACROSS)) > 1
        if has_gutter and not (
            _starts_anew(above, band, body_size) or _is_ruled_off(above, band, rules)
        ):
            sections[-1] = above + band
        elif len(above) > 1 == len(previous) and _is_label(previous[0], body_size):
            sections[-1:] = [above[:-1], previous, band]  # it heads what follows, not its column
        else:
            sections.append(band)
    if len(sections) > 1:
        return sections
    is_grid = sum(len(_split(band, _ACROSS)) > 1 for band in bands) > 1
    return bands if is_grid and _drawn_in_turn(bands) else _split(region, _ACROSS)


def _starts_anew(above: _Region, band: _Region, body_size: float) -> bool:
    """Whether the columns above are finished before `band` begins, though its gutter is theirs."""
    if all(block.figure for block in band) or all(block.figure for block in above):
        return len(band if band[0].figure else above) > 1
    if (
        len(above) == 1
        and _is_title(above[0], body_size)
        and len(band) == 1
        and _is_title(band[0], body_size)
    ):
        return True
    gap = min(block.box[1] for block in band) - max(block.box[3] for block in above)
    if gap < 1.5 * body_size:
        return False
    columns = _split(above, _ACROSS)
    first = min(band, key=lambda block: (block.box[0] > columns[0][0].box[2], block.box[1]))
    if first.box[0] > max(block.box[2] for block in columns[0]) or first.lines[0].starts_small:
        return False
    if any(_runs_over(left, right) for left, right in pairwise(columns)):
        return True
    is_titled = _is_title(first, body_size) or first.table is not None
    return is_titled and gap > 2.5 * body_size and not _starts_small(band + columns[0][:1])


def _is_ruled_off(above: _Region, band: _Region, rules: Sequence[Rule]) -> bool:
    """By a rule or the edge of a shaded box, across all the columns."""
    if not rules:
        return False
    left, _, right, top = enclosing([block.box for block in above])
    start, bottom, end, _ = enclosing([block.box for block in band])
    if bottom - top < 1.5 * band[0].lines[0].size or len(_split(above, _ACROSS)) < 2:
        return False
    left, right = min(left, start) + 10, max(right, end) - 10
    return any(top < at < bottom and x0 < left and right < x1 for at, x0, x1 in rules)


def _is_label(block: Block, body_size: float) -> bool:
    line = block.lines[-1]
    is_marked = line.bold or line.size > 1.1 * body_size
    return is_marked and len(block.lines) < 3 and not line.ended and not block.table


def _is_title(block: Block, body_size: float) -> bool:
    line = block.lines[0]
    stands_out = line.size > 1.2 * body_size or (line.bold and line.text.isupper())
    return stands_out and len(block.lines) < 3 and not block.figure and not block.table


def _runs_over(left: _Region, right: _Region) -> bool:
    """Whether a sentence runs from the foot of one column to the head of the next."""
    foot = max(left, key=lambda block: block.box[3])
    head = min(right, key=lambda block: block.box[1])
    is_prose = foot.table is None and len(foot.lines) > 1
    return is_prose and not foot.lines[-1].ended and head.lines[0].starts_small


def _starts_small(band: _Region) -> bool:
    return any(block.lines[0].starts_small and len(block.lines) > 1 for block in band)


def _split(region: _Region, axis: int) -> list[_Region]:
    parts: list[_Region] = []
    reach = float("-inf")
    for block in sorted(region, key=lambda block: block.box[axis]):
        start, end = block.box[axis], block.box[axis + 2]
        if start > reach:
            parts.append([block])
        else:
            parts[-1].append(block)
        if end > reach:
            reach = end
    return parts


def _drawn_in_turn(bands: list[_Region]) -> bool:
    """Whether the file finishes each block, and each band, before it starts the next.

    Grids of cards are drawn so, and are read across. Columns are not.
    """
    spans = [span for band in bands for span in sorted(block.drawn for block in band)]
    return all(first[1] < second[0] for first, second in pairwise(spans))
