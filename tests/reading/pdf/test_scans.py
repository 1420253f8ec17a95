import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from esglean.extras import install_command
from esglean.reading.ocr import engine
from tests.pdfs import HEIGHT, WIDTH, column, read, report_of, text, write_mapped, write_pdf

LINES = ["Our plants used far less water this year than they", "did in the year before it."]
ROWS = [["Indicator", "2023", "2024"], ["Total revenue", "1,200", "1,350"], ["Water", "88", "71"]]
SOUND = [text(50, 200, "This page has its text.")]


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    cells = [
        text(50 + 150 * place, 300 + 18 * row, cell)
        for row, cells in enumerate(ROWS)
        for place, cell in enumerate(cells)
    ]
    path = write_pdf(tmp_path_factory.mktemp("scan") / "a.pdf", [*column(50, 200, LINES), *cells])
    with pypdfium2.PdfDocument(path) as document:
        picture = ImageReader(document[0].render(scale=2.5).to_pil())
    return lambda canvas: canvas.drawImage(picture, 0, 0, WIDTH, HEIGHT)


@pytest.fixture
def garbled(tmp_path):
    shifted = {code: chr(code + 3) for code in range(ord("A"), ord("z") + 1)}
    content = b" ".join(b"(%s) '" % line.encode() for line in LINES * 3)
    return write_mapped(tmp_path / "garbled.pdf", content, shifted)


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(engine, "find_spec", lambda name: None)
    engine._networks.cache_clear()


@pytest.mark.parametrize(
    "stamp", [[], [text(50, 780, "Filed copy")], [text(300, 500, "Filed copy")]]
)
def test_only_the_scanned_page_is_read_by_ocr(tmp_path, scan, stamp):
    report = report_of(tmp_path, SOUND, [scan, *stamp])
    sentence, *rows = [unit for unit in report.units if unit.page == 2][:4]
    assert sentence.text == " ".join(LINES)
    assert sentence.boxes[0].box == pytest.approx((50, 191.5, 267, 202.5), abs=2.5)
    assert [[cell.text for cell in row.cells] for row in rows] == ROWS
    assert rows[1].cells[2].headers == ("2024",)
    assert [(one.pages, one.message[:11]) for one in report.warnings] == [((2,), "Read by OCR")]


def test_a_garbled_page_is_read_by_ocr(garbled):
    assert [unit.text for unit in read(garbled).units] == [" ".join(LINES)] * 3


def test_without_ocr_a_warning_names_the_scans_and_the_command(tmp_path, scan, without_ocr):
    (warning,) = report_of(tmp_path, [scan], SOUND, [scan]).warnings
    assert warning.pages == (1, 3)
    assert install_command("ocr") in warning.message


def test_one_garbled_line_gets_a_warning_but_no_ocr(tmp_path):
    page = column(50, 200, [*LINES * 4, "Rxu sodqwv xvhg idu ohvv zdwhu wklv |hdu wkdq wkh|"])
    (warning,) = report_of(tmp_path, page).warnings
    assert (warning.pages, warning.message[:23]) == ((1,), "A few words are garbled")


def test_without_ocr_garbled_text_gives_a_warning_and_no_units(garbled, without_ocr):
    report = read(garbled)
    assert report.units == ()
    assert "garbled" in report.warnings[0].message
    assert install_command("ocr") in report.warnings[0].message
