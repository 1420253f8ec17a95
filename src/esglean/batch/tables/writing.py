"""One file's results as Arrow tables, and those as Parquet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from esglean.analysis import language_warnings
from esglean.batch.tables.arrays import table_of, units_table, vectors_table
from esglean.batch.tables.records import Analysed, Maker, Origin
from esglean.batch.tables.schemas import TABLE_NAMES, schema_of
from esglean.export.bundle import Record, records_of
from esglean.export.rows import part_rows
from esglean.export.schemas import PARTS
from esglean.export.selection import Selection
from esglean.pages import by_page
from esglean.report import Failure
from esglean.taxonomy import TOPICS
from esglean.workspace.figures.searching import rules_key
from esglean.workspace.vectors import all_initiatives


def tables_of(
    origin: Origin, results: Sequence[Analysed | Failure], maker: Maker, vectors: bool = True
) -> dict[str, pa.Table]:
    """Every table, empty ones too, for all that came of one file. Only .jsonl gives several."""
    selection = Selection(tuple(TOPICS), metrics=maker.metrics.by_id)
    rows, built = defaultdict(list), defaultdict(list)
    for result in results:
        if isinstance(result, Failure):
            rows["errors"].append(asdict(result) | asdict(origin))
            continue
        report, is_part = result.report, len(results) > 1
        key = origin.key_of(report.source if is_part else "")
        for name, row in _records(origin, result, maker, selection, is_part):
            row["report"] = key
            rows[name].append(row)
        built["units"].append(units_table(key, report))
        if vectors:
            built["vectors"].append(vectors_table(key, report, result.pages))
    for name, listed in rows.items():
        columns = {column: [row.get(column) for row in listed] for column in schema_of(name).names}
        built[name].append(table_of(name, columns))
    return {
        name: _joined(name, built[name]) for name in TABLE_NAMES if vectors or name != "vectors"
    }


def open_writer(stream: IO[bytes], name: str) -> pq.ParquetWriter:
    """For one file of the table `name`."""
    is_dense = name == "vectors"  # such numbers hardly shrink, and nobody filters by them
    return pq.ParquetWriter(
        stream,
        schema_of(name),
        compression="zstd",
        compression_level=1 if is_dense else 3,
        use_dictionary=["report"] if is_dense else True,
        write_statistics=["report", "unit_id"] if is_dense else True,
        write_page_checksum=True,
    )


def _joined(name: str, tables: list[pa.Table]) -> pa.Table:
    return pa.concat_tables(tables) if tables else schema_of(name).empty_table()


def _records(
    origin: Origin, result: Analysed, maker: Maker, selection: Selection, is_part: bool
) -> Iterator[Record]:
    report = result.report
    about = asdict(origin) | {"encoder": maker.encoder, "is_part": is_part}
    warned_of = () if report.model_finds_initiatives else ("initiatives",)
    for name, row in records_of(report, selection, warned_of):  # `reports` and `warnings`
        yield name, (row | about if name == "reports" else row)
    places = {id(figure): place for place, figure in enumerate(report.figures)}
    for part in PARTS:
        for row, placed in part_rows(report, selection, part):
            row["boxes"] = [(box.page, box.box) for one in placed for box in one.boxes]
            if part == "figures":
                row["candidate"] = places[id(placed[0])]
            yield part, row
    yield "readings", _reading(result, maker)


def _reading(result: Analysed, maker: Maker) -> dict[str, Any]:
    read, report = result.read, result.report
    # A workspace warns of languages itself, for whichever model it then has.
    of_model = set(language_warnings(read, result.languages, maker.card))
    initiatives = all_initiatives(by_page(read.units), result.pages)
    return {
        "warnings": [(one.message, one.pages) for one in report.warnings if one not in of_model],
        "languages": [tuple(pair) for pair in result.languages],
        "tables": [(one.id, one.caption, one.footnotes) for one in read.tables],
        "initiatives": [(one.units, one.score, one.sdgs, one.doubtful) for one in initiatives],
        "figure_rules": rules_key(maker.metrics),
        "figure_year": result.year,
        "figure_count": len(report.figures),
    }
