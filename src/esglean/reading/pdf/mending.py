"""Joining the parts of a line that were drawn apart, or parted by a wide space."""

from itertools import pairwise

from esglean.reading.pdf.geometry import SLANTED
from esglean.reading.pdf.lines import BY_DRAWN, BY_LEFT, Line, levels_of, same_size
from esglean.reading.pdf.marks import MARKER, WIDEST_INDENT, indent_after
from esglean.reading.pdf.openings import is_drop_cap
from esglean.reading.pdf.rules import Rules

_WIDEST_BRIDGE = 4.0  # in units of the font's size


def justified(lines: list[Line]) -> list[Line]:
    """A line of few words is stretched far, but ends level with the prose above or below it."""
    levels = levels_of(lines)
    joined: dict[Line, Line | None] = {}
    for place, level in enumerate(levels):
        if len(level) == 1:
            continue
        near = [*levels[max(place - 2, 0) : place], *levels[place + 1 : place + 3]]
        prose = [one for other in near for one in other if one.text.count(" ") > 1]
        for start, first in enumerate(level[:-1]) if prose else ():
            if first in joined or level[start + 1].left - first.right > 12 * first.size:
                continue
            models = [one for one in prose if -0.3 <= one.left - first.left <= 0.3]
            rights = [one.right for one in models if _is_beside(one, first)]
            if rights and (end := _ending_level(level, start + 1, rights)):
                parts = level[start : end + 1]
                if sum(part.is_value for part in parts) < len(parts) / 2:
                    joined |= dict.fromkeys(parts)
                    pieces = [piece for part in parts for piece in part.pieces]
                    joined[first] = Line(pieces, first.drawn, first.sheet)
    return [kept for line in lines if (kept := joined.get(line, line))] if joined else lines


def _is_beside(other: Line, first: Line) -> bool:
    is_next = abs(other.baseline - first.baseline) < 1.5 * first.size
    return is_next and other.right >= first.right + first.size and other.style == first.style


def _ending_level(level: list[Line], start: int, rights: list[float]) -> int | None:
    for end in range(start, len(level)):
        if any(abs(right - level[end].right) < 0.3 for right in rights):
            return end
    return None


def bridged(lines: list[Line]) -> list[Line]:
    """A gap is no gutter if a line of the same paragraph runs across it, just above or below."""
    levels = levels_of(lines)
    joined: list[Line] = []
    for place, level in enumerate(levels):
        joined.append(level[0])
        for line in level[1:]:
            last = joined[-1]
            is_near = -1 < line.left - last.right < _WIDEST_BRIDGE * line.size
            if is_near and _is_bridged(last, line, levels[max(place - 3, 0) : place + 4]):
                line.pieces[0].spaced = True
                joined[-1] = Line(last.pieces + line.pieces, last.drawn, line.sheet)
                joined[-1].dotted = last.dotted
            else:
                joined.append(line)
    return joined


def _is_bridged(first: Line, second: Line, levels: list[list[Line]]) -> bool:
    """A link may have another style, and a gap before it for its icon."""
    is_link = second.drawn == first.drawn + 1 and 0.6 < second.size / first.size < 1.1
    if not (is_link or same_size(first, second)) or second.bulleted:
        return False
    reach = 2.2 if second.text[0] >= "\u2e80" else 1.7
    return any(
        other.left < first.right - first.size
        and other.right > second.left + first.size
        and 0.6 < abs(other.baseline - first.baseline) / first.size < reach
        and second.right < other.right + 5 * first.size
        and not (other.baseline < first.baseline and other.ended and first.text[0].isupper())
        and same_size(other, first)
        and other.bold <= (first.bold or second.bold)
        for level in levels
        for other in level
    )


def mend(lines: list[Line], rules: Rules) -> list[Line]:
    """Join the parts of a line that were drawn apart."""
    bands: dict[int, list[Line]] = {}
    for line in sorted(lines, key=BY_LEFT):
        band = round(line.baseline / 6) + 10**6 * line.turns
        for step in (0, -1, 1):
            others = bands.get(band + step)
            if others and (place := _continued(others, line, rules)) is not None:
                other = others[place]
                pieces = sorted(other.pieces + line.pieces, key=lambda piece: piece.left)
                line.pieces[0].spaced = line.left - other.right > 0.15 * line.size
                joined = Line(pieces, min(other.drawn, line.drawn), line.sheet)
                del others[place]
                bands.setdefault(round(joined.baseline / 6) + 10**6 * line.turns, []).append(joined)
                break
        else:
            bands.setdefault(band, []).append(line)
    return sorted([line for band in bands.values() for line in band], key=BY_DRAWN)


def _continued(others: list[Line], line: Line, rules: Rules) -> int | None:
    last = len(others) - 1
    for place in (last, last - 1) if last else (last,):
        other = others[place]
        distance = line.left - other.right
        if distance > WIDEST_INDENT * line.size or line.turns == SLANTED:
            continue
        if abs(other.baseline - line.baseline) >= 0.5 * max(other.size, line.size):
            continue
        size = min(other.size, line.size)
        if is_drop_cap(other, line):
            continue
        if distance < -0.3 * size:
            if _fills_a_gap(other, line):
                return place
            continue
        if line.drawn == other.drawn + 1 and distance > 0.1 * size and other.size == line.size:
            continue  # these two were parted on purpose
        is_marker = MARKER.fullmatch(other.text) and line.text[0].isalpha()
        reach = indent_after(other.text) * line.size if is_marker else 0.6 * size
        is_near = distance < reach + other.pieces[-1].room
        if is_near and not rules.part(other.right, line.left, line.baseline, line.size):
            return place
    return None


def _fills_a_gap(line: Line, part: Line) -> bool:
    slack = 0.3 * part.size
    return any(
        before.right - slack < part.left and part.right < after.left + slack
        for before, after in pairwise(line.pieces)
    )
