"""Blocks into reading order, by cutting the page along its white space."""

from itertools import pairwise

from esglean.reading.pdf.blocks import Block

_ACROSS, _DOWN = 0, 1


def reading_order(blocks: list[Block]) -> list[Block]:
    ordered, stack = [], [blocks]
    while stack:
        region = stack.pop()
        parts = _cut(region) if len(region) > 1 else [region]
        if len(parts) > 1:
            stack.extend(reversed(parts))
        else:  # blocks that interlock: the order in which they were drawn is the best guess
            ordered.extend(sorted(region, key=lambda block: block.drawn))
    return ordered


def _cut(region: list[Block]) -> list[list[Block]]:
    columns, bands = _split(region, _ACROSS), _split(region, _DOWN)
    if len(columns) > 1:
        is_grid = sum(len(_split(band, _ACROSS)) > 1 for band in bands) > 1
        return bands if is_grid and _drawn_in_turn(bands) else columns
    # Paragraphs in neighbouring columns often end level. That white line is no cut.
    sections = [bands[0]]
    for band in bands[1:]:
        if len(_split(sections[-1] + band, _ACROSS)) > 1:
            sections[-1] = sections[-1] + band
        else:
            sections.append(band)
    return sections


def _split(region: list[Block], axis: int) -> list[list[Block]]:
    parts: list[list[Block]] = []
    reach = float("-inf")
    for block in sorted(region, key=lambda block: block.box[axis]):
        if block.box[axis] > reach:
            parts.append([])
        parts[-1].append(block)
        reach = max(reach, block.box[axis + 2])
    return parts


def _drawn_in_turn(bands: list[list[Block]]) -> bool:
    """Whether the file finishes each block, and each band, before it starts the next.

    Tables of text and grids of cards are drawn so, and are read across. Columns are not.
    """
    spans = [span for band in bands for span in sorted(block.drawn for block in band)]
    return all(first[1] < second[0] for first, second in pairwise(spans))
