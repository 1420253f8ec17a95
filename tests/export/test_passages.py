import io

from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console
from rich.table import Column
from rich.text import Text

from esglean.export.table.parts import number_column, plain_table
from esglean.export.table.passages import Passages

WORDS = [
    "we",
    "cut",
    "water",
    "’é",
    "[b]",
    "x" * 20,
    "y" * 45,
    "用水量",
    "e\u0301",
    "\xa0",
    "",
    "\n",
]
lines = st.lists(st.sampled_from(WORDS[:5]) | st.sampled_from(WORDS), max_size=30).map(" ".join)
rows = st.tuples(
    st.integers(1, 10**6), st.sampled_from(["", "action", "a long kind"]), lines, lines
)


def table_of(cells):
    kinds = Column("Kind", min_width=9, no_wrap=True, style="dim")
    table = plain_table(number_column("Page"), kinds, Column("Passage", overflow="fold"))
    for page, kind, text, note in cells:
        table.add_row(str(page), kind, Text.assemble(text, (note, "yellow"), "."))
    return table


def drawn(renderable, width, crop):
    """Each character with its style. That of a space cannot be seen."""
    console = Console(file=io.StringIO(), width=width, record=True, force_terminal=True)
    console.print(renderable, crop=crop)
    text = Text.from_ansi(console.file.getvalue())
    styles = (text.get_style_at_offset(console, place) for place in range(len(text)))
    return [(one, one.isspace() or style) for one, style in zip(text.plain, styles, strict=True)]


@given(st.lists(rows, min_size=1, max_size=4), st.integers(15, 80))
def test_it_is_drawn_as_rich_draws_it(cells, width):
    quick = drawn(Passages(table_of(cells)), width, crop=False)
    assert quick == drawn(table_of(cells), width, crop=True)
