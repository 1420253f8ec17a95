import io
import socket
import subprocess
import sys
from contextlib import closing
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from esglean.reading.ocr import engine
from esglean.reading.ocr.engine import OcrUnavailable, Scan, has_ink, recognise
from esglean.reading.ocr.rendering import render

WIDTH, HEIGHT = 320, 160
PROSE = [
    (20, 30, "Climate policy", 18),
    (20, 60, "Total revenue grew while emissions fell by 4.5%."),
    (20, 74, "we use no more raw ore"),
    (20, 88, "Supply of energy, by geography"),
    (20, 102, "Les émissions à réduire coûtent déjà très cher."),
]
TABLE = [
    (x, y, cell)
    for y, row in [
        (40, ["Water withdrawn from rivers", "1,250", "1,118"]),
        (54, ["Waste sent to landfill", "73", "81"]),
        (68, ["Energy bought from the grid", "9,400", "8,775"]),
    ]
    for x, cell in zip([20, 200, 270], row, strict=True)
]


def drawn(texts, size=(WIDTH, HEIGHT), before=None):
    """A PDF of one page, from (x, baseline, text, size) measured from the top left."""
    canvas = Canvas(file := io.BytesIO(), pagesize=size)
    if before:
        before(canvas)
    for x, y, text, *font_size in texts:
        canvas.setFont("Helvetica", *font_size or [10])
        canvas.drawString(x, size[1] - y, text)
    canvas.showPage()
    canvas.save()
    return file.getvalue()


def on_page(pdf, action):
    with closing(pypdfium2.PdfDocument(pdf)) as document, closing(document[0]) as page:
        return action(page)


def scanned(pdf, clockwise=0, grain=0):
    """The same page as a picture with no text layer."""
    picture = Image.fromarray(on_page(pdf, lambda page: render(page, 3, 1e7)))
    turn = {"expand": clockwise % 90 == 0, "fillcolor": "white"}
    pixels = np.asarray(picture.rotate(-clockwise, Image.Resampling.BICUBIC, **turn).convert("L"))
    noisy = 0.92 * pixels + np.random.default_rng(0).normal(0, grain, pixels.shape)
    picture = Image.fromarray(noisy.clip(0, 255).astype(np.uint8))
    picture.save(file := io.BytesIO(), "PDF", resolution=216, quality=90)
    return file.getvalue()


def texts_of(scan):
    return [" ".join(word.text for word in line.words) for line in scan.lines]


@pytest.fixture(autouse=True)
def no_sockets(monkeypatch):
    def refuse(*arguments, **options):
        raise AssertionError("OCR opened a socket")

    monkeypatch.setattr(socket, "socket", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.fixture
def unloaded():
    engine._networks.cache_clear()


@pytest.fixture(scope="module")
def prose():
    return on_page(scanned(drawn(PROSE), grain=5), recognise)


def test_a_scan_is_read_with_its_spaces_and_accents(prose):
    assert texts_of(prose) == [text for _, _, text, *_ in PROSE]
    assert prose.turns == 0


def test_a_line_is_as_high_as_its_type_whatever_its_letters(prose):
    heading, *body = [line.bottom - line.top for line in prose.lines]
    assert heading == pytest.approx(18, rel=0.08)
    assert body == pytest.approx([10] * 4, rel=0.08)
    assert max(body) - min(body) < 0.1
    baselines = [line.top + 0.8 * (line.bottom - line.top) for line in prose.lines]
    assert baselines == pytest.approx([y for _, y, *_ in PROSE], abs=0.7)


def test_boxes_cover_their_words(prose):
    for line, (x, _, text) in zip(prose.lines[1:], PROSE[1:], strict=True):
        for word in line.words:
            width = stringWidth(word.text, "Helvetica", 10)
            assert (word.left, word.right) == pytest.approx((x, x + width), abs=1.5), text
            x += width + stringWidth(" ", "Helvetica", 10)


def test_a_second_reading_is_the_same_and_loading_is_silent_and_offline(prose, unloaded, capfd):
    assert on_page(scanned(drawn(PROSE), grain=5), recognise) == prose
    assert capfd.readouterr() == ("", "")
    assert not {"rapidocr", "cv2"} & sys.modules.keys()


@pytest.mark.parametrize("cores", [1, 3])
def test_the_number_of_cores_changes_nothing(prose, cores, unloaded, monkeypatch):
    monkeypatch.setattr("esglean.reading.ocr.networks.available_cores", lambda: cores)
    assert on_page(scanned(drawn(PROSE), grain=5), recognise) == prose


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_scan_is_read_upright(prose, turns):
    scan = on_page(scanned(drawn(PROSE), 90 * turns), recognise)
    assert (scan.turns, texts_of(scan)) == (turns, texts_of(prose))
    for line, upright in zip(scan.lines, prose.lines, strict=True):
        assert line.top == pytest.approx(upright.top, abs=1)
        assert line.words[-1].right == pytest.approx(upright.words[-1].right, abs=1)


def test_places_are_on_the_page_as_cropped_and_displayed():
    def crop_and_turn(page):
        page.set_cropbox(10, HEIGHT - 66, WIDTH, HEIGHT - 45)
        page.set_rotation(90)
        return recognise(page)

    scan = on_page(drawn(PROSE), crop_and_turn)
    assert (scan.turns, texts_of(scan)) == (1, [PROSE[1][2]])
    assert (scan.lines[0].words[0].left, scan.lines[0].top) == pytest.approx((10, 7), abs=1)


@pytest.mark.parametrize("degrees", [-2.5, 0.7])
def test_the_rows_of_a_skewed_table_stay_level_and_boxes_stay_on_the_ink(degrees):
    scan = on_page(scanned(drawn(TABLE), degrees), recognise)
    lines = dict(zip(texts_of(scan), scan.lines, strict=True))
    assert lines.keys() == {cell for _, _, cell in TABLE}
    sine = np.sin(np.radians(degrees))
    for x, y, cell in TABLE:
        word = lines[cell].words[0]
        assert lines[cell].top == pytest.approx(y - 8, abs=1.2)
        assert word.left == pytest.approx(x - (y - 3 - HEIGHT / 2) * sine, abs=1.7)
        assert word.drop == pytest.approx(((word.left + word.right - WIDTH) / 2) * sine, abs=0.7)


def test_close_columns_show_their_gutter():
    left = "We cut waste in all"
    x = 20 + stringWidth(left, "Helvetica", 10) + 9
    scan = on_page(drawn([(20, 40, left), (x, 40, "Our staff are safe")]), recognise)
    words = sorted((word for line in scan.lines for word in line.words), key=lambda w: w.left)
    gaps = [after.left - before.right for before, after in pairwise(words)]
    assert [gap > 8 for gap in gaps] == [False] * 4 + [True] + [False] * 3


def test_closely_set_lines_of_a_column_header_stay_apart():
    header = ["Low-grade", "roundwood", "(t)"]
    texts = [
        (x - stringWidth(text, "Helvetica", 6), 40 + 7 * row, text, 6)
        for x in (100, 160, 220)
        for row, text in enumerate(header)
    ]
    assert sorted(texts_of(on_page(drawn(texts), recognise))) == sorted(header * 3)


def test_a_leader_is_no_full_stop():
    def leader(canvas):
        canvas.setFillGray(0.5)
        canvas.setFont("Helvetica", 8)
        canvas.drawString(81, HEIGHT - 40, "." * 80)
        canvas.setFillGray(0)

    texts = [(20, 40, "Total revenue"), (270, 40, "685"), (20, 70, "It grew.")]
    scan = on_page(drawn(texts, before=leader), recognise)
    assert sorted(texts_of(scan)) == ["685", "It grew.", "Total revenue"]


def test_light_text_on_a_dark_panel_is_measured_like_any_other():
    def panel(canvas):
        canvas.setFillColorRGB(0, 0.3, 0.2)
        canvas.rect(0, 0, WIDTH, HEIGHT, fill=True)
        canvas.setFillColorRGB(1, 1, 1)

    scan = on_page(drawn([(20, 40, "Net zero by 2040")], before=panel), recognise)
    assert texts_of(scan) == ["Net zero by 2040"]
    assert (scan.lines[0].top, scan.lines[0].bottom) == pytest.approx((32, 42), abs=1)


def test_bullets_are_kept_and_a_tab_in_the_margin_is_not():
    def tab(canvas):
        canvas.saveState()
        canvas.rotate(90)
        canvas.drawString(30, -310, "Governance")
        canvas.restoreState()

    items = [(20, 40, "•"), (34, 40, "Less water in every factory and office")]
    scan = on_page(drawn(items, before=tab), recognise)
    assert sorted(" ".join(texts_of(scan)).split()) == sorted(f"• {items[1][2]}".split())


@pytest.mark.parametrize("size", [(WIDTH, HEIGHT), (1, 1), (14400, 3)])
def test_an_empty_page_of_any_shape_has_no_ink_and_no_lines(size):
    assert not on_page(drawn([], size), has_ink)
    assert on_page(drawn([], size), recognise) == Scan([], 0)


def test_the_picture_of_a_huge_page_is_bounded():
    pixels = on_page(drawn([], (14400, 14400)), lambda page: render(page, 3, 1e6))
    assert pixels.shape == (1000, 1000, 3)


def test_ink_is_text_and_not_grain_rules_or_a_colour():
    def stationery(canvas):
        canvas.setFillColorRGB(0.2, 0.4, 0.8)
        canvas.rect(0, 0, WIDTH, HEIGHT, fill=True, stroke=False)
        canvas.line(0, 30, WIDTH, 30)

    assert on_page(scanned(drawn([(20, 40, "See note 4", 8)]), grain=8), has_ink)
    assert not on_page(scanned(drawn([]), grain=8), has_ink)
    assert not on_page(drawn([], before=stationery), has_ink)


def test_ink_is_found_without_the_extra(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(scanned(drawn(PROSE)))
    script = """
import sys, pypdfium2
sys.modules.update(dict.fromkeys(["rapidocr", "PIL", "cv2"]))
from esglean.reading.ocr.engine import has_ink, is_installed
page = pypdfium2.PdfDocument("scan.pdf")[0]
print(has_ink(page), is_installed(), "onnxruntime" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output == "True False False\n"


@pytest.mark.parametrize("package", ["rapidocr", "PIL.Image"])
def test_a_missing_package_is_reported_with_the_cure(package, monkeypatch, unloaded):
    pdf = drawn(PROSE)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(OcrUnavailable, match="pip install"):
        on_page(pdf, recognise)


@pytest.mark.parametrize("content", [None, b"not a model"])
def test_a_missing_or_damaged_model_is_reported_and_not_fetched(
    content, tmp_path, monkeypatch, unloaded, capfd
):
    if content:
        (tmp_path / "models").mkdir()
        (tmp_path / "models" / "PP-OCRv6_rec_small.onnx").write_bytes(content)
    monkeypatch.setattr(engine, "_package_folder", lambda: tmp_path)
    with pytest.raises(OcrUnavailable, match=r"missing or damaged.*--force-reinstall"):
        on_page(drawn(PROSE), recognise)
    assert capfd.readouterr() == ("", "")
