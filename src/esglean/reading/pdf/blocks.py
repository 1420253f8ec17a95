"""Lines into blocks: runs of lines, one under another, in one size of type."""

from dataclasses import dataclass, field
from operator import attrgetter

from esglean.reading.pdf.geometry import Rectangle
from esglean.reading.pdf.lines import Line, extent, is_unspaced, same_size
from esglean.reading.pdf.tables.finding import PageTable

# From one baseline to the next, in units of the font's size.
_USUAL_LEADING = 1.75
_WIDEST_LEADING = 2.6


@dataclass(slots=True, eq=False)
class Block:
    """A call-out's caption has its big number in `figure`. `box` is in the text's own frame."""

    lines: list[Line]
    table: PageTable | None = None
    figure: list[Line] = field(default_factory=list)
    box: Rectangle = field(init=False)

    def __post_init__(self) -> None:
        lines = self.figure + self.lines
        left, _, right, bottom = extent(lines)
        self.box = left, min([line.baseline - 0.7 * line.size for line in lines]), right, bottom

    @property
    def drawn(self) -> tuple[int, int]:
        order = [line.drawn for line in self.lines]
        return min(order), max(order)


def build_blocks(lines: list[Line]) -> list[Block]:
    """Two lines are joined only if each is the other's one neighbour. So a title that spans
    two columns joins neither."""
    lines = sorted(lines, key=attrgetter("baseline", "left"))
    above: dict[Line, list[Line]] = {}
    forks = set()
    for index, line in enumerate(lines):
        alike = 0
        for other in _lines_below(lines, index):
            if same_size(line, other):
                above.setdefault(other, []).append(line)
                alike += 1
        if alike > 1:
            forks.add(line)

    runs: dict[Line, list[Line]] = {}
    for line in lines:
        uppers = above.get(line, ())
        upper = uppers[-1] if uppers else None
        if upper and len(uppers) > 1 and upper.baseline - uppers[-2].baseline < 0.5 * line.size:
            upper = None
        if upper and upper not in forks and _belong_together(upper, line):
            runs[line] = runs[upper]
            runs[line].append(line)
        else:
            runs[line] = [line]
    return [Block(run) for line, run in runs.items() if run[0] is line]


def _lines_below(lines: list[Line], index: int) -> list[Line]:
    """The nearest lines under lines[index], side by side."""
    line, found = lines[index], []
    left, right, start = line.left, line.right, line.baseline + 0.6 * line.size
    limit = line.baseline + _WIDEST_LEADING * line.size
    for place in range(index + 1, len(lines)):
        other = lines[place]
        if other.baseline > limit:
            break
        if other.left < right and left < other.right and other.baseline > start:
            found.append(other)
            if (nearer := other.baseline + 0.5 * line.size) < limit:
                limit = nearer
    return found


def _belong_together(upper: Line, lower: Line) -> bool:
    if lower.baseline - upper.baseline <= _USUAL_LEADING * upper.size:
        return True
    # Loosely spaced text is known by its sentences running on.
    is_wide = len(upper.text) > 60 or (not upper.text.isascii() and len(upper.text.encode()) > 45)
    return is_wide or lower.starts_small or is_unspaced(upper.text[-1])
