import pypdfium2
import pytest

from esglean.progress import silent
from esglean.reading.pdf import pages
from esglean.reading.pdf.reader import read_pdf
from tests.pdfs import column, write_pdf

SITES = "Oslo Lyon Bonn Graz Riga Bari Cork Lund Gent Brno".split()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """Its sixth page is almost bare, which ends a batch early."""
    texts = [
        [f"Our plant in {site} used far less water this year than before."] * (1 if n == 5 else 8)
        for n, site in enumerate(SITES)
    ]
    folder = tmp_path_factory.mktemp("batches")
    return write_pdf(folder / "a.pdf", *(column(50, 200, lines) for lines in texts))


@pytest.mark.parametrize("size", [1, 3, 20])
def test_the_size_of_a_batch_changes_neither_the_reading_nor_the_progress(path, size, monkeypatch):
    usual, steps = read_pdf(path, None, silent), []
    monkeypatch.setattr(pages, "_BATCH", size)
    assert read_pdf(path, None, lambda *step: steps.append(step)) == usual
    assert steps == [("Reading", done, 10) for done in range(1, 11)]


@pytest.mark.parametrize("damaged", [(1,), (3,), (4, 5), (10,)])
def test_a_page_that_does_not_load_is_named_and_costs_no_other(path, damaged, monkeypatch):
    get_page = pypdfium2.PdfDocument.get_page

    def failing(document, index):
        if index + 1 in damaged:
            raise pypdfium2.PdfiumError("Failed to load page.")
        return get_page(document, index)

    monkeypatch.setattr(pypdfium2.PdfDocument, "get_page", failing)
    report = read_pdf(path, None, silent)
    assert [(one.pages, one.message[:7]) for one in report.warnings] == [(damaged, "Damaged")]
    sites = {unit.page: unit.text.split()[3] for unit in report.units}
    assert sites == {page: site for page, site in enumerate(SITES, 1) if page not in damaged}
