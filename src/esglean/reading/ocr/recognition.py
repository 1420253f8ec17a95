"""The characters in the picture of one line, each with its rough place."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from esglean.reading.ocr.networks import Networks

_HEIGHT, _STEP = 48, 8  # the recogniser takes this many rows, and answers once in so many columns
_WIDEST = 4800  # columns; its memory grows with the square of the width
_PLAUSIBLE = 0.002


@dataclass(frozen=True, slots=True)
class Character:
    text: str
    x: float  # a column of the line's picture somewhere within the character
    certainty: float
    space: float  # how likely a space before it is; 1 where the recogniser wrote one
    rivals: str = ""  # other plausible readings, the likeliest first


def read_characters(line: Image.Image, networks: Networks) -> list[Character]:
    width = _HEIGHT * line.width / line.height
    steps = max(round(min(width, _WIDEST) / _STEP), 2)
    resized = line.resize((steps * _STEP, _HEIGHT), Image.Resampling.BILINEAR)
    chances = networks.recogniser(np.asarray(resized))
    classes = chances.argmax(axis=1)
    # A character may be answered for several steps running; a doubled one has a blank between.
    starts = np.flatnonzero(np.diff(classes, prepend=-1)).tolist()
    characters = []
    space = 0.0
    for start, end in zip(starts, [*starts[1:], len(classes)], strict=True):
        text = networks.alphabet[classes[start]]
        space = max(space, 1.0 if text.isspace() else float(chances[start:end, -1].max()))
        if text.strip():
            x = (start + end) / 2 * line.width / len(classes)
            best = chances[start + chances[start:end, classes[start]].argmax()]
            plausible = sorted(np.flatnonzero(best > _PLAUSIBLE), key=lambda index: -best[index])
            rivals = "".join(networks.alphabet[index] for index in plausible[1:]).replace(" ", "")
            characters.append(Character(text, x, float(best.max()), space, rivals))
            space = 0.0
    return characters
