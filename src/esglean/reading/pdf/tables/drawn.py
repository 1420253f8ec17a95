"""Tables of words with no rules, known by being drawn cell by cell along each row."""

from collections.abc import Iterator

from esglean.reading.pdf.lines import Line

_Cell = list[Line]
_FEWEST_ROWS = 3
_LONGEST_LABEL = 45  # bytes, on average


def drawn_regions(lines: list[Line]) -> Iterator[list[Line]]:
    """`lines` are in drawing order."""
    run: list[list[_Cell]] = []
    for row in [*_rows(lines), []]:
        if run and not (len(row) > 1 and _lines_up(run[-1], row)):
            if len(run) >= _FEWEST_ROWS and _has_labels(run):
                yield [line for cells in run for cell in cells for line in cell]
            run = []
        if len(row) > 1:
            run.append(row)


def _rows(lines: list[Line]) -> list[list[_Cell]]:
    rows: list[list[_Cell]] = []
    for line in lines:
        if rows:
            cell = rows[-1][-1]
            last, top = cell[-1], cell[0]
            is_under = line.left < last.right and last.left < line.right
            if is_under and 0.6 < (line.baseline - last.baseline) / line.size < 1.7:
                cell.append(line)
                continue
            is_level = (
                top.baseline - 2 * line.size < line.baseline < last.baseline + 0.4 * line.size
            )
            if is_level and line.left > last.right and 0.7 < line.size / last.size < 1.4:
                rows[-1].append([line])
                continue
        rows.append([[line]])
    return rows


def _lines_up(above: list[_Cell], row: list[_Cell]) -> bool:
    first, size = row[0][0], row[0][0].size
    gap = first.baseline - max(cell[-1].baseline for cell in above)
    return (
        0.6 * size < gap < 4 * size
        and abs(first.left - above[0][0].left) < 2 * size
        and max(line.right for line in row[0]) < above[1][0].left
        and max(line.right for line in above[0]) < row[1][0].left
    )


def _has_labels(rows: list[list[_Cell]]) -> bool:
    """Columns of prose may be drawn row by row too, and so may lists that stand side by side."""
    firsts = [" ".join(line.text for line in row[0]) for row in rows]
    if sum(len(text.encode()) for text in firsts) > _LONGEST_LABEL * len(rows):
        return False
    running = sum(
        row[0][0].starts_small or row[0][0].bulleted or row[0][-1].hangs or text[-1] in ".。"
        for row, text in zip(rows, firsts, strict=True)
    )
    return running < 0.25 * len(rows)
