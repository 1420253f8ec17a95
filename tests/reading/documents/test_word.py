import io
import time
import zipfile

import docx
import pytest

from esglean import InputError
from esglean.reading.documents.word import package

ORDINARY = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
RENDERED = "<w:r><w:lastRenderedPageBreak/></w:r>"


def word(body, namespace=ORDINARY, **parts):
    links = "".join(f'<Relationship Type="a/{name}" Target="{name}.xml"/>' for name in parts)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(
                f"word/{name}.xml", f'<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>'
            )
    return file.getvalue()


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, settings=""):
    content = "".join(one if one.startswith("<") else run(one) for one in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


def field(code, *result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return begin, f"<w:r><w:instrText>{code}</w:instrText></w:r>", separate, *result, end


def test_headings_lists_and_a_merged_table(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Water", 1)
    document.add_paragraph("We did this:")
    document.add_paragraph("Meters", "List Bullet")
    document.add_paragraph("Smart ones", "List Bullet 2")
    document.add_paragraph("Use by year", "Caption")
    table = document.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "Site"
    table.cell(0, 1).merge(table.cell(0, 2)).text = "Use"
    for place, text in enumerate(["2023", "2022", "Oslo", "12", "14"], 4):
        table.cell(*divmod(place, 3)).text = text
    document.save(file := io.BytesIO())
    report = read(file.getvalue(), "misnamed.pdf")
    assert [unit.lead_in for unit in report.units[:4]] == [None, None, 1, 2]
    row = report.units[-1]
    assert [cell.headers for cell in row.cells] == [("Site",), ("Use", "2023"), ("Use", "2022")]
    assert (row.section, report.tables[0].caption) == (("Water",), "Use by year")
    assert "Confidential" not in str(report.units)


@pytest.mark.parametrize("namespace", [ORDINARY, STRICT])
def test_only_what_word_shows_is_read(outline, namespace):
    raised = '<w:vertAlign w:val="superscript"/>'
    box = f"<w:txbxContent>{paragraph('In a box.')}</w:txbxContent>"
    twice = f"<w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback>"
    body = [
        paragraph(*field("TOC \\o", "Water 3")),
        paragraph("Wasser", settings='<w:pStyle w:val="Mine"/>'),
        paragraph(
            *("We used 40 m", run("3", raised), " by ", *field("DATE", "2030"), run("1", raised)),
            f"<w:del>{run(' never')}</w:del><w:ins>{run('.')}</w:ins>",
            run(" Hidden.", "<w:vanish/>"),
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
        ),
        f"<w:sdt><w:p><w:r><w:AlternateContent>{twice}</w:AlternateContent></w:r></w:p></w:sdt>",
    ]
    styles = """<w:style w:styleId="Mine"><w:basedOn w:val="U1"/></w:style>
        <w:style w:styleId="U1"><w:name w:val="Überschrift 1"/>
        <w:basedOn w:val="Mine"/></w:style>"""
    notes = f'<w:footnote w:id="2">{paragraph("At all sites.")}</w:footnote>'
    assert outline(word("".join(body), namespace, styles=styles, footnotes=notes)) == [
        *("heading: Wasser", "sentence: We used 40 m3 by 2030."),
        *("footnote: At all sites.", "sentence: In a box."),
    ]


def test_each_turn_of_the_page_counts_once(read):
    body = [
        paragraph("One.", '<w:r><w:br w:type="page"/></w:r>'),
        paragraph(RENDERED, "Two runs ", RENDERED, "on. Three.", settings="<w:sectPr/>"),
        paragraph(RENDERED, "Four.", settings="<w:sectPr/>"),
        paragraph("Still four."),
        '<w:sectPr><w:type w:val="continuous"/></w:sectPr>',
    ]
    report = read(word("".join(body)))
    found = [(unit.page, unit.text) for unit in report.units]
    assert found == [
        (1, "One."),
        (2, "Two runs on."),
        (3, "Three."),
        (4, "Four."),
        (4, "Still four."),
    ]
    assert report.page_count == 4


def test_an_inner_table_follows_its_outer_one(outline):
    def table(*rows):
        cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
        return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"

    inner = table(map(paragraph, ["Wells", "5"]), map(paragraph, ["Rain", "7"]))
    outer = table([paragraph("Water") + inner, paragraph("12")], map(paragraph, ["Waste", "3"]))
    assert outline(word(outer)) == ["row: Water 12", "row: Waste 3", "row: Wells 5", "row: Rain 7"]


def test_an_empty_a_cut_and_an_oversized_file_are_refused(read, monkeypatch):
    monkeypatch.setattr(package, "MAX_TEXT_BYTES", 2**20)
    cases = {"no text": word("<w:p/>"), "cut off": word("")[:99], "limit": word(" " * 2**21)}
    for cause, content in cases.items():
        with pytest.raises(InputError, match=cause):
            read(content)


def test_fields_left_open_and_long_raised_runs_take_no_time(outline):
    unclosed = field("PAGE")[:3] * 5000
    raised = run("*" * 22 + "!", '<w:vertAlign w:val="superscript"/>')
    body = paragraph(*unclosed, *[run(" ")] * 20_000, "We cut water use.") + paragraph(raised) * 50
    start = time.process_time()
    assert outline(word(body))[0] == "sentence: We cut water use."
    assert time.process_time() - start < 8
