import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from esglean import InputError
from esglean.reading.files import read_file
from esglean.reading.folders import find_files
from tests.pdfs import column, read, text, write_pdf

PAGE = [text(50, 200, "We saved water.")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file. Check the name"),
        (b"", "empty. Download or save it again"),
        (b"<!DOCTYPE html><html>Not found</html>", "a web page, not a PDF"),
        (b"just words", "not a PDF"),
        (b"%PDF-1.7\n1 0 obj\n<<", "cut off"),
        (b"%PDF-1.7\nrubbish\nstartxref\n9\n%%EOF", "damaged"),
    ],
)
def test_a_bad_file_gets_its_name_and_cause(tmp_path, content, cause):
    path = tmp_path / "bad.pdf"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"bad.pdf: .*{cause}"):
        read(path)


def test_a_download_cut_after_an_earlier_revision_is_refused(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", PAGE)
    path.write_bytes(path.read_bytes() + b"\n90 0 obj\n<< /Length 5000 >> stream\nabc")
    with pytest.raises(InputError, match="cut off"):
        read(path)


def test_padding_after_the_end_and_a_wrong_suffix_do_no_harm(tmp_path):
    path = write_pdf(tmp_path / "download", PAGE)
    path.write_bytes(path.read_bytes() + b"\0" * 5000)
    assert read(path).units[0].text == "We saved water."


def test_a_user_password_is_asked_for_and_used(tmp_path):
    path = write_pdf(tmp_path / "locked.pdf", PAGE, encrypt="sesame")
    with pytest.raises(InputError, match=r"protected by a password.*--password"):
        read(path)
    with pytest.raises(InputError, match="password is wrong"):
        read(path, "barley")
    assert read(path, "sesame").units[0].text == "We saved water."


@pytest.mark.parametrize("password", [None, "meant for another file"])
def test_an_owner_password_alone_does_not_stop_reading(tmp_path, password):
    path = write_pdf(tmp_path / "a.pdf", PAGE, encrypt=StandardEncryption("", "owner", canCopy=0))
    assert read(path, password).units[0].text == "We saved water."


def test_pages_without_text_are_named(tmp_path):
    (warning,) = read(write_pdf(tmp_path / "a.pdf", [], PAGE, [], [])).warnings
    assert warning.pages == (1, 3, 4)
    assert str(warning).startswith("Pages 1, 3-4: No text")


@given(data=st.data())
def test_a_damaged_pdf_gives_a_result_or_a_foreseen_error(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("damaged") / "a.pdf"
    lines = column(50, 200, ["We saved a lot of wa-", "ter. We saved power."])
    content = bytearray(write_pdf(path, lines, PAGE, pageCompression=0).read_bytes())
    for _ in range(data.draw(st.integers(1, 12))):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    path.write_bytes(content)
    try:
        report = read(path)
    except InputError as error:
        said = str(error)
    else:
        said = "".join(map(str, [*report.units, *report.warnings]))
    assert said
    assert "report this as a bug" not in said


def test_folders_are_searched_in_order_and_each_file_comes_once(tmp_path, caplog):
    names = ["b.PDF", "sub/a.pdf", "a.jsonl", "._b.pdf", ".git/c.pdf", "notes.xlsx"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / "b.PDF"])
    assert [path.name for path in found] == ["a.jsonl", "b.PDF", "a.pdf"]
    assert "notes.xlsx" in caplog.text


def test_units_are_grouped_by_report_in_order(jsonl):
    rows = [
        {"text": "One", "report": "b", "page": "3"},
        {"text": "", "report": "a"},
        {"text": "Two", "report": "b", "page": 4.0},
    ]
    reports = [reading.report for reading in read_file(jsonl(rows))]
    assert [(one.source, one.page_count) for one in reports] == [("b", 4), ("a", 0)]
    assert [(u.id, u.page, u.text) for u in reports[0].units] == [(0, 3, "One"), (1, 4, "Two")]


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("We cut the water that our plants use by a fifth over the course of the year.", "en"),
        ("Scope 1 emissions 1,200", None),
        ("Water withdrawal m3 305,000", None),
        ("Nous avons réduit la consommation d'eau de nos usines au cours de l'année.", "fr"),
        ("Wir haben den Wasserverbrauch unserer Werke im Laufe des Jahres gesenkt.", "de"),
        ("公司今年减少了工厂的用水量，并且安装了太阳能板，温室气体排放量随之下降。", "zh"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 12])
def test_the_language_is_told(jsonl, sentence, language, repeats):
    found = read(jsonl([{"text": sentence, "page": 1}] * repeats)).language
    assert found in ((language,) if language else ("en", "und"))


@pytest.mark.parametrize(
    ("spoil", "damaged"),
    [
        (lambda packed: packed, False),
        (lambda packed: packed[:-2], False),  # a short checksum, as some writers leave it
        (lambda packed: packed[:300] + bytes(100) + packed[400:], True),
        (lambda packed: packed[:300], True),
    ],
)
def test_damage_inside_a_page_gets_a_warning(tmp_path, spoil, damaged):
    lines = (b"(Plant %d saved %d litres.) '" % (n, n**5) for n in range(40))
    packed = spoil(zlib.compress(b"BT /F 10 Tf 14 TL 50 700 Td %s ET" % b" ".join(lines)))
    font = b"<</Font <</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> >> >>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources %s>>" % font,
        b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(packed), packed),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % one for one in enumerate(objects, 1))
    path = tmp_path / "a.pdf"
    path.write_bytes(b"%PDF-1.7\n" + body + b"trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF")
    report = read(path)
    assert ("Part of the file is damaged" in str(report.warnings)) == damaged
    assert (len(report.units) == 40) != damaged


def test_a_hole_in_an_ascii_stream_gets_a_warning(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", PAGE)
    content = path.read_bytes()
    hole = content.index(b"endstream") - 30
    path.write_bytes(content[:hole] + bytes(10) + content[hole + 10 :])
    assert "Part of the file is damaged" in read(path).warnings[0].message
