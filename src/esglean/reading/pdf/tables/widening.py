"""From a table's values to its whole rows: the labels and notes beside them, but no prose."""

from statistics import median

from esglean.reading.pdf.lines import Line, extent, levels_of

_SHORT_CELL = 14  # characters: a unit or a code, as against a label


def widened(region: list[Line], free: list[Line], lacks_labels: bool) -> list[Line]:
    """With the lines among its values, and the columns on either side."""
    left, top, right, bottom = extent(region)
    size, members = median(line.size for line in region), set(region)
    band = [line for line in free if top - 0.8 * size < line.baseline < bottom + 0.8 * size]
    band = [line for line in band if line not in members and line.size < 1.5 * size]
    if not band:
        return region
    rows = [level[0].baseline for level in levels_of(region)]
    first, last = min(line.drawn for line in region), max(line.drawn for line in region)

    among = [line for line in band if first < line.drawn < last]
    for side in ([a for a in among if a.right < left], [a for a in among if a.left > right]):
        if len(side) >= len(rows) / 4 > 0.25 and not _is_prose(side, rows):
            left, _, right, _ = extent([*region, *side])
    for _ in range(3 if lacks_labels else 0):
        inside = [*region, *(line for line in band if line.right > left and line.left < right)]
        words = [line for line in inside if not line.is_value]
        has_words = len(words) >= len(rows) / 2
        leftmost = [line for line in words if line.left < left + 2 * size]
        if len(leftmost) >= len(rows) / 2 and _mean_length(leftmost) > _SHORT_CELL:
            break
        beside = _nearest_on_the_left(band, left, rows, 0.3 if has_words else 0.75)
        if len(beside) < (0.7 if has_words else 0.5) * len(rows) or _is_prose(beside, rows):
            break
        start, _, end, _ = extent(beside)
        column = [line for line in band if line.right > start and line.left < end]
        if len(column) > 1.3 * len(rows) and is_flowing(column):
            break
        left = start
    slack = 3 * size
    within = (line for line in band if line.right > left and line.left < right)
    kept = (line for line in within if line.left > left - slack and line.right < right + 2 * slack)
    return [*region, *kept]


def is_flowing(lines: list[Line]) -> bool:
    if sum("，" in line.text or "。" in line.text for line in lines) > 0.3 * len(lines):
        return True
    has_stops = any(". " in line.text or line.text[-1] == "." for line in lines)
    return has_stops and sum(line.starts_small for line in lines) > 0.5 * len(lines)


def _mean_length(lines: list[Line]) -> float:
    return sum(len(line.text.encode()) for line in lines) / len(lines)


def _nearest_on_the_left(
    band: list[Line], left: float, rows: list[float], drift: float
) -> list[Line]:
    """For each row, its label. Labels overlap; a line from further left stands in for none."""
    before = [line for line in band if line.right <= left + line.size and line.left < left]
    nearest = []
    for row in rows:
        if level := [line for line in before if abs(line.baseline - row) < drift * line.size]:
            nearest.append(max(level, key=lambda line: line.left))
    start = median(line.left for line in nearest) if nearest else 0.0
    return [line for line in nearest if line.right > start]


def _is_prose(lines: list[Line], rows: list[float]) -> bool:
    """Whether the text runs on from row to row, as a column beside a table does."""
    if sum("，" in line.text or "。" in line.text for line in lines) > 0.4 * len(lines):
        right = max(line.right for line in lines)
        return sum(right - line.right < 1.5 * line.size for line in lines) > 0.6 * len(lines)
    running = [line for line in lines if line.starts_small and len(line.text) > 25]
    on_rows = [line for line in running if any(abs(line.baseline - row) < 2 for row in rows)]
    is_dense = len(lines) <= 1.2 * len(rows) and len(running) >= 0.4 * len(lines)
    has_stops = any(". " in line.text or line.text[-1] == "." for line in lines)
    return has_stops and (is_dense or len(on_rows) >= 0.5 * len(rows) > 1)
