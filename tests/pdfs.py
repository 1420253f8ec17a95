"""Small PDFs for tests. Places are in points from the top left, to the baseline."""

from reportlab.pdfgen.canvas import Canvas

from esglean.reading.files import read_file

WIDTH, HEIGHT = 600, 800


def text(x, y, words, size=10, font="Helvetica"):
    def draw(canvas):
        canvas.setFont(font, size)
        canvas.drawString(x, HEIGHT - y, words)

    return draw


def column(x, y, lines, leading=12):
    return [text(x, y + leading * index, line) for index, line in enumerate(lines)]


def write_pdf(path, *pages, **options):
    canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


def read(path, password=None):
    return read_file(path, password)[0].report


def texts_of(folder, *pages):
    return [unit.text for unit in read(write_pdf(folder / "report.pdf", *pages)).units]
