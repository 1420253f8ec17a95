"""An Excel workbook with the columns of the CSV."""

from typing import BinaryIO

from esglean.classification.output.csv import flat_rows
from esglean.classification.results import Classification
from esglean.export.columns import Column
from esglean.export.sheets import workbook


def write(result: Classification, stream: BinaryIO) -> None:
    rows = flat_rows(result)
    with workbook(stream) as book:
        book.table(result.label_set, [Column(name) for name in next(rows)], rows)
