"""Lines into blocks: runs of lines, one under another, in one size of type."""

from dataclasses import dataclass
from functools import cached_property

from esglean.reading.pdf.lines import Line, is_unspaced
from esglean.reading.pdf.words import Rectangle

# From one baseline to the next, in units of the font's size.
_USUAL_LEADING = 1.75
_WIDEST_LEADING = 2.6


@dataclass(eq=False)
class Block:
    lines: list[Line]

    @cached_property
    def box(self) -> Rectangle:
        """In the text's own frame, with the cells of its rows."""
        parts = [part for line in self.lines for part in (line, *line.cells)]
        return (
            min(part.left for part in parts),
            min(part.baseline - 0.7 * part.size for part in parts),
            max(part.right for part in parts),
            max(part.baseline for part in parts),
        )

    @cached_property
    def drawn(self) -> tuple[int, int]:
        order = [line.drawn for line in self.lines]
        return min(order), max(order)


def build_blocks(lines: list[Line]) -> list[Block]:
    """Two lines are joined only if each is the other's one neighbour. So a title that spans
    two columns joins neither."""
    lines = sorted(lines, key=lambda line: (line.baseline, line.left))
    below = {line: _lines_below(lines, index) for index, line in enumerate(lines)}
    above: dict[Line, list[Line]] = {line: [] for line in lines}
    for line, others in below.items():
        for other in others:
            above[other].append(line)

    blocks: dict[Line, Block] = {}
    for line in lines:
        lowest = max((other.baseline for other in above[line]), default=0.0)
        uppers = [other for other in above[line] if lowest - other.baseline < 0.5 * line.size]
        if len(uppers) == 1 and len(below[uppers[0]]) == 1 and _belong_together(uppers[0], line):
            blocks[line] = blocks[uppers[0]]
            blocks[line].lines.append(line)
        else:
            blocks[line] = Block([line])
    return list(dict.fromkeys(blocks.values()))


def same_size(first: Line, second: Line) -> bool:
    return abs(first.size - second.size) <= 0.1 * max(first.size, second.size)


def _lines_below(lines: list[Line], index: int) -> list[Line]:
    """The nearest lines under lines[index], side by side."""
    line, found = lines[index], []
    limit = line.baseline + _WIDEST_LEADING * line.size
    for place in range(index + 1, len(lines)):
        other = lines[place]
        if other.baseline > limit:
            break
        is_under = other.left < line.right and line.left < other.right
        if is_under and other.baseline - line.baseline > 0.6 * line.size:
            found.append(other)
            limit = min(limit, other.baseline + 0.5 * line.size)
    return found


def _belong_together(upper: Line, lower: Line) -> bool:
    is_close = lower.baseline - upper.baseline <= _USUAL_LEADING * upper.size
    # Loosely spaced text is known by its sentences running on.
    runs_on = lower.starts_small or is_unspaced(upper.text[-1]) or len(upper.text) > 60
    return same_size(upper, lower) and (is_close or runs_on)
