"""Set the texts in demo/ as PDFs: two or three reports each from ten companies that do not exist.

A section prints its `always` text, then the text under the report's year. A blank line parts
paragraphs, and "- " starts a bullet. `callouts` names the rows of figures that are also set large,
with a caption for each. `restated` has the earlier values that a later report changes.
"""

import tomllib
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    KeepTogether,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from examples.fictional_report import (
    BODY,
    GUTTER,
    HEADING,
    MARGIN,
    TITLE,
    callouts,
    draw_header_and_footer,
    figures_table,
)

YEARS = (2024, 2025)  # unless a company gives its own


@dataclass(frozen=True)
class Look:
    colour: str
    serif: bool
    columns: int
    landscape: bool = False
    cover: bool = False

    def style(self, parent: ParagraphStyle, **changes: Any) -> ParagraphStyle:
        if parent is not BODY:
            changes = {"textColor": self.colour, "spaceAfter": 3} | changes
        else:
            font, size = ("Times-Roman", 13) if self.serif else ("Helvetica", 11.5)
            size -= self.landscape
            changes = {"fontName": font, "fontSize": size, "leading": size + 6} | changes
        return ParagraphStyle(parent.name, parent, **changes)


def read_companies() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).with_name("demo").glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


def write_report(path: Path, company: dict[str, Any], year: int) -> None:
    look = Look(**company["look"])
    width, height = size = A4[::-1] if look.landscape else A4
    header = f"{company['company']} | {company['title']} {year}"

    def decorate(canvas: Canvas, document: BaseDocTemplate) -> None:
        is_cover = look.cover and document.page == 1
        band = height if is_cover else 14
        canvas.setFillColor(look.colour)
        canvas.rect(0, height - band, width, band, stroke=0, fill=1)
        if not is_cover:
            draw_header_and_footer(header, canvas, document)

    story = _cover(company, year, look, height) if look.cover else []
    for chapter in company["chapters"]:
        story += [*_chapter(chapter, year, look), PageBreak()]
    story[-1:] = [KeepTogether(_key_figures(company["figures"], year, look, width - 2 * MARGIN))]

    frame = Frame(MARGIN, 56, width - 2 * MARGIN, height - 120, leftPadding=0, rightPadding=0)
    templates = [PageTemplate("page", [frame], onPage=decorate)]
    path.parent.mkdir(parents=True, exist_ok=True)
    BaseDocTemplate(
        str(path), pagesize=size, pageTemplates=templates, title=header, invariant=True
    ).build(story)


def _cover(company: dict[str, Any], year: int, look: Look, height: float) -> list[Flowable]:
    def line(text: str, size: int) -> Paragraph:
        style = look.style(TITLE, textColor=colors.white, fontSize=size, leading=size * 1.3)
        return Paragraph(escape(text), style)

    return [
        Spacer(0, height / 3),
        line(company["company"], 38),
        line(f"{company['title']} {year}", 20),
        line("A fictional company", 11),
        PageBreak(),
    ]


def _chapter(chapter: dict[str, Any], year: int, look: Look) -> list[Flowable]:
    sections = chapter["sections"]
    count = min(look.columns, len(sections))
    columns: list[list[Flowable]] = [[] for _ in range(count)]
    lengths = [len(one.get("always", "") + one.get(str(year), "")) for one in sections]
    for section, length, end in zip(sections, lengths, accumulate(lengths), strict=True):
        middle = (end - length / 2) / sum(lengths)
        columns[int(middle * count)] += _section(section, year, look)
    style = [
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("RIGHTPADDING", (0, 0), (-1, -1), GUTTER),
    ]
    return [
        Paragraph(escape(chapter["title"]), look.style(TITLE)),
        HRFlowable(width="100%", color=look.colour, spaceBefore=4, spaceAfter=14),
        Table([columns], [f"{100 / count}%"] * count, style=style),
    ]


def _section(section: dict[str, str], year: int, look: Look) -> list[Flowable]:
    story = [Paragraph(escape(section["heading"]), look.style(HEADING))]
    texts = f"{section.get('always', '')}\n\n{section.get(str(year), '')}"
    for text in texts.strip().split("\n\n"):
        if text.startswith("- "):
            style = look.style(BODY, leftIndent=14, spaceAfter=4)
            story.append(Paragraph(escape(text[2:]), style, bulletText="•"))
        else:
            story.append(Paragraph(escape(text), look.style(BODY)))
    return story


def _key_figures(figures: dict[str, Any], year: int, look: Look, width: float) -> list[Flowable]:
    """The report's year and the two before it."""
    head = ["Indicator", "Unit", *map(str, figures["years"])]
    rows = {row[0]: list(row) for row in figures["rows"]}
    restated = figures.get("restated", {}).get(str(year), {})
    for label, earlier, value in restated.get("values", ()):
        rows[label][head.index(str(earlier))] = value
    first, colour = head.index(str(year)), colors.HexColor(look.colour)
    large = {
        f"{caption} in {year}": rows[label][first] + "%" * (rows[label][1] == "percent")
        for label, caption in figures.get("callouts", {}).items()
    }
    shown = [row[:2] + row[first : first + 3] for row in (head, *rows.values())]
    story = [Paragraph("Key figures", look.style(HEADING))]
    story += [callouts(large, width, colour)] if large else []
    story.append(figures_table(shown, width, colour))
    if restated:
        story += [Spacer(0, 8), Paragraph(escape(restated["note"]), look.style(BODY, fontSize=9))]
    return story
