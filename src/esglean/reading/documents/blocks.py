"""What each format is parsed into: paragraphs and grids, in reading order."""

from dataclasses import dataclass, field
from typing import NamedTuple

from esglean.report import Role


class Look(NamedTuple):
    """How text is set. `size` is in points; `linked` is for a link within the document."""

    size: float = 12
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    centred: bool = False
    raised: bool = False
    linked: bool = False


@dataclass(slots=True, eq=False)
class Paragraph:
    """`turns` are the offsets in `text` at which a new page begins.

    `is_line` says that only a line break parts it from the one before, and `is_marked` that it
    began with a raised mark, as a footnote does.
    """

    text: str
    page: int = 1
    role: Role = "sentence"
    level: float = 0
    look: Look = field(default_factory=Look)
    indent: float = 0
    turns: list[int] = field(default_factory=list)
    is_line: bool = False
    is_marked: bool = False


@dataclass(slots=True, eq=False)
class Slot:
    """A table's cell as the file gives it. It covers `span` columns and `depth` rows."""

    column: int
    span: int = 1
    depth: int = 1
    is_header: bool = False
    blocks: list["Block"] = field(default_factory=list)

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [block for block in self.blocks if isinstance(block, Paragraph)]

    @property
    def text(self) -> str:
        return " ".join(paragraph.text for paragraph in self.paragraphs)


@dataclass(slots=True, eq=False)
class Grid:
    rows: list[list[Slot]] = field(default_factory=list)

    @property
    def page(self) -> int:
        return next(one.page for row in self.rows for slot in row for one in slot.paragraphs)


Block = Paragraph | Grid


@dataclass(slots=True)
class Document:
    blocks: list[Block]
    page_count: int = 1
    labels: dict[int, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
