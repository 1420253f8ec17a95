import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

from esglean.reading.ocr.detection import text_map

SIDES = st.integers(1, 48).map(lambda steps: 32 * steps)


def blurred(pixels):
    """Like the detector, it looks at each pixel's surroundings."""
    return ndimage.maximum_filter(pixels[:, :, 0], 3, mode="constant")[None].astype(np.float32)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(SIDES, SIDES)
@example(1792, 1248)
@example(1248, 1792)
def test_strips_are_small_and_give_the_map_of_the_whole_picture(width, height):
    pixels = np.random.default_rng(0).integers(256, size=(height, width, 3), dtype=np.uint8)
    shown = []

    def detector(strip):
        shown.append(strip.shape[:2])
        return blurred(strip)

    found = text_map(Image.fromarray(pixels), detector, shrink=1)
    assert np.array_equal(found, blurred(pixels)[0])
    assert all(rows * columns < 1.4e6 and rows % 32 == columns % 32 == 0 for rows, columns in shown)
    assert (len(shown) == 1) == (width * height <= 1.2e6)
