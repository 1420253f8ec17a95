"""Write the sustainability report of Brindlewick Ceramics, a company that does not exist.

python examples/fictional_report.py build/brindlewick-2025.pdf
"""

import sys
from functools import partial
from pathlib import Path

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

HEADER = "Brindlewick Ceramics | Sustainability Report 2025"
FOOTER = "A fictional company, made up to demonstrate esglean"

ENVIRONMENT = {
    "About Brindlewick": [
        "Brindlewick Ceramics makes floor and wall tiles at three plants, and sells them through "
        "builders' merchants in eleven countries. Revenue rose by 4% to 412 million euros. This "
        "report covers the calendar year 2025.",
    ],
    "Climate and energy": [
        "Firing tiles takes a great deal of heat, and our kilns cause most of our greenhouse gas "
        "emissions. Scope 1 and 2 emissions fell by 9% to 148,200 tonnes of CO2e. We aim to halve "
        "our greenhouse gas emissions by 2035 and to reach net zero by 2050.",
        "In March we installed heat exchangers on all four kilns at the North plant. They feed "
        "the dryers with recovered heat and save 11,000 MWh of natural gas a year. Renewable "
        "sources supplied 64% of the electricity that we used.",
    ],
    "Water": [
        "Our South plant stands in a river basin under high water stress. We built a closed loop "
        "there that filters and reuses the water from the glazing lines. Freshwater withdrawal "
        "fell by 18% to 305,000 cubic metres. By 2030 we will cut the water used for each square "
        "metre of tile by a further quarter.",
    ],
    "Waste and land": [
        "Broken tiles are crushed and returned to the mix, so that 93% of production waste was "
        "recycled and only 7% went to landfill. At our worked-out clay pit we restored twelve "
        "hectares of wetland habitat, where surveys have since counted 41 species of bird.",
    ],
}
PEOPLE = {
    "Health and safety": [
        "Nobody should be hurt making a tile. Our lost-time injury rate fell from 4.1 to 2.6 for "
        "each million hours worked, and there were no fatalities. After a contractor injured a "
        "hand in a press, we fitted safety guards to every press and retrained all operators.",
    ],
    "Our workforce": [
        "Women hold 31% of our management positions, and our goal is 40% by 2030. We launched a "
        "mentoring programme for women in engineering, which 48 employees joined. Collective "
        "bargaining agreements cover 87% of our employees.",
    ],
    "Suppliers and neighbours": [
        "We audited 36 suppliers against our Supplier Code of Conduct, and ended one contract "
        "because of excessive working hours. We donated 220,000 euros to local schools and "
        "charities, and our employees volunteered for 1,900 hours.",
    ],
    "Governance": [
        "Five of the eight members of our Board of Directors are independent. A fifth of the "
        "annual bonus of each executive director depends on sustainability targets.",
        "We do not tolerate bribery or corruption in any form. Our whistleblowing line received "
        "14 reports, and each one was investigated. We tested our cyber defences twice and "
        "recorded no breach of information security.",
    ],
}
FIGURES = [
    ["Indicator", "Unit", "2025", "2024", "2023"],
    ["Revenue", "EUR million", "412", "396", "388"],
    ["Scope 1 emissions", "tCO2e", "131,500", "141,900", "146,300"],
    ["Scope 2 emissions, market-based", "tCO2e", "16,700", "21,000", "27,400"],
    ["Scope 2 emissions, location-based", "tCO2e", "38,200", "39,900", "41,500"],
    ["Scope 3 emissions", "ktCO2e", "214", "221", "226"],
    ["Energy consumption", "MWh", "802,000", "845,000", "861,000"],
    ["Water withdrawal", "m3", "305,000", "372,000", "381,000"],
    ["Total waste", "tonnes", "30,600", "32,100", "33,100"],
    ["Waste sent to landfill", "tonnes", "2,140", "2,890", "3,310"],
    ["Employees", "headcount", "1,840", "1,815", "1,790"],
    ["Women in the workforce", "percent", "27", "26", "24"],
    ["Lost-time injuries", "number", "9", "14", "16"],
    ["Employee turnover", "percent", "8.2", "9.5", "9.1"],
]
CALLOUTS = {
    "tCO2e of Scope 1 emissions": "131,500",
    "renewable electricity": "64%",
    "employees": "1,840",
}

GREEN = colors.HexColor("#1c5c45")
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11.5, leading=16, spaceAfter=8)
HEADING = ParagraphStyle(
    "heading", fontName="Helvetica-Bold", fontSize=13, leading=17, textColor=GREEN, spaceBefore=10
)
TITLE = ParagraphStyle("title", parent=HEADING, fontSize=24, leading=30)
MARGIN, GUTTER, COLUMN_HEIGHT = 56, 22, 300


def write_report(path: Path) -> None:
    width, height = A4
    full, top = width - 2 * MARGIN, height - 150
    half = (full - GUTTER) / 2

    def frame(left: float, bottom: float, across: float, down: float) -> Frame:
        return Frame(left, bottom, across, down, leftPadding=0, rightPadding=0)

    title = frame(MARGIN, top, full, 60)
    columns = [
        frame(left, top - COLUMN_HEIGHT, half, COLUMN_HEIGHT)
        for left in (MARGIN, MARGIN + half + GUTTER)
    ]
    wide = frame(MARGIN, 80, full, top - 80)
    furniture = partial(draw_header_and_footer, HEADER)
    templates = [
        PageTemplate("columns", [title, *columns], onPage=furniture),
        PageTemplate("wide", [title, wide], onPage=furniture),
    ]
    story = [
        *_chapter("Making tiles with less", ENVIRONMENT),
        PageBreak(),
        *_chapter("People and conduct", PEOPLE),
        NextPageTemplate("wide"),
        PageBreak(),
        *_chapter("Key figures", {}),
        callouts(CALLOUTS, full, GREEN),
        figures_table(FIGURES, full, GREEN),
        Spacer(0, 14),
        Paragraph("Questions about this report are welcome at our head office.", BODY),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    BaseDocTemplate(str(path), pageTemplates=templates, title=HEADER, invariant=True).build(story)


def _chapter(title: str, sections: dict[str, list[str]]) -> list[Flowable]:
    story = [Paragraph(title, TITLE), FrameBreak()]
    for heading, paragraphs in sections.items():
        story += [Paragraph(heading, HEADING), *(Paragraph(text, BODY) for text in paragraphs)]
    return story


def callouts(numbers: dict[str, str], width: float, colour: colors.Color) -> Table:
    """Large numbers side by side, each over its caption."""
    large = ParagraphStyle("large", TITLE, textColor=colour, spaceBefore=0)
    small = ParagraphStyle("small", BODY, fontName="Helvetica", fontSize=10, leading=13)
    cells = [[Paragraph(number, large), Paragraph(text, small)] for text, number in numbers.items()]
    style = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("RIGHTPADDING", (0, 0), (-1, -1), GUTTER)]
    return Table([cells], width / len(cells), style=style, spaceBefore=8, spaceAfter=20)


def figures_table(rows: list[list[str]], width: float, colour: colors.Color) -> Table:
    style = [
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 10),
        ("TEXTCOLOR", (0, 0), (-1, 0), colour),
        ("ALIGN", (2, 0), (-1, -1), "RIGHT"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, colors.lightgrey),
    ]
    shares = (0.41, 0.17, 0.14, 0.14, 0.14)
    return Table(rows, [share * width for share in shares], 24, style=style)


def draw_header_and_footer(header: str, canvas: Canvas, document: BaseDocTemplate) -> None:
    width, height = document.pagesize
    canvas.saveState()
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor(colors.grey)
    canvas.drawString(MARGIN, height - 44, header)
    canvas.drawString(MARGIN, 36, FOOTER)
    canvas.drawRightString(width - MARGIN, 36, f"Page {document.page}")
    canvas.restoreState()


if __name__ == "__main__":
    write_report(Path(sys.argv[1]))
