"""A page's lines into paragraphs and tables, in the order in which a person reads them."""

from esglean.reading.pdf.blocks import Block, build_blocks
from esglean.reading.pdf.callouts import with_callouts
from esglean.reading.pdf.geometry import SLANTED
from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.mending import bridged, justified
from esglean.reading.pdf.order import reading_order
from esglean.reading.pdf.pages import Page
from esglean.reading.pdf.paragraphs import Paragraph, paragraphs_of
from esglean.reading.pdf.roles import Body, assign_roles
from esglean.reading.pdf.tables.finding import find_tables

_CALL_OUT = 1.6  # times the body's size


def lay_out(page: Page, lines: list[Line], furniture: set[Line], body: Body) -> list[Paragraph]:
    """Text in another direction than the page's, such as a chart's axis, comes last."""
    spare = [line for line in page.lines if line in furniture and line.turns == page.turns]
    upright = [line for line in lines if line.turns == page.turns]
    size = max(body.size, _usual_size(upright))
    tables, rest = find_tables(justified(upright), spare, page.rules, _CALL_OUT * size)
    blocks = with_callouts(build_blocks(bridged(rest)), body.size)
    blocks += [Block(table.lines, table) for table in tables]
    is_wide = page.turns % 2 == 0 and page.sheet.width > 1.3 * page.sheet.height
    ordered = reading_order(
        blocks, body.size, page.sheet.width / 2 if is_wide else None, page.rules.across
    )
    paragraphs = [paragraph for block in ordered for paragraph in paragraphs_of(block)]
    if page.turns != SLANTED:
        assign_roles(paragraphs, body)
    for turns in sorted({line.turns for line in lines} - {page.turns}):
        blocks = build_blocks([line for line in lines if line.turns == turns])
        for block in reading_order(blocks, body.size):
            paragraphs += paragraphs_of(block)
    return paragraphs


def _usual_size(lines: list[Line]) -> float:
    return sorted([line.size for line in lines])[len(lines) // 4] if lines else 0.0
