"""Packing a page's units into windows of tokens, the same way in training and in analysis."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from esglean.models.tokenising import Tokeniser


@dataclass(frozen=True)
class Window:
    """`spans` holds (unit, start, end): the positions in `ids` that belong to each unit."""

    ids: list[int]
    spans: list[tuple[int, int, int]]


class Packer:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokeniser = Tokeniser(tokenizer_file)
        markers = self._tokeniser.markers
        self._opening, self._separator = markers[:-1], markers[-1:]

    def vocabulary(self) -> dict[str, int]:
        return dict(self._tokeniser.full.get_vocab())

    def tokenise(self, texts: Sequence[str]) -> list[list[int]]:
        return list(map(self._tokeniser.ids, texts))

    def pack(self, units: Sequence[list[int]], size: int) -> list[Window]:
        """The fewest windows of at most `size` tokens, filled evenly so that none lacks context.

        A unit too long for one window is spread over several: no token is dropped.
        """
        room = size - len(self._opening)
        step = room - len(self._separator)
        pieces = [
            (unit, ids[start : start + step] + self._separator)
            for unit, ids in enumerate(units)
            for start in range(0, max(len(ids), 1), step)
        ]
        windows = []
        for group in _even_groups([len(ids) for _, ids in pieces], room):
            window = Window(list(self._opening), [])
            for unit, ids in (pieces[index] for index in group):
                window.spans.append((unit, len(window.ids), len(window.ids) + len(ids)))
                window.ids.extend(ids)
            windows.append(window)
        return windows

    def join(self, sentences: Sequence[list[int]], size: int) -> tuple[list[int], list[int]]:
        """One window of at most `size` tokens, and the place of the marker before each sentence.

        If they do not fit, the longest sentences lose their ends.
        """
        room = size - len(self._opening) - len(sentences) * len(self._separator)
        lengths = sorted(map(len, sentences))
        longest = max(
            (room - sum(lengths[:whole])) // (len(lengths) - whole) for whole in range(len(lengths))
        )
        ids, markers = list(self._opening), []
        for sentence in sentences:
            markers.append(max(len(ids) - 1, 0))
            ids += sentence[:longest] + self._separator
        return ids, markers


def _even_groups(lengths: list[int], room: int) -> list[list[int]]:
    """Search for the smallest capacity that needs no more groups than `room` does."""
    fewest = len(_fill(lengths, room))
    low, high = max(lengths, default=0), room
    while low < high:
        middle = (low + high) // 2
        if len(_fill(lengths, middle)) <= fewest:
            high = middle
        else:
            low = middle + 1
    return _fill(lengths, high)


def _fill(lengths: list[int], capacity: int) -> list[list[int]]:
    groups: list[list[int]] = []
    used = 0
    for index, length in enumerate(lengths):
        if not groups or used + length > capacity:
            groups.append([])
            used = 0
        groups[-1].append(index)
        used += length
    return groups
