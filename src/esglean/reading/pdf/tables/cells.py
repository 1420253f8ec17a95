"""A table's lines, column by column, into cells."""

from dataclasses import dataclass

from esglean.reading.pdf.lines import Line, is_unspaced


@dataclass(slots=True, eq=False)
class TableCell:
    lines: list[Line]
    column: int
    span: int = 1
    is_header: bool = False

    @property
    def text(self) -> str:
        lines = self.lines
        return lines[0].text if len(lines) == 1 else " ".join([line.text for line in lines])

    @property
    def bold(self) -> bool:
        return self.lines[0].bold and all(line.bold for line in self.lines)


TableRow = list[TableCell]


def wraps(cell: TableCell, line: Line, right: float, row_pitch: float) -> bool:
    """Whether `line` goes on with the cell above it. `right` is where their column ends."""
    last = cell.lines[-1]
    step = line.baseline - last.baseline
    if step < 0.5 * line.size:
        return True
    widest = 2.1 if last.hangs or (line.starts_small and last.text.count(" ") > 2) else 1.6
    if step > widest * line.size or (line.is_value and last.is_value):
        return False
    if last.bold and not line.bold and not last.hangs and line.text[0] not in "(（":
        return False
    if line.starts_small or last.hangs or line.text[0] in "(（":
        return True
    if line.bold != last.bold or last.text[-1] in ":：" or line.bulleted:
        return False
    if step < 0.88 * row_pitch:
        return True
    slack = (1 if is_unspaced(last.text[-1]) else 2) * line.size
    return right - last.right < line.first_word_width + slack and len(last.text.encode()) > 20


def merged(cells: list[TableCell]) -> TableRow:
    """One cell for each column, from the left."""
    columns: dict[int, TableCell] = {}
    for cell in sorted(cells, key=lambda cell: cell.lines[0].baseline):
        if (first := columns.setdefault(cell.column, cell)) is not cell:
            first.lines += cell.lines
            first.span = max(first.span, cell.span)
    return [columns[column] for column in sorted(columns)]
