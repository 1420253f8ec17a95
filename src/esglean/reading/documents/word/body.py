"""A Word document's body into blocks. Headers, footers and comments are never opened."""

from collections.abc import Iterator
from pathlib import Path

from esglean.reading.documents.blocks import Block, Document, Grid, Look, Paragraph, Slot
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.layout_tables import settle
from esglean.reading.documents.runs import paragraph_of
from esglean.reading.documents.word.inline import Inline, shown
from esglean.reading.documents.word.package import (
    Element,
    Package,
    attribute,
    is_on,
    name_of,
    number,
    open_package,
    settings_of,
)
from esglean.reading.documents.word.pages import Pages
from esglean.reading.documents.word.styles import Styles, indent_of, is_contents, role_of

_EMBEDDED = "It embeds another document, which was not read. Open it in Word and save it again."


def parse_word(path: Path, beat: Heartbeat) -> Document:
    blocks: list[Block] = []
    with open_package(path) as package:
        body = _Body(package, beat)
        for element, share in package.body():
            beat(0.7 * share)
            blocks += body.blocks([element])
    return Document(blocks, body.pages.current, warnings=sorted(body.warnings))


class _Body:
    def __init__(self, package: Package, beat: Heartbeat) -> None:
        self.pages, self._beat = Pages(), beat
        self.warnings: set[str] = set()
        self._styles = Styles(package.part("styles"))
        self._inline = Inline(self._styles, self.pages)
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in package.part(f"{kind}s").iterfind(f"{{*}}{kind}")
        }

    def blocks(self, parent: Element) -> Iterator[Block]:
        for element in shown(parent, ("p", "tbl", "sectPr", "altChunk")):
            self._beat()
            name = name_of(element)
            if name == "p":
                yield from self._paragraph(element)
            elif name == "tbl":
                yield from settle(self._table(element))
            elif name == "sectPr":
                self._end_section(element, is_last=True)
            else:
                self.warnings.add(_EMBEDDED)

    def _paragraph(self, element: Element) -> Iterator[Block]:
        names, settings, for_runs = self._styles.of_paragraph(element)
        if is_on(settings.get("pageBreakBefore")):
            self.pages.start_page()
        centred = "jc" in settings and attribute(settings["jc"]) == "center"
        content = self._inline.read(element, for_runs, centred)
        role, level = role_of(names, settings)
        lines = [] if is_contents(names) else content.lines
        is_line = False
        for page, runs in lines if role == "sentence" else _unbroken(lines):
            if paragraph := paragraph_of(runs, page) if runs else None:
                paragraph.role, paragraph.level = role, level
                paragraph.indent, paragraph.is_line = indent_of(settings), is_line
                self.pages.place(paragraph)
                yield paragraph
            is_line = paragraph is not None
        for box in content.text_boxes:
            yield from self._aside(box)
        for key in content.notes:
            for block in self._aside(self._notes.pop(key, ())):
                if isinstance(block, Paragraph):
                    block.role = "footnote"
                yield block
        if "sectPr" in settings:
            self._end_section(settings["sectPr"], is_last=False)

    def _aside(self, element: Element) -> list[Block]:
        """A note or a text box is on the page of its anchor, whatever breaks it holds."""
        for mark in list(shown(element, ("lastRenderedPageBreak",))):
            mark.getparent().remove(mark)
        return list(self.blocks(element))

    def _table(self, element: Element) -> Grid:
        grid = Grid()
        merging: dict[int, Slot] = {}
        for row in shown(element, ("tr",)):
            settings = settings_of(row.find("{*}trPr"))
            if "del" not in settings:
                column, is_header = number(settings.get("gridBefore")), settings.get("tblHeader")
                grid.rows.append(self._row(row, column, is_on(is_header), merging))
        return grid

    def _row(
        self, row: Element, column: int, is_header: bool, above: dict[int, Slot]
    ) -> list[Slot]:
        slots: list[Slot] = []
        pages = self.pages
        top, began_blank, bottom = pages.current, pages.is_blank, pages.current
        for cell in shown(row, ("tc",)):
            settings = settings_of(cell.find("{*}tcPr"))
            span = max(number(settings.get("gridSpan")), 1)
            # Each cell of a row that crosses a page records that same turn.
            pages.current, pages.is_blank = top, began_blank
            blocks = list(self.blocks(cell))
            bottom = max(bottom, pages.current)
            if _goes_on(settings.get("vMerge")) and column in above and not blocks:
                above[column].depth += 1
            elif _goes_on(settings.get("hMerge")) and slots and not blocks:
                slots[-1].span += span
            else:
                above[column] = Slot(column, span, is_header=is_header, blocks=blocks)
                slots.append(above[column])
            column += span
        pages.current, pages.is_blank = bottom, False
        return slots

    def _end_section(self, section: Element, is_last: bool) -> None:
        start = settings_of(section).get("type")
        runs_on = start is not None and attribute(start) in ("continuous", "nextColumn")
        self.pages.end_section(began_page=not runs_on, is_last=is_last)


def _goes_on(merge: Element | None) -> bool:
    return merge is not None and attribute(merge) != "restart"


_Lines = list[tuple[int, list[tuple[str, Look]]]]


def _unbroken(lines: _Lines) -> _Lines:
    """A heading or a bullet is one, however many lines it has on its page."""
    pages: dict[int, list[tuple[str, Look]]] = {}
    for page, runs in lines:
        pages.setdefault(page, []).extend([*runs, ("\n", Look())])
    return list(pages.items())
