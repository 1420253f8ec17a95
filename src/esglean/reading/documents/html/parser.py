"""HTML into blocks. The parser's events are followed, so no tree limits how deep tags nest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from esglean.reading.documents.blocks import Block, Document, Grid, Look
from esglean.reading.documents.furniture import without_furniture
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.html.elements import ROLES, is_block, is_site_furniture, is_unseen
from esglean.reading.documents.html.site import Region, without_site
from esglean.reading.documents.html.source import mended
from esglean.reading.documents.html.styles import Style, StyleSheet, breaks_page, points, restyled
from esglean.reading.documents.html.tables import OpenTable
from esglean.reading.documents.layout_tables import settle
from esglean.reading.documents.runs import paragraph_of
from esglean.reading.documents.text.paragraphs import parse_text
from esglean.report import Role

_CHUNK = 2**15
_DEEPEST_TABLE, _DEEPEST_REGION = 20, 10
_LIST_INDENT = 30


def parse_html(source: str, beat: Heartbeat) -> Document:
    source, warnings = mended(source)
    data = f"<html>{source} ".encode(errors="replace")
    reader = _Reader(beat)
    parser = etree.HTMLParser(target=reader, encoding="utf-8", no_network=True, huge_tree=True)
    for start in range(0, len(data), _CHUNK):
        beat(0.7 * start / len(data))
        parser.feed(data[start : start + _CHUNK])
    blocks, labels = without_furniture(parser.close())
    return Document(blocks, reader.last_page, labels, warnings)


@dataclass(slots=True)
class _Open:
    """An element that has begun, with all that it inherits. Its text goes to `blocks`."""

    tag: str
    blocks: list[Block]
    style: Style
    look: Look
    role: Role = "sentence"
    level: float = 0
    indent: float = 0
    is_block: bool = False
    in_content: bool = False
    in_head: bool = False
    in_pre: bool = False
    table: OpenTable | None = None
    tables: int = 0
    regions: tuple[Region, ...] = ()


class _Reader:
    """The target of lxml's parser, which calls `start`, `data`, `end` and `close`."""

    def __init__(self, beat: Heartbeat) -> None:
        self.last_page = self._page = 1
        self._beat, self._sheet = beat, StyleSheet()
        self._open = [_Open("", [], {}, Look())]
        self._unseen: list[str] = []
        self._css: list[str] = []
        self._runs: list[tuple[str, Look]] = []
        self._regions: list[Region] = []
        self._page_has_text = self._after_line = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = {} if self._unseen else self._sheet.style_of(tag, attributes)
        if self._unseen or is_unseen(tag, attributes, style):
            self._unseen.append(tag)
            return
        parent = self._open[-1]
        element = replace(parent, tag=tag, style=style, is_block=is_block(tag, style))
        element.look = restyled(parent.look, style)
        if element.is_block or breaks_page(style, "before"):
            self._flush()
            self._after_line = style.get("position") == "absolute"  # a printed line
        if breaks_page(style, "before"):
            self._turn_page()
        if element.is_block:
            element.look = element.look._replace(raised=False)
            self._start_block(element, attributes)
            self._start_table_part(element, attributes)
        elif tag == "br":
            self._break_line()
        elif tag == "a" and attributes.get("href", "").startswith("#"):
            element.look = element.look._replace(linked=True)
        elif _stands_apart(style):
            self.data(" ")
        self._open.append(element)

    def data(self, text: str) -> None:
        if not self._unseen:
            self._runs.append((text, self._open[-1].look))
        elif self._unseen[-1] == "style":
            self._css.append(text)

    def end(self, tag: str) -> None:
        if self._unseen:
            if self._unseen.pop() == "style":
                self._sheet.add("".join(self._css))
                self._css.clear()
            return
        element, parent = self._open[-1], self._open[-2]
        if element.is_block or breaks_page(element.style, "after"):
            self._flush()
            self._after_line = False
        self._open.pop()
        if element.table and element.table is not parent.table:
            self._add(settle(element.table.grid, element.table.is_layout))
        if breaks_page(element.style, "after"):
            self._turn_page()

    def close(self) -> list[Block]:
        self._flush()
        return without_site(self._open[0].blocks, self._regions)

    def _start_block(self, element: _Open, attributes: Mapping[str, str]) -> None:
        tag, style = element.tag, element.style
        element.indent += sum(points(style.get(f"{gap}-left", "")) for gap in ("margin", "padding"))
        element.indent += _LIST_INDENT * (tag in ("ul", "ol"))
        element.in_pre = element.in_pre or tag == "pre"
        if tag in ROLES:
            element.role, element.level = ROLES[tag]
        elif attributes.get("role") == "heading":
            element.role, element.level = ROLES.get(f"h{attributes.get('aria-level')}", ROLES["h2"])
        elif tag == "li":
            element.role, element.level = "bullet", element.indent
        elif element.role == "heading" and tag in ("p", "ul", "ol", "table"):
            element.role = "sentence"  # the heading was never closed
        is_furniture = is_site_furniture(tag, attributes, element.in_content) or tag == "button"
        if is_furniture and len(element.regions) < _DEEPEST_REGION:
            self._regions.append(Region(is_banner=tag in ("header", "button")))
            element.regions += (self._regions[-1],)
        if tag == "main" or attributes.get("role") == "main":
            for region in element.regions:
                region.holds_main = True
        element.in_content |= tag in ("main", "article", "section", "blockquote", "figure")

    def _start_table_part(self, element: _Open, attributes: Mapping[str, str]) -> None:
        tag, table = element.tag, element.table
        if tag == "table":
            element.tables, element.in_head = element.tables + 1, False
            is_layout = attributes.get("role") in ("presentation", "none")
            element.table = OpenTable(is_layout) if element.tables <= _DEEPEST_TABLE else None
        elif tag == "thead":
            element.in_head = True
        elif table and tag == "tr":
            table.add_row()
        elif table and tag in ("td", "th"):
            element.blocks = table.add_cell(attributes, tag == "th" or element.in_head).blocks
            element.role = "sentence"

    def _break_line(self) -> None:
        element = self._open[-1]
        if element.in_pre or element.role != "sentence":
            self.data("\n")
        else:
            self._after_line = self._flush()  # two in a row end the paragraph

    def _flush(self) -> bool:
        runs, self._runs = self._runs, []
        element = self._open[-1]
        if runs and element.in_pre:
            text = "".join(text for text, _ in runs)
            self._add(parse_text(text, self._beat, self._page).blocks)
        elif runs and (paragraph := paragraph_of(runs, self._page)):
            paragraph.role, paragraph.level = element.role, element.level
            paragraph.indent, paragraph.is_line = element.indent, self._after_line
            self._add([paragraph])
            return True
        return False

    def _add(self, blocks: list[Block]) -> None:
        element = self._open[-1]
        element.blocks += blocks
        for region in element.regions:
            region.blocks += blocks
        if blocks and not isinstance(blocks[0], Grid):
            self.last_page, self._page_has_text = self._page, True

    def _turn_page(self) -> None:
        """A break after one element and before the next is one break."""
        self._page += self._page_has_text
        self._page_has_text = False


def _stands_apart(style: Style) -> bool:
    """Filings part a bullet or a number from its text by padding, with no space."""
    gaps = (points(style.get(name, "")) for name in ("padding-left", "margin-left"))
    return max(gaps) >= 3
