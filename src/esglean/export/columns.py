"""A typed column, as workbooks and Parquet files share it."""

from dataclasses import dataclass
from typing import Literal

Type = Literal["text", "integer", "number", "boolean", "texts", "integers", "boxes", "trend"]


@dataclass(frozen=True)
class Column:
    """`type` binds Parquet. In a workbook each value keeps its own, so words can stand for a gap.

    The rest is for workbooks: `shown` is an Excel number format such as "0.00" or "0%", `heat` the
    values that get the lightest and the darkest colour, and `about` a note on the heading. A
    `detail` can be folded away, into the column before it. `heading` is shown in place of the
    name, and `widest` is the most characters to a line.
    """

    name: str
    type: Type = "text"
    about: str = ""
    shown: str | None = None
    heat: tuple[float, float] | None = None
    colour: str = "#63BE7B"
    detail: bool = False
    wraps: bool = False
    heading: str = ""
    widest: int | None = None
