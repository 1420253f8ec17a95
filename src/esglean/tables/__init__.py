"""The one reader of users' tables, forgiving of how people save them."""

from esglean.storage import open_input
from esglean.tables.files import read_text
from esglean.tables.jsonl import read_jsonl
from esglean.tables.limits import MAX_TABLE_BYTES
from esglean.tables.reader import read_table
from esglean.tables.row import Row, Table

__all__ = ["MAX_TABLE_BYTES", "Row", "Table", "open_input", "read_jsonl", "read_table", "read_text"]
