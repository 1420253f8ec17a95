"""Characters into pieces: runs along one baseline, in one size, with no wide gap in them."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pypdfium2

from esglean.reading.pdf import calls
from esglean.reading.pdf.geometry import SLANTED, Display, Floats, Sheet, ordered
from esglean.reading.pdf.glyphs import Flags, Glyphs, Integers, read_glyphs
from esglean.reading.pdf.styles import PLAIN, Style, styles_at

_UNSPACED_RANGES = (
    (0x2E80, 0x30FF),
    (0x3400, 0x9FFF),
    (0xF900, 0xFAFF),
    (0xFF00, 0xFFEF),
    (0x20000, 0x3FFFF),
)
UNSPACED = "".join(f"{chr(first)}-{chr(last)}" for first, last in _UNSPACED_RANGES)
_UNSPACED_EDGES = np.array([(first, last + 1) for first, last in _UNSPACED_RANGES]).ravel()
_WIDEST_GAP = 0.45  # of a character's height
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d] ){4}")
_HYPHENS = (0x02, 0xFFFE)  # how PDFium writes a hyphen at the end of a line


@dataclass(slots=True, eq=False)
class Piece:
    """Its places are in its upright frame. `edges` has each character's left and right."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    turns: int = 0
    spaced: bool = True  # whether the file has white space before it
    style: Style = PLAIN
    last_style: Style = PLAIN
    edges: Floats | None = None
    drop: float = 0.0  # how far below its baseline it lies, on a skewed scan
    marks: str = ""  # the footnote marks that followed it
    room: float = 0.0  # the width that they took

    def left_of(self, index: int) -> float:
        return self.left if index <= 0 or self.edges is None else self.edges.item(index, 0)

    def split(self, space: int) -> tuple["Piece", "Piece"]:
        """The parts before and after the space at that index."""
        before, after = slice(space), slice(space + 1, None)
        edges = (None, None) if self.edges is None else (self.edges[before], self.edges[after])
        return (
            replace(
                self,
                text=self.text[before],
                right=self.right_of(space - 1),
                edges=edges[0],
                marks="",
                room=0,
            ),
            replace(
                self,
                text=self.text[after],
                left=self.left_of(space + 1),
                edges=edges[1],
                spaced=True,
            ),
        )

    def right_of(self, index: int) -> float:
        is_last = index >= len(self.text) - 1
        return self.right if is_last or self.edges is None else self.edges.item(index, 1)


def read_pieces(text_page: pypdfium2.PdfTextPage, display: Display, sheet: Sheet) -> list[Piece]:
    glyphs = read_glyphs(text_page, display, sheet)
    if not len(glyphs.codes):
        return []
    handle = calls.address(text_page.raw)
    starts = np.flatnonzero(_breaks(glyphs.boxes))
    lasts = np.append(starts[1:], len(glyphs.codes)) - 1
    firsts = glyphs.indices[starts].tolist()
    turns, baselines, sizes = _frames(handle, firsts, glyphs.boxes[starts], display, sheet)
    edges = glyphs.boxes[:, ::2]
    if turns.any():
        edges = _turned_edges(glyphs.boxes, np.repeat(turns, lasts - starts + 1), sheet)
    lefts, rights = (
        np.minimum.reduceat(edges[:, 0], starts),
        np.maximum.reduceat(edges[:, 1], starts),
    )

    codes = glyphs.codes.copy()
    for hyphen in _HYPHENS:
        codes[lasts[codes[lasts] == hyphen]] = ord("-")
    spaced = glyphs.spaced & ~_false_spaces(glyphs)
    places = np.cumsum(spaced + 1) - 1  # in the text with its spaces
    characters = np.full(places[-1] + 1, 0x20, "<u4")
    characters[places] = codes
    text = characters.tobytes().decode("utf-32-le")
    edges = np.repeat(edges, spaced + 1, axis=0)

    styles = styles_at(handle, firsts + glyphs.indices[lasts].tolist())
    spans = list(map(slice, places[starts].tolist(), (places[lasts] + 1).tolist()))
    pieces = list(
        map(
            Piece,
            map(text.__getitem__, spans),
            *(column.tolist() for column in (lefts, rights, baselines, sizes, turns)),
            spaced[starts].tolist(),
            styles,
            styles[len(firsts) :],
            map(edges.__getitem__, spans),
        )
    )
    if (spaced[:-3] & spaced[1:-2] & spaced[2:-1] & spaced[3:]).any():
        for piece in pieces:
            _close_up(piece)
    return pieces


def _breaks(boxes: Floats) -> Flags:
    """Where a piece starts. Text that is not upright breaks at each character."""
    before, after = boxes[:-1], boxes[1:]
    step = after - before
    # An accent or a tail makes a letter's box taller on one side only.
    rise, fall = np.abs(step[:, 1]), np.abs(step[:, 3])
    height = before[:, 3] - before[:, 1]
    level = (np.minimum(rise, fall) < 0.01) & (np.maximum(rise, fall) < 0.2 * height)
    near = after[:, 0] - before[:, 2] < _WIDEST_GAP * height
    return np.append(True, ~(level & near & (step[:, 0] > -0.01)))


def _frames(
    handle: int, indices: list[int], boxes: Floats, display: Display, sheet: Sheet
) -> tuple[Integers, Floats, Floats]:
    """The direction, baseline and size of the characters at `indices`."""
    a, b, c, d = calls.filled(calls.character_matrix, handle, indices, (1, 6)).T[:4]
    stated = np.array(calls.each(calls.character_size, handle, indices))
    stated[~np.isfinite(stated)] = 0
    quarters = np.arctan2(b * np.sign(stated), a * np.sign(stated)) / (np.pi / 2)
    turns = (display.turns - quarters.round().astype(np.int64)) % 4
    heights = np.where(turns % 2, boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1])
    sizes = np.abs(stated) * np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-9)
    unstated = (sizes <= 1) | (heights > 4 * sizes)  # as with Type 3 fonts
    if unstated.any():
        sizes[unstated] = max(np.percentile(heights[unstated], 75), 1.0)
    turns[np.abs(quarters - quarters.round()) > 0.1] = SLANTED
    origins = calls.filled(calls.character_origin, handle, indices, (2, 1), np.float64)
    x, y = display.points(origins[:, 0], origins[:, 1])
    baselines = np.choose(turns % 4, [y, sheet.width - x, sheet.height - y, x])
    return turns, baselines, sizes


def _turned_edges(boxes: Floats, turns: Integers, sheet: Sheet) -> Floats:
    edges = boxes[:, ::2].copy()
    for turn in set(turns[turns % 4 > 0].tolist()):
        x0, y0, x1, y1 = boxes[turns == turn].T
        corners = *sheet.upright(x0, y0, turn), *sheet.upright(x1, y1, turn)
        edges[turns == turn] = ordered(*corners)[:, ::2]
    return edges


def _false_spaces(glyphs: Glyphs) -> Flags:
    """Spaces in Chinese, and those that a file draws on top of a ligature."""
    codes, boxes = glyphs.codes, glyphs.boxes
    gaps = (boxes[1:, 0] - boxes[:-1, 2]) / np.maximum(boxes[:-1, 3] - boxes[:-1, 1], 1e-9)
    ligature = (codes == ord("f")) | (codes >> 3 == 0xFB00 >> 3)
    ligature[1:] |= (codes[:-1] == ord("f")) & ((codes[1:] == ord("i")) | (codes[1:] == ord("l")))
    ligature[1:] |= (boxes[1:, 0] == boxes[:-1, 0]) & (boxes[1:, 3] == boxes[:-1, 3])
    false = ligature[:-1] & (gaps < 0.04) & (gaps > -0.5)
    if codes.max() >= _UNSPACED_EDGES[0]:
        unspaced = np.searchsorted(_UNSPACED_EDGES, codes, "right") % 2 == 1
        false |= unspaced[1:] | unspaced[:-1]
    return np.append(False, false)


def _close_up(piece: Piece) -> None:
    """Undo letter-spacing, in which PDFium takes each letter for a word."""
    if piece.edges is None or 3 * piece.text.count(" ") < len(piece.text):
        return
    if _LETTER_SPACED.search(piece.text):
        spaces = np.array([match.start() for match in re.finditer(" ", piece.text)])
        gaps = piece.edges[spaces + 1, 0] - piece.edges[spaces - 1, 1]
        false = set(spaces[gaps < np.median(gaps) + 0.1 * piece.size].tolist())
        kept = [index for index in range(len(piece.text)) if index not in false]
        piece.text, piece.edges = "".join(piece.text[index] for index in kept), piece.edges[kept]
