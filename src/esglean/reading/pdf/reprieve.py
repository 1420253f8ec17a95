"""Lines that repeat as furniture does, but hang together with the body, and so are part of it."""

from esglean.reading.pdf.lines import Line, levels_of

_WIDEST_ROW_GAP = 2.8  # in units of the font's size


def without_body(furniture: set[Line], lines: list[Line]) -> set[Line]:
    """A cell may say "tonnes" at the foot of every page, and a header row at the top."""
    if not furniture:
        return furniture
    turns = min(furniture, key=lambda line: line.turns).turns
    levels = levels_of(line for line in lines if line.turns == turns)
    places = [place for place, level in enumerate(levels) if not furniture.isdisjoint(level)]
    furniture = set(furniture)
    # From the middle outwards, so that each row that is kept vouches for the next.
    for place in sorted(places, key=lambda place: abs(place - len(levels) / 2)):
        level = levels[place]
        for other in levels[max(place - 2, 0) : place + 3]:
            body = [line for line in other if line not in furniture] if other is not level else []
            cells = [line for line in level if _is_in_a_column(line, body)]
            if len(cells) >= max(0.6 * len(level), 2):
                furniture.difference_update(cells, level[level.index(cells[0]) :])
            furniture.difference_update([line for line in cells if _runs_on(line, body)])
    return furniture


def _is_in_a_column(line: Line, body: list[Line]) -> bool:
    for other in body:
        if abs(other.baseline - line.baseline) < _WIDEST_ROW_GAP * other.size:
            left, right = other.left - line.left, other.right - line.right
            if (
                min(abs(left), abs(right), abs(left + right)) < 1
                and 0.8 < line.size / other.size < 1.25
            ):
                return True
    return False


def _runs_on(line: Line, body: list[Line]) -> bool:
    return len(line.text) > 30 and any(
        0.8 < (other.baseline - line.baseline) / line.size < 1.5
        and other.style == line.style
        and other.starts_small
        for other in body
    )
