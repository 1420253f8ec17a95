import io
import zipfile

import pytest

import esglean
from esglean.reading.files import read_file
from esglean.reading.folders import find_files, is_among
from esglean.reading.kinds import kind_of

OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "<a/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.txt", b"%PDF-1.7\n1 0 obj\n", "pdf"),
        ("a", b"Notice: junk\n%PDF-1.7\n1 0 obj\n<<>>\nendobj", "pdf"),
        ("a.txt", b"Each file starts with %PDF-1.7 and so on.", "text"),
        ("a.pdf", zipped("word/document.xml"), "word"),
        ("a.pdf", b"We cut water use.\nWe cut waste.", "text"),
        ("a.txt", "<!DOCTYPE html><p>Water".encode("utf-16"), "html"),
        ("a.docx", b"<div>Water</div>", "html"),
        ("a.md", b"<p align=center>Acme</p>\n\n# Water", "markdown"),
        ("a.txt", b"# of staff   120", "text"),
        ("a.json", b'{"text": "Water"}', "units"),
    ],
)
def test_the_content_tells_the_kind(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    assert kind_of(tmp_path / name) == kind


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"<?xml version='1.0'?><Error><Code>AccessDenied", "XML data, not a PDF"),
        ("a.pdf", b'{"error": 404}', "JSON data, not a PDF"),
        ("a.pdf", b"403 Forbidden\nTry later.", "not a PDF"),
        ("a.pdf", b"%PD", "not a PDF"),
        ("a.doc", OFFICE + "WordDocument".encode("utf-16-le"), "Word 97-2003"),
        ("a.docx", OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.docx", zipped("xl/workbook.xml"), "Excel"),
        ("a.pptx", zipped("ppt/presentation.xml"), "PowerPoint"),
        ("a.zip", zipped("a.pdf"), "Unpack it"),
        ("a.pdf", b"\x89PNG\r\n", "a picture"),
        ("a.txt", bytes(range(256)), "binary"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(esglean.InputError, match=cause):
        read_file(tmp_path / name)


def test_a_folder_gives_its_reports_and_no_earlier_findings(tmp_path):
    reports = ["a.docx", "b.html", "c.md", "old_files/d.txt"]
    for name in [*reports, "~$a.docx", "b_files/frame.html", "a.highlighted.pdf", "README.md"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("We cut our greenhouse gas emissions and water use by half.")
    report = esglean.analyse(tmp_path / "c.md", model="lexical")
    for name in ("out.html", "out.txt", "out.jsonl"):
        esglean.write(report, tmp_path / name)
        assert not is_among(tmp_path / name, [tmp_path])
    (tmp_path / "redirected.txt").touch()
    assert list(find_files([tmp_path])) == [tmp_path / name for name in reports]
    assert is_among(tmp_path / "b.html", [tmp_path])


def test_documents_report_their_progress(tmp_path):
    (tmp_path / "a.txt").write_text("We cut water use.")
    calls = []
    read_file(tmp_path / "a.txt", progress=lambda *call: calls.append(call))
    assert (calls[0], calls[-1]) == (("Reading", 0, 100), ("Reading", 100, 100))
