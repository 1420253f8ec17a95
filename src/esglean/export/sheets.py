"""Excel workbooks, written a row at a time. Text is always text: never a formula or a link."""

import logging
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import pairwise
from traceback import walk_tb
from typing import Any, BinaryIO
from zipfile import ZipFile

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from esglean.errors import OutputError
from esglean.export.cells import (
    LONGEST_CELL,
    WIDEST,
    cut_short,
    grouped,
    heading_width,
    lines_of,
    storable,
    width_of,
)
from esglean.export.columns import Column
from esglean.storage import scratch_file, scratch_folder, setting_aside
from esglean.tables.row import name_lines

log = logging.getLogger(__name__)

Values = Mapping[str, Any] | Sequence[Any]
Banner = tuple[str, str]  # a title, and a line or two below it

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
_LONGEST_NAME = 31
_NARROWEST, _WIDEST_DETAIL = 9, 34
_LINE_HEIGHT, _MOST_LINES = 15, 27
_MEASURED_ROWS = 200
_BANNER_POINTS, _BANNER_PIXELS, _PRINTED_ACROSS = 45, 980, 400
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\]|^'|'$")
_MOMENTS = ((datetime, "yyyy-mm-dd hh:mm:ss"), (date, "yyyy-mm-dd"), (time, "hh:mm:ss"))
_AMBER = "#FFE2A8"
_HEADING = {"bold": True, "bg_color": "#E8EEF1", "bottom": 1, "text_wrap": True}


@dataclass(frozen=True, slots=True)
class Doubted:
    """A number on amber."""

    value: float


@contextmanager
def workbook(stream: BinaryIO) -> Iterator["Book"]:
    """Rows wait on disk, and reach `stream` only if the block succeeds."""
    with scratch_folder() as folder, scratch_file() as packed:
        options = {"constant_memory": True, "tmpdir": str(folder), "use_zip64": True}
        book = Book(Workbook(packed, options))
        with setting_aside():
            try:
                yield book
                for sheet in book.sheets:
                    sheet.finish()
                book.raw.close()
                packed.seek(0)
            except BaseException as error:
                _abandon(book, error)
                if isinstance(error, FileCreateError):
                    raise error.args[0] from None
                raise
        shutil.copyfileobj(packed, stream)


def _abandon(book: "Book", error: BaseException) -> None:
    """Close what XlsxWriter leaves open. Its archive would else complain when it is collected."""
    for page in book.raw.worksheets():
        with suppress(OSError):
            page.row_data_fh.close()
    for frame, _ in walk_tb((error.__context__ or error).__traceback__):
        for archive in (one for one in frame.f_locals.values() if isinstance(one, ZipFile)):
            if archive.mode == "w":
                with suppress(OSError, ValueError):
                    archive.close()


class Book:
    """Sheets stand in the order in which they are made, and can be filled in any order."""

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.sheets: list[Sheet] = []
        self._styles: dict[tuple[Any, ...], Any] = {}
        self._reserved: dict[str, Any] = {}

    def reserve(self, name: str) -> None:
        """Keep this place for a sheet that is made later."""
        self._reserved[name] = self.new_page(name)

    @property
    def names(self) -> list[str]:
        return [page.name for page in self.raw.worksheets()]

    def sheet(
        self, name: str, columns: Sequence[Column], frozen: int = 0, banner: Banner | None = None
    ) -> "Sheet":
        """With a filter and a frozen heading. The first `frozen` columns stay in view too."""
        self.sheets.append(Sheet(self, name, columns, frozen, banner))
        return self.sheets[-1]

    def table(
        self,
        name: str,
        columns: Sequence[Column],
        rows: Iterable[Values],
        frozen: int = 0,
        banner: Banner | None = None,
    ) -> None:
        sheet = self.sheet(name, columns, frozen, banner)
        for row in rows:
            sheet.add(row)

    def notes(self, name: str, notes: Iterable[tuple[str, Any]]) -> None:
        """Prose to read: a subject and its text on each row."""
        self.table(name, [Column("subject"), Column("note", wraps=True)], notes)

    def style(self, **properties: Any) -> Any:
        key = tuple(properties.items())
        if key not in self._styles:
            self._styles[key] = self.raw.add_format({"valign": "top"} | properties)
        return self._styles[key]

    def new_page(self, name: str) -> Any:
        if name in self._reserved:
            return self._reserved.pop(name)
        taken = {one.lower() for one in self.names}
        stem = free = _NOT_IN_A_NAME.sub("_", name[:_LONGEST_NAME])
        number = 1
        while free.lower() in taken:
            number += 1
            free = f"{stem[: _LONGEST_NAME - len(str(number)) - 1]} {number}"
        return self.raw.add_worksheet(free)


class Sheet:
    """One table. Rows beyond Excel's last go on in another sheet of the same name, numbered."""

    def __init__(
        self, book: Book, name: str, columns: Sequence[Column], frozen: int, banner: Banner | None
    ) -> None:
        if len(columns) > MOST_COLUMNS:
            raise OutputError(
                f"The sheet '{name}' would have {len(columns):,} columns, and Excel holds "
                f"{MOST_COLUMNS:,}. Write CSV or JSON instead."
            )
        self._book, self._name, self._columns, self._frozen = book, name, columns, frozen
        self._texts = [_text_style(book, *pair) for pair in pairwise((Column(""), *columns))]
        self._numbers: dict[tuple[str | None, bool], Any] = {}
        self._widths = [0] * len(columns)
        self._headings = [column.heading or column.name for column in columns]
        self._widest = [one.widest or (_WIDEST_DETAIL if one.detail else WIDEST) for one in columns]
        self._banner = banner
        self._start()

    def add(self, values: Values) -> None:
        """By the columns' names, where a missing one is an empty cell, or in their order."""
        if self._row + 1 == MOST_ROWS:
            self.finish()
            self._start()
            log.warning(
                "Excel holds %s rows a sheet, so '%s' goes on in '%s'.",
                *(f"{MOST_ROWS:,}", self._name, self._page.name),
            )
        self._row += 1
        if isinstance(values, Mapping):
            values = [values.get(column.name) for column in self._columns]
        self._lines = 1
        for place, (column, value) in enumerate(zip(self._columns, values, strict=True)):
            is_doubted = type(value) is Doubted
            if (value := storable(value.value if is_doubted else value)) is not None:
                self._put(place, column, value, is_doubted)
        if self._lines > 1:  # spreadsheets fit the other rows themselves, but previews do not
            self._page.set_row(self._row, _LINE_HEIGHT * min(self._lines, _MOST_LINES))

    def finish(self) -> None:
        page, across = self._page, 0
        for place, column in enumerate(self._columns):
            width = max(self._widths[place] + 3, heading_width(self._headings[place]))
            width = min(max(width, _NARROWEST), self._widest[place])
            across += width
            page.set_column(place, place, width, None, {"level": int(column.detail)})
            if column.heat and self._row:
                page.conditional_format(1, place, self._row, place, _scale(column, *column.heat))
        page.freeze_panes(1, self._frozen)
        page.autofilter(0, 0, self._row, max(len(self._columns) - 1, 0))
        page.repeat_rows(0)
        page.set_landscape()
        page.fit_to_pages(across // _PRINTED_ACROSS + 1, 0)
        page.outline_settings(symbols_right=False)
        if self._cut:
            log.warning(
                "Excel holds %s characters a cell, so text is cut short on %s of the sheet '%s'. "
                "CSV and JSON keep it all.",
                *(f"{LONGEST_CELL:,}", name_lines(sorted(self._cut), "row"), page.name),
            )

    def _start(self) -> None:
        self._page, self._row = self._book.new_page(self._name), 0
        self._cut: set[int] = set()
        lines = max((lines_of(one, heading_width(one)) for one in self._headings), default=1)
        height = _LINE_HEIGHT * min(max(lines, 1), 4) + 2
        look: dict[str, Any] = dict(_HEADING)
        if self._banner:
            height, look["valign"] = height + _BANNER_POINTS, "bottom"
            _add_banner(self._page, *self._banner)
        self._page.set_row(0, height)
        for place, column in enumerate(self._columns):
            # Above its numbers, and clear of the filter's button.
            side = {"align": "right", "indent": 2} if column.type in ("integer", "number") else {}
            style = self._book.style(**look, **side)
            self._put_text(place, storable(self._headings[place]) or "", style)
            if column.about:
                self._page.write_comment(0, place, storable(column.about), {"x_scale": 2})

    def _put(self, place: int, column: Column, value: Any, is_doubted: bool) -> None:
        page, row, style = self._page, self._row, self._book.style
        is_measured = row <= _MEASURED_ROWS
        if isinstance(value, str):
            is_gap = column.type in ("integer", "number")  # such as "not found"
            grey = is_gap and style(italic=True, font_color="#666666", align="right")
            self._put_text(place, value, grey or self._texts[place])
            if column.wraps and is_measured:
                self._lines = max(self._lines, lines_of(value, self._widest[place]))
            # Cheaply, since a long name may come in any row.
            is_measured |= self._widths[place] < min(len(value), WIDEST)
        elif isinstance(value, bool):
            page.write_boolean(row, place, value)
        elif isinstance(value, int | float):
            shown = column.shown or (grouped(value) if column.type == "number" else None)
            page.write_number(row, place, value, self._number_style(shown, is_doubted))
            if is_measured := is_measured or abs(value) >= 1000:  # or it might show as ###
                value = f"{value:,.0f}.00" if shown and abs(value) >= 1 else f"{value:.11g}"
        else:
            shown = next(shown for kind, shown in _MOMENTS if isinstance(value, kind))
            page.write_datetime(row, place, value, style(num_format=shown))
            is_measured = True
        if is_measured:
            self._widths[place] = max(self._widths[place], _width(str(value)))

    def _number_style(self, shown: str | None, is_doubted: bool) -> Any:
        if (shown, is_doubted) not in self._numbers:
            fill = {"bg_color": _AMBER} if is_doubted else {}
            self._numbers[shown, is_doubted] = self._book.style(
                num_format=shown or "General", **fill
            )
        return self._numbers[shown, is_doubted]

    def _put_text(self, place: int, text: str, style: Any) -> None:
        if len(text) > LONGEST_CELL // 2:
            whole, text = text, cut_short(text)
            if text != whole:
                self._cut.add(self._row + 1)
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # some releases of XlsxWriter would write it out as markup
        self._page.write_string(self._row, place, text, style)


def _width(text: str) -> int:
    """Beyond what is measured, each character counts as one."""
    return width_of(text) + max(len(text) - WIDEST, 0)


def _add_banner(page: Any, title: str, text: str) -> None:
    """It floats over the top of a tall heading row, so that programs still find a plain table."""
    pixels = _BANNER_POINTS * 4 // 3
    box = {"width": _BANNER_PIXELS, "line": {"none": True}, "object_position": 3}
    box |= {"fill": {"none": True}, "align": {"vertical": "middle"}}
    top = {"height": 24, "font": {"bold": True, "size": 13}}
    below = {"height": pixels - 24, "y_offset": 22, "font": {"size": 9, "color": "#444444"}}
    for words, options in ((title, top), (text, below)):
        page.insert_textbox(0, 0, storable(words), box | options)


def _text_style(book: Book, before: Column, column: Column) -> Any:
    """Text is kept clear of a number on its left."""
    follows_a_number = before.type in ("integer", "number")
    return book.style(align="left", indent=int(follows_a_number), text_wrap=column.wraps)


def _scale(column: Column, lightest: float, darkest: float) -> dict[str, Any]:
    (low, low_colour), (high, high_colour) = sorted(
        [(lightest, "#FFFFFF"), (darkest, column.colour)]
    )
    return {
        "type": "2_color_scale",
        **{"min_type": "num", "min_value": low, "min_color": low_colour},
        **{"max_type": "num", "max_value": high, "max_color": high_colour},
    }
