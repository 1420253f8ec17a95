import pypdfium2
from hypothesis import given, settings
from hypothesis import strategies as st

from esglean import InputError
from tests.pdfs import BOLD, read, rule, text, write_pdf

_WORDS = "we cut The Water use by half and of Plant Total saved energy. Scope waste, staff:"
_VALUES = "12.5 1,200 45% 2023 2024 n/a (7.1) $3m"
_CELLS = st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=3).map(" ".join)
_LOOKS = st.sampled_from([(10, "Helvetica")] * 4 + [(10, BOLD), (7, "Helvetica"), (13, BOLD)])
_SLOTS = st.tuples(st.sampled_from([20, 165, 310, 455]), st.integers(8, 22))
_PAGES = st.dictionaries(
    _SLOTS, st.tuples(_CELLS | st.sampled_from(_VALUES.split()), _LOOKS), min_size=8, max_size=45
)
_RULES = st.lists(st.tuples(st.sampled_from([15, 160]), st.integers(7, 22)), max_size=10)


def drawn(lines, rules):
    page = [text(x, 15 * row, words, *look) for (x, row), (words, look) in lines.items()]
    return page + [rule(x, 15 * row + 4, 590) for x, row in rules]


@settings(max_examples=300)
@given(st.lists(_PAGES, min_size=1, max_size=2), _RULES, st.booleans())
def test_no_word_is_lost_or_doubled(tmp_path_factory, pages, rules, by_row):
    if by_row:
        pages = [dict(sorted(page.items(), key=lambda item: item[0][::-1])) for page in pages]
    # What stands in the same place at the side of two pages would be a running tab.
    pages = [
        {(x + 40 * n, y + 20 * n): one for (x, y), one in page.items()}
        for n, page in enumerate(pages)
    ]
    path = tmp_path_factory.getbasetemp() / "any.pdf"
    units = read(write_pdf(path, *(drawn(page, rules) for page in pages), width=700)).units
    written = " ".join(words for page in pages for words, _ in page.values())
    assert sorted(" ".join(unit.text for unit in units).split()) == sorted(written.split())
    for unit in units:
        assert not unit.cells or " ".join(cell.text for cell in unit.cells) == unit.text


@given(_PAGES, st.sampled_from([0, 90, 180, 270]), st.tuples(*[st.integers(0, 150)] * 4))
def test_boxes_lie_inside_any_rotated_and_cropped_page(tmp_path_factory, lines, rotation, crop):
    folder = tmp_path_factory.getbasetemp()
    page = [*drawn(lines, []), text(250, 450, "Seen")]
    with pypdfium2.PdfDocument(write_pdf(folder / "plain.pdf", page)) as document:
        document[0].set_cropbox(crop[0], crop[1], 600 - crop[2], 800 - crop[3])
        document[0].set_rotation(rotation)
        document.save(folder / "turned.pdf")
    with pypdfium2.PdfDocument(folder / "turned.pdf") as document:
        width, height = document[0].get_size()
    boxes = [box.box for unit in read(folder / "turned.pdf").units for box in unit.boxes]
    assert boxes
    for x0, y0, x1, y1 in boxes:
        assert 0 <= x0 < x1 <= width
        assert 0 <= y0 < y1 <= height


@given(_PAGES, st.floats(0, 1))
def test_a_cut_file_gives_its_text_or_a_clear_error(tmp_path_factory, lines, share):
    path = write_pdf(tmp_path_factory.getbasetemp() / "cut.pdf", drawn(lines, []))
    whole, content = read(path).units, path.read_bytes()
    path.write_bytes(content[: int(share * len(content))])
    try:
        outcome = read(path).units
    except InputError as error:
        outcome = str(error)
    assert outcome == whole or ("cut.pdf: " in outcome and "again" in outcome)
