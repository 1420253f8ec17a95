"""Small PDFs for tests. Places are in points from the top left, to the baseline."""

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from esglean.reading.files import read_file

WIDTH, HEIGHT = 600, 800
BOLD = "Helvetica-Bold"


def text(x, y, words, size=10, font="Helvetica"):
    def draw(canvas):
        canvas.setFont(font, size)
        canvas.drawString(x, HEIGHT - y, words)

    return draw


def column(x, y, lines, leading=12):
    return [text(x, y + leading * index, line) for index, line in enumerate(lines)]


def right(x, y, words, size=10, font="Helvetica"):
    return text(x - stringWidth(words, font, size), y, words, size, font)


def centred(x, y, words, size=10, font="Helvetica"):
    return text(x - stringWidth(words, font, size) / 2, y, words, size, font)


def spans(x, y, *parts):
    """Strings, and (string, rise) for small ones, set one after another."""
    draws = []
    for part in parts:
        words, size, rise = (part, 10, 0) if isinstance(part, str) else (part[0], 6, part[1])
        draws.append(text(x, y - rise, words, size))
        x += stringWidth(words, "Helvetica", size)
    return draws


def rule(x0, y0, x1, y1=None):
    return lambda canvas: canvas.line(x0, HEIGHT - y0, x1, HEIGHT - (y0 if y1 is None else y1))


def write_mapped(path, content, meanings):
    """One page of raw `content`, whose font gives each byte in `meanings` that UTF-16 text."""
    known = {code: chr(code) for code in range(32, 127)} | meanings
    pairs = " ".join(
        f"<{code:02x}> <{meaning.encode('utf-16-be', 'surrogatepass').hex()}>"
        for code, meaning in known.items()
    )
    mapping = f"begincmap {len(known)} beginbfchar {pairs} endbfchar endcmap".encode()
    font = b"/Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/ToUnicode 5 0 R"
    page = b"/Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
    streams = [b"BT /F 10 Tf 12 TL 50 600 Td %s ET" % content, mapping]
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<<%s/Resources <</Font <</F <<%s>> >> >> >>" % (page, font),
        *(b"<</Length %d>>stream\n%s\nendstream" % (len(one), one) for one in streams),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % one for one in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.7\n" + body + b"trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF")
    return path


def write_pdf(path, *pages, width=WIDTH, **options):
    canvas = Canvas(str(path), pagesize=(width, HEIGHT), invariant=True, **options)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


def read(path, password=None):
    return read_file(path, password)[0].report


def report_of(folder, *pages, **options):
    return read(write_pdf(folder / "report.pdf", *pages, **options))


def texts_of(folder, *pages, **options):
    return [unit.text for unit in report_of(folder, *pages, **options).units]
