"""The one reader of users' tables, forgiving of how people save them."""

from esglean.tables.files import MAX_TABLE_BYTES, open_input, read_text
from esglean.tables.jsonl import read_jsonl
from esglean.tables.row import Row

__all__ = ["MAX_TABLE_BYTES", "Row", "open_input", "read_jsonl", "read_text"]
