"""A piece of HTML into plain text."""

from collections.abc import Iterator

from esglean.progress import silent
from esglean.reading.documents.blocks import Block, Paragraph
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.html.parser import parse_html


def text_of_html(source: str) -> str:
    """With a line for each paragraph, and for each row of a table."""
    blocks = parse_html(source, Heartbeat(silent)).blocks
    return "\n".join(" ".join(line.split()) for block in blocks for line in _lines(block))


def _lines(block: Block) -> Iterator[str]:
    if not isinstance(block, Paragraph):
        yield from (" | ".join(slot.text for slot in row) for row in block.rows if row)
    elif block.role != "caption":  # it credits a picture
        yield block.text
