import ctypes
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw
from reportlab.lib.pdfencrypt import StandardEncryption

import esglean
from esglean.report import Box, Initiative
from tests.pdfs import column, text, write_pdf

WATER = "We cut freshwater withdrawal by 18% at our plants."
PAGE = [text(100, 200, WATER)]


@pytest.fixture(scope="module")
def analysed():
    model = esglean.load_model("lexical")
    return lambda path, **options: esglean.analyse(path, model=model, **options)


def string(annotation, key):
    buffer = (ctypes.c_ushort * 500)()
    size = raw.FPDFAnnot_GetStringValue(annotation, key, buffer, 1000)
    return bytes(buffer)[: size - 2].decode("utf-16-le")


def annotations(path, password=None):
    found = []
    with pypdfium2.PdfDocument(path, password=password) as document:
        for number, page in enumerate(document, start=1):
            for index in range(raw.FPDFPage_GetAnnotCount(page)):
                one = raw.FPDFPage_GetAnnot(page, index)
                quads = [
                    raw.FS_QUADPOINTSF() for _ in range(raw.FPDFAnnot_CountAttachmentPoints(one))
                ]
                for place, quad in enumerate(quads):
                    raw.FPDFAnnot_GetAttachmentPoints(one, place, quad)
                found.append(
                    {
                        "page": number,
                        "type": raw.FPDFAnnot_GetSubtype(one),
                        "author": string(one, b"T"),
                        "note": string(one, b"Contents"),
                        "flags": raw.FPDFAnnot_GetFlags(one),
                        "drawn": raw.FPDFAnnot_GetAP(one, 0, None, 0) > 2,
                        "quads": quads,
                    }
                )
                raw.FPDFPage_CloseAnnot(one)
            page.close()
    return found


def extent(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


def test_a_finding_is_a_highlight_that_names_its_topics(analysed, tmp_path):
    lines = column(100, 200, ["We cut freshwater withdrawal by 18%", "at our plants this year."])
    report = analysed(write_pdf(tmp_path / "a.pdf", lines))
    esglean.write(report, tmp_path / "b.pdf")
    (found,) = annotations(tmp_path / "b.pdf")
    assert (found["type"], found["author"]) == (raw.FPDF_ANNOT_HIGHLIGHT, "esglean")
    assert (found["flags"], found["drawn"], len(found["quads"])) == (4, True, 2)
    assert found["note"].startswith(f"Water (water): {report.findings('water')[0].score:.2f}\n")
    assert "\nKind: " in found["note"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("angle", [0, 90])
def test_a_highlight_lies_on_its_words_and_runs_their_way(analysed, tmp_path, rotation, angle):
    def draw(canvas):
        canvas.translate(200, 300)
        canvas.rotate(angle)
        canvas.drawString(0, 0, WATER)

    with pypdfium2.PdfDocument(write_pdf(tmp_path / "plain.pdf", [draw])) as document:
        with closing(document[0]) as page:
            page.set_cropbox(40, 70, 560, 700)
            page.set_rotation(rotation)
        document.save(tmp_path / "a.pdf")
    esglean.write(analysed(tmp_path / "a.pdf"), tmp_path / "b.pdf")
    with pypdfium2.PdfDocument(tmp_path / "b.pdf") as document:
        pixels = document[0].render().to_numpy().astype(int)
    ink, colour = pixels[..., :3].max(2) < 120, np.ptp(pixels[..., :3], axis=2) > 40
    assert np.abs(extent(ink) - extent(colour)).max() <= 5
    (quad,) = annotations(tmp_path / "b.pdf")[0]["quads"]
    along = np.sign([round(quad.x2 - quad.x1), round(quad.y2 - quad.y1)]).tolist()
    upwards = np.sign([round(quad.x1 - quad.x3), round(quad.y1 - quad.y3)]).tolist()
    assert (along, upwards) == (([0, 1], [-1, 0]) if angle else ([1, 0], [0, 1]))


def test_a_unit_across_pages_has_a_highlight_on_each(analysed, tmp_path):
    report = analysed(write_pdf(tmp_path / "a.pdf", PAGE, [text(50, 300, "More.")]))
    unit = report.units[0]
    across = replace(unit, boxes=(*unit.boxes, Box(2, (50, 290, 80, 303))))
    esglean.write(replace(report, units=(across,)), tmp_path / "b.pdf")
    assert [one["page"] for one in annotations(tmp_path / "b.pdf")] == [1, 2]


def test_notes_outline_and_labels_are_kept(analysed, tmp_path):
    def furnish(canvas):
        canvas.textAnnotation("Check this", Rect=(10, 10, 30, 30))
        canvas.bookmarkPage("top")
        canvas.addOutlineEntry("Planet", "top")
        canvas.addPageLabel(0, "ROMAN_LOWER", 4)

    esglean.write(analysed(write_pdf(tmp_path / "a.pdf", [*PAGE, furnish])), tmp_path / "b.pdf")
    assert [one["note"][:5] for one in annotations(tmp_path / "b.pdf")] == ["Check", "Water"]
    with pypdfium2.PdfDocument(tmp_path / "b.pdf") as document:
        assert [entry.get_title() for entry in document.get_toc()] == ["Planet"]
        assert document.get_page_label(0) == "iv"


@pytest.mark.parametrize("password", ["", "sesame"])
def test_protection_is_kept(analysed, tmp_path, password):
    lock = StandardEncryption(password, "owner", canCopy=0)
    report = analysed(write_pdf(tmp_path / "a.pdf", PAGE, encrypt=lock), password=password)
    if password:
        with pytest.raises(esglean.OutputError, match=r"a\.pdf: .*protected by a password"):
            esglean.write(report, tmp_path / "b.pdf")
    esglean.write(report, tmp_path / "b.pdf", password=password)
    assert annotations(tmp_path / "b.pdf", password)[0]["note"].startswith("Water")
    with pypdfium2.PdfDocument(tmp_path / "b.pdf", password=password) as document:
        assert not raw.FPDF_GetDocUserPermissions(document) & 16  # still no copying
    if password:
        with pytest.raises(pypdfium2.PdfiumError, match="password"):
            annotations(tmp_path / "b.pdf")


def test_a_source_that_changed_or_went_is_refused(analysed, tmp_path):
    report = analysed(source := write_pdf(tmp_path / "a.pdf", PAGE))
    (output := tmp_path / "b.pdf").write_text("earlier")
    write_pdf(source, [], PAGE)
    with pytest.raises(esglean.OutputError, match="has changed since it was analysed"):
        esglean.write(report, output)
    source.unlink()
    with pytest.raises(esglean.OutputError, match="has gone since it was analysed"):
        esglean.write(report, output)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_no_input_is_overwritten_even_a_later_one(analysed, tmp_path):
    sources = [write_pdf(tmp_path / name, PAGE) for name in ("a.pdf", "a.highlighted.pdf")]
    before = sources[1].read_bytes()
    with pytest.raises(esglean.UsageError, match="also an input"):
        esglean.write(map(analysed, sources), tmp_path, format="pdf")
    with pytest.raises(esglean.UsageError, match="also an input"):
        esglean.write(analysed(sources[1]), sources[1])
    assert sources[1].read_bytes() == before


def test_several_reports_go_to_a_folder_and_others_fail_alone(command, tmp_path, jsonl):
    (tmp_path / "beta").mkdir()
    files = [write_pdf(tmp_path / name, PAGE) for name in ("report.pdf", "beta/Report.pdf")]
    options = ["--model", "lexical", "--format", "pdf", "-o", tmp_path / "out"]
    result = command("analyse", jsonl([{"text": WATER}]), *files, *options)
    assert (result.code, "units.jsonl: not a PDF" in result.err) == (1, True)
    assert {path.name: len(annotations(path)) for path in (tmp_path / "out").iterdir()} == {
        "report.highlighted.pdf": 1,
        "Report-2.highlighted.pdf": 1,
    }


def test_copies_may_lie_beside_their_reports_and_be_made_again(command, tmp_path):
    write_pdf(tmp_path / "a.pdf", PAGE)
    asked = ["analyse", tmp_path, "--model", "lexical", "--format", "pdf", "-o", tmp_path]
    assert [command(*asked).code for _ in range(2)] == [0, 0]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.highlighted.pdf", "a.pdf"]
    assert len(annotations(tmp_path / "a.highlighted.pdf")) == 1


@pytest.mark.parametrize("options", [["-o", "all.pdf"], ["--format", "pdf"]])
def test_several_reports_for_one_file_are_refused_before_any_is_read(command, options):
    result = command("analyse", "a.pdf", "b.pdf", *options)
    assert (result.code, "Name a folder" in result.err) == (2, True)
    assert "no such file" not in result.err


def test_a_terminal_gets_no_pdf(command, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    result = command("analyse", "a.pdf", "--format", "pdf")
    assert (result.code, "cannot be shown here" in result.err) == (2, True)


def test_a_pipe_gets_the_pdf(tmp_path):
    asked = ["analyse", write_pdf(tmp_path / "a.pdf", PAGE), "--model=lexical", "--format=pdf"]
    done = subprocess.run(
        [sys.executable, "-m", "esglean", *asked], capture_output=True, check=True
    )
    assert len(annotations(done.stdout)) == 1


def test_nothing_to_highlight_is_said(command, tmp_path):
    source, output = write_pdf(tmp_path / "a.pdf", PAGE), tmp_path / "b.pdf"
    result = command("analyse", source, "--model", "lexical", "--topic", "tax", "-o", output)
    assert (result.code, "nothing was flagged" in result.err) == (0, True)
    assert output.read_bytes() == source.read_bytes()


def with_an_initiative(report, sdgs=(6,)):
    initiative = Initiative(units=tuple(unit.id for unit in report.units), score=0.8, sdgs=sdgs)
    return replace(report, initiatives=(initiative,), model="m", model_finds_initiatives=True)


def test_an_initiative_is_underlined_among_findings_and_highlighted_alone(analysed, tmp_path):
    report = analysed(write_pdf(tmp_path / "a.pdf", [*PAGE, text(100, 400, "It took a week.")]))
    second = replace(report.units[1], topics=())
    report = with_an_initiative(replace(report, units=(report.units[0], second)))
    named = "Initiative 1: 0.80\nSDG 6: Clean water and sanitation"
    esglean.write(report, tmp_path / "b.pdf")
    underline, highlight = annotations(tmp_path / "b.pdf")
    assert (underline["type"], len(underline["quads"])) == (raw.FPDF_ANNOT_UNDERLINE, 2)
    assert underline["note"].startswith(f"{named}\nTopics: Water")
    assert highlight["note"].endswith(named)
    esglean.write(report, tmp_path / "b.pdf", initiatives=True)
    (alone,) = annotations(tmp_path / "b.pdf")
    assert (alone["type"], alone["note"]) == (raw.FPDF_ANNOT_HIGHLIGHT, underline["note"])


def test_a_model_without_topics_highlights_its_initiatives(analysed, tmp_path):
    report = analysed(write_pdf(tmp_path / "a.pdf", PAGE))
    bare = replace(report.units[0], topics=(), scores={}, kind=None)
    esglean.write(with_an_initiative(replace(report, units=(bare,)), ()), tmp_path / "b.pdf")
    (found,) = annotations(tmp_path / "b.pdf")
    assert (found["type"], found["note"]) == (raw.FPDF_ANNOT_HIGHLIGHT, "Initiative 1: 0.80")


def test_an_underline_runs_along_turned_text(analysed, tmp_path):
    def draw(canvas):
        canvas.translate(200, 300)
        canvas.rotate(90)
        canvas.drawString(0, 0, WATER)

    report = analysed(write_pdf(tmp_path / "a.pdf", [draw]))
    unflagged = replace(report, units=(replace(report.units[0], topics=()),))
    esglean.write(with_an_initiative(unflagged), tmp_path / "b.pdf")
    with pypdfium2.PdfDocument(tmp_path / "b.pdf") as document:
        pixels = document[0].render().to_numpy().astype(int)
    _, top, right, bottom = extent(pixels[..., :3].max(2) < 120)
    line = extent(np.ptp(pixels[..., :3], axis=2) > 40)
    assert np.abs(line - [right, top, right, bottom]).max() <= 5
