"""PDFs put together object by object, for what no PDF library would write."""

import zlib

FONT = b"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
WATER = b"BT /F 10 Tf 50 600 Td (We cut freshwater withdrawal by a fifth.) Tj ET "


def stream(content, entries=b""):
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries, len(content), content)


def deflated(content, entries=b""):
    return stream(zlib.compress(content), entries + b"/Filter/FlateDecode")


def write_raw_pdf(path, contents, others=()):
    """A page for each stream of `contents`. `others` are objects 3, 4..., named /X3, /X4..."""
    first = 3 + len(others)
    kids = b" ".join(b"%d 0 R" % (first + 2 * index) for index in range(len(contents)))
    named = b"".join(b"/X%d %d 0 R" % (number, number) for number in range(3, first))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]/Resources<<%s/XObject<<%s>>>>>>"
        % (kids, len(contents), FONT, named),
        *others,
    ]
    for content in contents:
        objects += [b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2), content]
    with path.open("wb") as file:
        file.write(b"%PDF-1.7\n")
        offsets = b""
        for numbered in enumerate(objects, start=1):
            offsets += b"%010d 00000 n \n" % file.tell()
            file.write(b"%d 0 obj\n%s\nendobj\n" % numbered)
        size, start = len(objects) + 1, file.tell()
        file.write(b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, offsets))
        file.write(b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF\n" % (size, start))
    return path


def write_endless_pdf(path):
    """Page 2 draws a megabyte of nothing a million times, which takes PDFium hours."""
    form = b"/Subtype/Form/BBox[0 0 1 1]"
    forms = [deflated(b"q Q " * 2**18, form), deflated(b"/X3 Do " * 1000, form)]
    return write_raw_pdf(path, [deflated(WATER), deflated(b"/X4 Do " * 1000)], forms)


def write_swelling_pdf(path, megabytes):
    """A few kilobytes, of which page 2 unpacks to `megabytes`."""
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b" " * 2**20) for _ in range(megabytes)) + packer.flush()
    page = stream(zlib.compress(packed), b"/Filter[/FlateDecode/FlateDecode]")
    return write_raw_pdf(path, [deflated(WATER), page])
