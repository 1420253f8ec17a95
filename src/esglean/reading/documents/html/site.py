"""Leaving out the site around a report: its menus, footer and cookie notice."""

from dataclasses import dataclass, field

from esglean.reading.documents.blocks import Block, Paragraph

_LONGEST_NOTICE = 3000


@dataclass(slots=True, eq=False)
class Region:
    """An element whose tag or name says that it is furniture."""

    is_banner: bool
    blocks: list[Block] = field(default_factory=list)
    holds_main: bool = False


def without_site(blocks: list[Block], regions: list[Region]) -> list[Block]:
    """Names mislead, so a region that turns out to hold the report is kept."""
    total = _size(blocks)
    dropped: set[Block] = set()
    for region in regions:
        size = _size(region.blocks)
        if region.holds_main or size > max(total / 2, _LONGEST_NOTICE):
            continue
        # A page's header may hold the report's title and summary beside the menu.
        dropped.update(one for one in region.blocks if not (region.is_banner and _is_opening(one)))
    return [block for block in blocks if block not in dropped]


def _size(blocks: list[Block]) -> int:
    return sum(
        len(block.text) if isinstance(block, Paragraph) else 50 * len(block.rows)
        for block in blocks
    )


def _is_opening(block: Block) -> bool:
    return not isinstance(block, Paragraph) or block.role == "heading" or block.text[-1] in ".。"
