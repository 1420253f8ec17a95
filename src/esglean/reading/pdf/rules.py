"""A page's straight lines and the edges of its shaded boxes, which part the cells of tables."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

from esglean.reading.pdf import calls
from esglean.reading.pdf.geometry import Display, Floats, Sheet, ordered

_THICKEST = 3.5  # points
_SHORTEST = 6.0
_SEAM = 3.0  # the gap that a rule may have at a cell's corner
# A page with more is a drawing, and looking through it would take longer than reading it.
_MOST_OBJECTS, _MOST_SEGMENTS, _DEEPEST_FORM = 20_000, 2000, 3

_Stroke = tuple[float, float, float]  # as a `Rule`, which takes longer to make


class Rule(NamedTuple):
    """It lies `at` a height and runs from `start` to `end` across; or the reverse, if upright."""

    at: float
    start: float
    end: float


@dataclass(frozen=True)
class Rules:
    """Each list is sorted. `dots` are the centres, y first, of shapes as small as a bullet."""

    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    dots: list[list[float]] = field(default_factory=list)

    def part(self, left: float, right: float, baseline: float, size: float) -> bool:
        """Whether a cell's border stands between `left` and `right`, on a line of text."""
        for index in range(bisect_left(self.down, (left, 0, 0)), len(self.down)):
            at, top, bottom = self.down[index]
            if at > right:
                break
            if top < baseline - 0.5 * size < bottom and bottom - top > 2.2 * size:
                return True
        return False


def read_rules(page: pypdfium2.PdfPage, display: Display, sheet: Sheet, turns: int) -> Rules:
    """In the frame of text that is turned by `turns`."""
    count = min(raw.FPDFPage_CountObjects(page.raw), _MOST_OBJECTS)
    objects = calls.each(calls.page_object, calls.address(page.raw), range(count))
    found = list(_shapes(objects, _DEEPEST_FORM))
    if not found:
        return Rules()
    x0, y0, x1, y1 = display.boxes(np.concatenate(found)).T
    boxes = ordered(*sheet.upright(x0, y0, turns), *sheet.upright(x1, y1, turns))
    strokes, uprights = _sides(boxes), _sides(boxes[:, [1, 0, 3, 2]])
    dots = boxes[_is_dot(boxes[:, 2:] - boxes[:, :2])]
    centres = ((dots[:, :2] + dots[:, 2:]) / 2)[:, ::-1].tolist()
    return Rules(joined(strokes), joined(uprights), sorted(centres))


def _is_dot(sides: Floats) -> NDArray[np.bool_]:
    short, long = sides.min(axis=1), sides.max(axis=1)
    dots: NDArray[np.bool_] = (short > 1.5) & (long < _SHORTEST) & (long < 1.5 * short)
    return dots


def _shapes(objects: list[int], depth: int) -> Iterator[Floats]:
    """Arrays of boxes, each a line or a rectangle."""
    types = np.array(list(map(calls.object_type, objects)))
    paths = list(compress(objects, (types == raw.FPDF_PAGEOBJ_PATH).tolist()))
    if paths:
        bounds = calls.filled(calls.object_bounds, None, paths, (4, 1))
        sides = bounds[:, 2:] - bounds[:, :2]
        thin, long = sides.min(axis=1) <= _THICKEST, sides.max(axis=1)
        yield bounds[(thin & (long >= _SHORTEST)) | _is_dot(sides)]
        plain = []
        for index in np.flatnonzero(~thin & (long >= 3 * _SHORTEST)).tolist():
            segments = calls.segment_count(paths[index])
            if segments in (4, 5):
                plain.append(index)
            elif 5 < segments <= _MOST_SEGMENTS and long[index] > 100:
                yield _placed(_straight_parts(paths[index], segments), paths[index])
        yield bounds[plain]
    for index in np.flatnonzero(types == raw.FPDF_PAGEOBJ_FORM).tolist() if depth else ():
        form = objects[index]
        count = min(calls.form_count(form), _MOST_OBJECTS)
        if boxes := list(_shapes(calls.each(calls.form_object, form, range(count)), depth - 1)):
            yield _placed(np.concatenate(boxes), form)


def _straight_parts(path: int, count: int) -> Floats:
    """A whole grid is often one path. One that starts with a curve is a picture."""
    first = calls.each(calls.path_segment, path, range(6))
    if raw.FPDF_SEGMENT_BEZIERTO in map(calls.segment_type, first):
        return np.empty((0, 4))
    segments = calls.each(calls.path_segment, path, range(count))
    drawn = np.array(list(map(calls.segment_type, segments[1:]))) == raw.FPDF_SEGMENT_LINETO
    points = calls.filled(calls.segment_point, None, segments, (2, 1))
    parts = np.hstack([points[:-1], points[1:]])
    straight: Floats = parts[drawn & (np.abs(np.diff(points, axis=0)).min(axis=1) < 0.01)]
    return straight


def _placed(boxes: Floats, owner: int) -> Floats:
    if not len(boxes):
        return boxes
    matrix = calls.filled(calls.object_matrix, None, [owner], (1, 6)).reshape(3, 2)
    placed: Floats = (boxes.reshape(-1, 2) @ matrix[:2] + matrix[2]).reshape(-1, 4)
    return placed


def _sides(boxes: Floats) -> list[_Stroke]:
    x0, y0, x1, y1 = boxes[boxes[:, 2] - boxes[:, 0] >= _SHORTEST].T
    if not len(x0):
        return []
    thin = y1 - y0 <= _THICKEST
    tops = np.array([np.where(thin, (y0 + y1) / 2, y0), x0, x1])
    sides = np.concatenate([tops, np.array([y1, x0, x1])[:, ~thin]], axis=1).round(1)
    return sorted(set(zip(*sides.tolist(), strict=True)))


def joined(strokes: Iterable[_Stroke], seam: float = _SEAM) -> list[Rule]:
    levels: dict[float, list[tuple[float, float]]] = {}
    level = float("-inf")
    for at, start, end in strokes:
        if at - level > 1.5:
            level, levels[at] = at, []
        levels[level].append((start, end))
    rules = []
    for at, spans in levels.items():
        spans.sort()
        start, end = spans[0]
        for next_start, next_end in spans[1:]:
            if next_start > end + seam:
                rules.append(Rule(at, start, end))
                start = next_start
            if next_end > end:
                end = next_end
        rules.append(Rule(at, start, end))
    return rules
